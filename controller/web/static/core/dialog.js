// Dialogs that lie over the whole page, and are gone from it once they are closed.

import { h, render } from "./dom.js";

export function openPopup(kind, label, ...content) {
  const dialog = document.createElement("dialog");
  dialog.className = `popup card ${kind}`;
  dialog.setAttribute("aria-label", label);
  dialog.addEventListener("close", () => dialog.remove());
  render(dialog, content);
  document.body.append(dialog);
  // A component inside draws itself in a microtask, and only then has something to focus.
  queueMicrotask(() => dialog.showModal());
  return dialog;
}

/** Before something is lost. `no` and `yes` are the buttons' words, and `then` follows a yes. */
export function askFirst({ question, consequence, no, yes, then }) {
  const agree = () => {
    dialog.close();
    then();
  };
  const dialog = openPopup(
    "asking",
    question,
    h("h2", question),
    consequence && h("p", consequence),
    h(
      "div.row",
      h("button", { autofocus: true, onclick: () => dialog.close() }, no),
      h("button.go", { onclick: agree }, yes),
    ),
  );
}
