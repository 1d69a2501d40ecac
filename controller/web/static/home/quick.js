// The game behind each card's Play button: short, with no clock, for whoever sits at the laptop.

import { askFirst } from "../core/dialog.js";
import { formOf } from "../core/games.js";
import { say, t } from "../core/language.js";
import { act, notify } from "../core/page.js";
import { loadCatalogue } from "../planner/catalogue.js";
import { check } from "../planner/checker.js";
import {
  boardOf,
  gameOf,
  newPlayer,
  onTable,
  recallPlan,
  sizeWithin,
  tableOf,
  usualPlan,
  withTablesBoard,
} from "../planner/plan.js";
import { startPlan } from "../planner/start.js";

export function quickPlan(game) {
  const child = newPlayer([]);
  const players = [child, newPlayer([child], "weak")];
  const { level } = recallPlan(game);
  const plan = { ...usualPlan(game), level, preset: null, entry: "pass", fromClass: "none", players };
  return withTablesBoard(formOf(plan).quickPlan(plan));
}

/** The plan, and then what is left of it on a smaller table. */
function makeshifts(plan) {
  const size = sizeWithin(boardOf(plan).size, tableOf(plan).size);
  return formOf(plan).makeshifts(plan) ?? [plan, { ...plan, board: { keys: { size } } }];
}

/** Null if the table's robots have yet to be found, as with the table file of a kit. */
export async function fitted(plan) {
  const { name, robots } = tableOf(plan);
  if (!robots) return plan;
  for (const makeshift of makeshifts(plan)) {
    const { refusal } = await check(gameOf(makeshift), name);
    if (!refusal) return makeshift;
    if (refusal.where.includes("links")) return offerSetUp(refusal);
  }
  notify(t("This game needs more robots or a larger mat, so it uses pretend robots."));
  return onTable(plan, "simulated");
}

function offerSetUp(refusal) {
  askFirst({
    question: say(refusal.say),
    no: t("Back"),
    yes: t("Set up your robots"),
    then: () => act("wizard-open"),
  });
  return null;
}

/** Rejects with a Refusal. Nothing of this trial game reaches the form or the print kit. */
export async function quickStart(game) {
  await loadCatalogue(); // Which reads the tables afresh: a kit may have been printed meanwhile.
  const plan = await fitted(quickPlan(game));
  if (plan) await startPlan(plan);
}
