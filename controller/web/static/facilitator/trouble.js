// When a robot is not where the rules put it, or does not answer.

import { h } from "../core/dom.js";
import { parsePlace } from "../core/grid.js";
import { say, t } from "../core/language.js";
import { state } from "../core/link.js";
import { act } from "../core/page.js";
import { facingName, icon, tile } from "../pieces/pieces.js";
import { checkButton } from "../wizard/dialogs.js";
import { tapAgainButton } from "../wizard/tables.js";
import { lead } from "./focus.js";

export const ARROWS = { north: "up", east: "right", south: "down", west: "left" };

export class Trouble {
  #redraw;
  /** The remedy that is being carried out by hand, if any. */
  #doing = null;

  constructor(redraw) {
    this.#redraw = redraw;
  }

  layout() {
    if (!state.table.trouble.choices.includes(this.#doing)) this.#doing = null;
    const body = this.#doing ? this.#byHand() : this.#choices();
    const task = h("section.panel.task.trouble", { key: `trouble ${this.#doing}` }, body);
    return { task, camera: state.table.has_camera };
  }

  #begin(choice) {
    this.#doing = choice;
    this.#redraw();
  }

  #choices() {
    const { say: sentence, choices, expected, seen, spare, robot } = state.table.trouble;
    const tiles = {
      retry: tile(icon("replay"), t("Try again"), () => remedy("retry")),
      "put-back": tile(icon("child"), t("I will put it back"), () => this.#begin("put-back")),
      spare:
        spare &&
        tile(icon("robot"), t("Carry on with the spare robot {spare}", { spare: spare.name }), () =>
          this.#begin("spare"),
        ),
      simulate: tile(icon("screen"), carryOnWords(state.table), () => remedy("simulate")),
      yes: tile(icon("check"), t("Yes"), () => remedy("yes")),
      no: tile(icon("close"), t("No"), () => remedy("no")),
    };
    return [
      h("h2", lead, say(sentence)),
      state.match && expected && seen && h("p", t("The ring shows where it should be.")),
      h(
        "div.big-choices",
        choices.map((choice) => tiles[choice]),
      ),
      h(
        "div.row",
        !robot && tapAgainButton((state.match ?? state.queue).table),
        mayBeTheComputer() && checkButton(),
      ),
    ];
  }

  #byHand() {
    const { expected, player, robot, spare } = state.table.trouble;
    const place = expected && parsePlace(expected);
    const words = place
      ? t("Put the robot of {player} on {cell}, facing {facing}.", {
          player: player ?? robot,
          cell: place.cell,
          facing: facingName(place.facing),
        })
      : t("Put the robots where the board shows them.");
    return [
      h("h2", lead, this.#doing === "spare" ? say(spare.say) : words),
      place && h("p.put-here", { "aria-hidden": true }, place.cell, icon(ARROWS[place.facing])),
      h(
        "div.row",
        h("button", { onclick: () => this.#begin(null) }, icon("left"), t("Back")),
        h(
          "button.go.big",
          { onclick: () => remedy(this.#doing) },
          icon("check"),
          t("It is there now"),
        ),
      ),
    ];
  }
}

/** A real robot's link is down, or the trouble is no robot's and so a camera's. */
function mayBeTheComputer() {
  const { trouble, robots } = state.table;
  const real = robots.filter((it) => !it.simulated);
  if (!trouble.choices.includes("simulate") || real.length === 0) return false;
  return !trouble.robot || real.some((it) => it.link === "down");
}

const remedy = (choice) => act("remedy", { choice });

/** Children and toys, who have no link, go on as they are. */
function carryOnWords({ trouble, robots }) {
  if (trouble.robot) return t("Carry on with a pretend robot");
  return robots.every((it) => it.link === null)
    ? t("Go on with no camera")
    : t("Carry on with pretend robots and no camera");
}
