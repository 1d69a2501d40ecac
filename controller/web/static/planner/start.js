// Starting a planned game, and starting it once more.

import { send, state } from "../core/link.js";
import { recall, remember } from "../core/remembered.js";
import { freshSeed, gameOf, tableOf } from "./plan.js";

/** Rejects with a Refusal. */
export const startPlan = (plan) => start(gameOf(plan), tableOf(plan).name, plan.entry);

/** Whether the game on the table was started from this device. */
export const canRepeat = () => recall("last-game")?.match === state.match.id;

/** The same players, rules and board, with new luck. Rejects with a Refusal. */
export function repeat() {
  const { game, table } = recall("last-game");
  return start({ ...game, seed: freshSeed() }, table, state.console.entry);
}

async function start(game, table, entry) {
  if (entry === "devices" && !state.console.lan) await send("settings", { lan: true });
  await send("new", { game, table, entry });
  remember("last-game", { game, table, match: state.match.id });
}
