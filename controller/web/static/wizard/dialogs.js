// The dialog that checks this computer.

import { openPopup } from "../core/dialog.js";
import { h } from "../core/dom.js";
import { say, t } from "../core/language.js";
import { attempt, send } from "../core/link.js";
import { Live } from "../core/page.js";
import { icon } from "../pieces/pieces.js";
import { iconButton, textButton } from "../planner/fields.js";

export function checkButton() {
  const open = () => openPopup("checking", t("Check this computer"), h("fb-checkup"));
  return textButton("computer", t("Check this computer"), open, { key: "check" });
}

class Checkup extends Live {
  #outcome = null;

  connectedCallback() {
    super.connectedCallback();
    this.#examine();
  }

  view() {
    const { result, refusal } = this.#outcome ?? {};
    return [
      h(
        "header",
        h("h2", t("Check this computer")),
        iconButton("close", t("Close"), () => this.parentElement.close()),
      ),
      h(
        "div",
        { "aria-live": "polite" },
        !this.#outcome && h("p.remark.busy", t("Checking…")),
        refusal && h("p.warning", say(refusal.say)),
        result && h("ul.plain", result.map(finding)),
      ),
      textButton("replay", t("Check again"), () => this.#outcome && this.#examine(), {
        "aria-disabled": !this.#outcome,
      }),
    ];
  }

  async #examine() {
    this.#outcome = null;
    this.update();
    this.#outcome = await attempt(send("examine"));
    this.update();
  }
}

function finding({ fine, say: words, cure, command }) {
  return h(
    "li",
    { class: fine ? "fine" : "amiss" },
    icon(fine ? "check" : "warning"),
    h("div", h("p", h("b", say(words))), cure && h("p", say(cure)), command && h("code", command)),
  );
}

customElements.define("fb-checkup", Checkup);
