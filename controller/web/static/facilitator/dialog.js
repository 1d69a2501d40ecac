// Modal dialogs that follow the state, and go when the game or the queue does.

import { h, render } from "../core/dom.js";
import { t } from "../core/language.js";
import { state } from "../core/link.js";
import { Live } from "../core/page.js";
import { icon } from "../pieces/pieces.js";
import { tool } from "../show/buttons.js";

class Sheet extends Live {
  #isOfTheTable = Boolean(state.table);
  #isOfTheGame = Boolean(state.match);

  view() {
    const dialog = this.parentElement;
    const close = () => {
      dialog.close();
      dialog.remove(); // Chromium may send no `close` event if a window is opened next.
    };
    if ((this.#isOfTheTable && !state.table) || (this.#isOfTheGame && !state.match)) return close();
    const { title, body } = this.data({ close, redraw: () => this.update() });
    dialog.setAttribute("aria-label", title);
    return [h("div.sheet-head", h("h2", title), tool("close", t("Close"), close)), body];
  }
}

customElements.define("fb-sheet", Sheet);

/** `contents({close, redraw})` gives the `title` and `body`, each time the dialog is drawn. */
export function openDialog(contents) {
  const dialog = Object.assign(document.createElement("dialog"), { className: "controls" });
  dialog.addEventListener("close", () => dialog.remove());
  dialog.addEventListener("click", (event) => event.target === dialog && dialog.close());
  document.body.append(dialog);
  render(dialog, h("fb-sheet", { ".data": contents }));
  queueMicrotask(() => dialog.showModal()); // Once it is drawn, so that focus has somewhere to go.
}

export function confirm({ title, consequence, yes, then }) {
  openDialog(({ close }) => ({
    title,
    body: [
      h("p", consequence),
      h(
        "div.row",
        h("button", { autofocus: true, onclick: close }, t("No, keep playing")),
        h("button.go", { onclick: closing(close, then) }, icon("check"), yes),
      ),
    ],
  }));
}

export const closing = (close, then) => () => {
  close();
  then();
};
