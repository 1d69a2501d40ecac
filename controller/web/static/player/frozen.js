// While the teacher has frozen every screen, a dialog covers the page. What lies under it stays.

import { h, render } from "../core/dom.js";
import { t } from "../core/language.js";
import { state } from "../core/link.js";
import { hush } from "../core/voice.js";
import { icon } from "../pieces/pieces.js";

let cover = null;

/** Call after every change of state. */
export function followFreeze() {
  const frozen = Boolean(state.classroom?.frozen);
  if (frozen === Boolean(cover)) return;
  cover?.remove();
  cover = frozen ? coverThePage() : null;
}

function coverThePage() {
  const words = t("Look at your teacher, please.");
  const dialog = Object.assign(document.createElement("dialog"), { className: "frozen" });
  dialog.setAttribute("aria-label", words);
  dialog.addEventListener("close", () => dialog.isConnected && dialog.showModal());
  render(dialog, icon("eye"), h("h2", words));
  document.body.append(dialog);
  dialog.showModal();
  hush();
  return dialog;
}
