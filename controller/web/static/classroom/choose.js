// Choosing the class that has come in, and making a new one from a pasted list.

import { h } from "../core/dom.js";
import { t } from "../core/language.js";
import { attempt, send, state } from "../core/link.js";
import { act, Live, reporting } from "../core/page.js";
import { closing, openDialog } from "../facilitator/dialog.js";
import { icon, tile } from "../pieces/pieces.js";
import { catalogue } from "../planner/catalogue.js";
import { problem, tiles } from "../planner/fields.js";
import { canRepeat, repeat } from "../planner/start.js";

const LONGEST_PASTE = 15_000; // Letters. With more, a message could exceed the API's 64 kB.

export function chooseClass() {
  openDialog(({ close }) => {
    const { classes, name: open } = state.classroom;
    const choice = (name) =>
      tile(icon("child"), h("bdi", name), closing(close, () => switchClass("class-open", { name })), {
        key: `class ${name}`,
        disabled: name === open,
      });
    return {
      title: open ? t("Next class") : t("Choose a class"),
      body: [
        open && h("p", t("The table, the board and the settings stay as they are.")),
        open && state.match && h("p.warning", t("The game starts again for the next class.")),
        h(
          "div.big-choices",
          classes.map(choice),
          tile(icon("plus"), t("New class"), closing(close, newClass)),
          open && tile(icon("close"), t("No class"), closing(close, () => act("class-open", { name: null }))),
        ),
      ],
    };
  });
}

/** Resolves to whether it was done. A game of the class before starts again, with new teams. */
async function switchClass(command, args) {
  const before = state.classroom.name;
  if (!(await act(command, args))) return false;
  if (before && state.match) await (canRepeat() ? reporting(repeat()) : act("close"));
  return true;
}

export function newClass() {
  openDialog(({ close }) => ({
    title: t("New class"),
    body: h("fb-class-list", {
      ".data": {
        isNew: true,
        save: async (children, name) => (await switchClass("class-new", { name, children })) && close(),
      },
    }),
  }));
}

export function addChildren() {
  openDialog(({ close }) => ({
    title: t("Add children"),
    body: h("fb-class-list", {
      ".data": { save: async (children) => (await act("class-add", { children })) && close() },
    }),
  }));
}

/** Its data is `save(children, name)`, and `isNew` if it must ask for the class's name. */
class ClassList extends Live {
  #readings = [];
  #chosen = 0;
  #refusal = null;
  #text = "";

  view() {
    const names = this.#readings[this.#chosen] ?? [];
    const submit = (event) => {
      event.preventDefault();
      if (names.length > 0) this.data.save(names, event.target.elements.title?.value);
    };
    const ways = this.#readings.map((it, value) => ({ value, title: `${it.slice(0, 3).join(", ")}…` }));
    const choose = (chosen) => {
      this.#chosen = chosen;
      this.update();
    };
    const naming = { name: "title", required: true, maxlength: catalogue.longest_name, autocomplete: "off" };
    return h(
      "form.stack",
      { onsubmit: submit },
      this.data.isNew && h("label.class-field", t("Name of the class"), h("input", naming)),
      h(
        "label.class-field",
        t("Paste the list from your spreadsheet or register, or type one name on each line."),
        h("textarea", { rows: 3, oninput: ({ target }) => this.#read(target.value) }),
      ),
      problem(this.#refusal),
      ways.length > 1 &&
        h("fieldset", h("legend", t("Which are the first names?")), tiles("reading", ways, this.#chosen, choose)),
      h(
        "button.go",
        { "aria-disabled": names.length === 0 },
        icon("check"),
        t("Save these names ({count})", { count: names.length }),
      ),
      h("ul.pasted-names.plain", names.map((name) => h("li", h("bdi", name)))),
    );
  }

  async #read(text) {
    this.#text = text;
    const tooLong = { say: t("That is too much. Copy only the columns with the names.") };
    const asked = text.length > LONGEST_PASTE ? { refusal: tooLong } : attempt(send("class-read", { text }));
    const { result, refusal } = await asked;
    if (text !== this.#text) return;
    [this.#readings, this.#refusal] = [result ?? [], text.trim() ? refusal : null];
    if (this.#chosen >= this.#readings.length) this.#chosen = 0;
    this.update();
  }
}
customElements.define("fb-class-list", ClassList);
