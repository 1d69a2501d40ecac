// Starting a planned game, and starting it once more.

import { formOf } from "../core/games.js";
import { send, state } from "../core/link.js";
import { recall, remember } from "../core/remembered.js";
import { asOfNow, minutesLeft } from "./from-class.js";
import { layOut } from "./lay-out.js";
import { freshSeed, gameOf, tableOf, timelessGameOf } from "./plan.js";

/**
 * Resolves to false if the teacher goes back instead of laying the board out. One that was
 * `previewed` is not shown again on a table that has had none. One with loose pieces shows
 * its board in the camera's picture, once the game has opened. Rejects with a Refusal.
 */
export async function startPlan(plan, { previewed = false } = {}) {
  const [game, table] = [gameOf(plan), tableOf(plan)];
  const showsItself = table.loose_pieces && state.console.pieces;
  if (table.real && !showsItself && (table.laid || !previewed)) {
    const shown = await send("check", { game, table: table.name });
    if (!(await layOut(shown, table.laid))) return false;
  }
  const { fromClass, finishAt } = plan;
  await start(timelessGameOf(plan), table.name, plan.entry, { game: plan.game, fromClass, finishAt });
  return true;
}

/** Whether the game on the table was started from this device. */
export const canRepeat = () => recall("last-game")?.match === state.match.id;

/** The same game with new luck, and on a table with the same layout. Rejects with a Refusal. */
export function repeat() {
  const { game, table, wishes = {} } = recall("last-game");
  const { laid } = state.console.tables.find((it) => it.name === table) ?? {};
  const board = laid?.game === game.game ? laid.board : game.board;
  const { entry } = state.console; // It may have been changed during the game.
  const rules = { ...game.rules, ...formOf(game).forcedRules(entry) };
  return start({ ...game, board, rules, seed: freshSeed() }, table, entry, wishes);
}

/** `wishes` are the parts of the plan that `asOfNow` needs. */
async function start(game, table, entry, wishes) {
  if (entry === "devices" && !state.console.lan) await send("settings", { lan: true });
  const clock = { wall_clock: minutesLeft(wishes) !== null };
  await send("new", { game: asOfNow(game, wishes), table, entry, lay_out: true, ...clock });
  remember("last-game", { game, table, wishes, match: state.match.id });
}
