// <fb-names>: a child, or a pair, say who they are. Each name has a picture.

import { h } from "../core/dom.js";
import { t } from "../core/language.js";
import { state } from "../core/link.js";
import { act, Live } from "../core/page.js";
import { icon, seatStyle } from "../pieces/pieces.js";
import { childPicture } from "./pieces.js";

const MOST_CHOSEN = 2;

class Names extends Live {
  #chosen = [];

  view() {
    const { children } = state.classroom;
    const free = children.filter((it) => !it.online).map((it) => it.id);
    this.#chosen = this.#chosen.filter((id) => free.includes(id));
    const choice = (child) =>
      h(
        "button.name-choice",
        {
          key: child.id,
          style: seatStyle(child),
          disabled: child.online,
          "aria-pressed": this.#chosen.includes(child.id),
          onclick: () => this.#toggle(child.id),
        },
        childPicture(child),
        h("bdi", child.name),
      );
    const join = () => act("missions-join", { children: this.#chosen });
    return [
      h("h1", { tabindex: -1 }, t("Who are you?")),
      h("p", t("Tap your picture. If you are two, tap both.")),
      h("div.name-choices", children.map(choice)),
      h(
        "div.row",
        this.data?.back && h("button", { onclick: this.data.back }, icon("robot"), t("The game")),
        h(
          "button.go.big",
          { disabled: this.#chosen.length === 0, onclick: join },
          icon("play"),
          t("That's me!"),
        ),
      ),
    ];
  }

  /** A third name takes the place of the first. */
  #toggle(id) {
    const others = this.#chosen.filter((it) => it !== id);
    const wasChosen = others.length < this.#chosen.length;
    this.#chosen = wasChosen ? others : [...others, id].slice(-MOST_CHOSEN);
    this.update();
  }
}
customElements.define("fb-names", Names);
