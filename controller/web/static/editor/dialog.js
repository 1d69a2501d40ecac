// Dialogs that lie over the whole page, and are gone from it once they are closed.

import { h, render } from "../core/dom.js";

/** Returns the dialog. Its `close` event tells the `returnValue`. */
export function openDialog(kind, label, ...content) {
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

/** A question with buttons whose `value` closes it. */
export function openQuestion(picture, question, ...buttons) {
  return openDialog(
    "question",
    question,
    h("form.stack", { method: "dialog" }, h("div.picture", picture), h("h2", question), buttons),
  );
}

/** Resolves to the value of the button that was pressed, or "" if none was. */
export const answerTo = (dialog) =>
  new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue)));
