// <fb-register>: who is in the class and who is absent, and deleting a child or the class.

import { askFirst } from "../core/dialog.js";
import { h } from "../core/dom.js";
import { t } from "../core/language.js";
import { state } from "../core/link.js";
import { act, Live } from "../core/page.js";
import { childPicture } from "../missions/pieces.js";
import { catalogue } from "../planner/catalogue.js";
import { iconButton, textButton, tick } from "../planner/fields.js";
import { addChildren, chooseClass } from "./choose.js";

export const noClassYet = () =>
  h(
    "div.class-sheet.stack",
    h("p", t("A class keeps its names and its progress from week to week, on this computer only.")),
    textButton("child", t("Choose a class"), chooseClass, { class: "go big" }),
  );

class Register extends Live {
  view() {
    const { name, children } = state.classroom;
    if (!name) return noClassYet();
    const present = children.filter((it) => !it.absent).length;
    return h(
      "div.stack",
      h(
        "div.row",
        h("h2", t("{present} of {count} are here", { present, count: children.length })),
        textButton("plus", t("Add children"), addChildren),
        textButton("trash", t("Delete the class"), () => askToDelete(name, "class-delete", { name })),
      ),
      h("ul.register-lines.plain", children.map((it) => this.#line(it))),
    );
  }

  #line(child) {
    const { id, name, absent, work } = child;
    const rename = async ({ target }) => {
      if (!(await act("class-rename", { child: id, name: target.value }))) target.value = name;
    };
    return h(
      "li",
      { key: id, class: absent && "is-away" },
      childPicture(child),
      h("input", {
        "aria-label": t("Name of {name}", { name }),
        value: name,
        maxlength: catalogue.longest_name,
        autocomplete: "off",
        onchange: rename,
      }),
      tick(t("Absent"), absent, (now) => act("class-absent", { child: id, absent: now }), {
        "aria-label": t("{name} is absent", { name }),
      }),
      iconButton("tablet", t("Take {name} off their tablet", { name }), () => act("class-free", { child: id }), {
        disabled: !work,
      }),
      iconButton("trash", t("Delete {name}", { name }), () => askToDelete(name, "class-delete-child", { child: id })),
    );
  }
}
customElements.define("fb-register", Register);

function askToDelete(name, command, args) {
  askFirst({
    question: t("Delete {name} for good?", { name }),
    consequence: t("Their progress is deleted. So are the saved games of this class, because those hold children's names."),
    no: t("Back"),
    yes: t("Yes, delete"),
    then: () => act(command, args),
  });
}
