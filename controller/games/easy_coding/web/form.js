// Easy Coding in the new-game form and the board editor.

import { t } from "/static/core/language.js";
import { blockFace } from "/static/pieces/pieces.js";
import { counts, tick } from "/static/planner/fields.js";
import { tableOf } from "/static/planner/plan.js";
import { MOST_VIA, NAME } from "./game.js";

export const offersAsOne = true;
export const usualRules = { ramp: true };
export const rulesOfLevel = ["pass_through"];

export function levelTile(level) {
  const [title, note, block] = {
    basic: [t("Arrows"), t("Age 4 to 6"), "up"],
    challenge: [t("Arrows and numbers"), t("Age 6 to 8"), "3"],
  }[level];
  return { title, note, picture: blockFace({ name: NAME }, block) };
}

export const houseRules = ({ level }) => ({
  target: { words: t("Rosettes to win"), options: counts(1, 20) },
  count_numbers: { words: t("A number counts as a card too") },
  needs_best: { words: t("Only the fewest cards possible earn a rosette") },
  pass_through: {
    words: t("Stepping stones to visit on the way"),
    options: counts(0, MOST_VIA[level]),
  },
  placed_by_players: { words: t("The children place the animal and the start") },
  steering: {
    words: t("How the robot is steered"),
    options: [
      ["arrows", t("With arrows")],
      ["turns", t("With turns, like a Bee-Bot")],
    ],
  },
  ramp: { words: t("Missions begin short and grow longer") },
});

export const caption = () => t("Each round has a new animal and a new start.");

export function cameraControls(plan, change) {
  if (!tableOf(plan).robots) return null;
  const set = (on) => change({ rules: { ...plan.rules, placed_by_players: on } });
  return tick(t("The children lay the mission on the mat"), !!plan.rules.placed_by_players, set);
}

export const boardTitle = (name) => (name === "standard" ? t("Animal meadow") : name);

export const stamps = () => [{ kind: "obstacle" }];
