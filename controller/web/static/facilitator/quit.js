// Closing floorbots itself, for those who never look at its terminal window.

import { askFirst, openPopup } from "../core/dialog.js";
import { h } from "../core/dom.js";
import { t } from "../core/language.js";
import { watch } from "../core/link.js";
import { act } from "../core/page.js";
import { robot } from "../pieces/pieces.js";
import { standIn } from "../planner/sketch.js";

export function askToQuit() {
  askFirst({
    question: t("Quit floorbots?"),
    consequence: t("The robots stop, and the tablets leave."),
    no: t("No, stay"),
    yes: t("Yes, quit"),
    then: async () => (await act("quit")) && sayGoodbye(),
  });
}

/** It covers the page until floorbots is started again. */
function sayGoodbye() {
  const dialog = openPopup(
    "question gone",
    t("floorbots is closed."),
    h("div.picture", robot(standIn("", 0))),
    h("h2", t("floorbots is closed.")),
    h("p", t("You can close this tab. Remember to switch the robots off.")),
  );
  dialog.addEventListener("cancel", (event) => event.preventDefault());
  const forget = watch((changed) => {
    if (!changed.online) return;
    forget();
    dialog.close();
  });
}
