// Asking the server about something that is still being changed.

import { attempt, send } from "../core/link.js";

export const check = (game, table) => attempt(send("check", { game, table }));

/**
 * Gives a function that has `ask()` run and its answer passed to `show`. However fast it is called,
 * one question is open at a time, and an answer that is out of date is dropped.
 */
export function checker(ask, show) {
  let busy = false;
  let stale = false;
  return async () => {
    stale = true;
    if (busy) return;
    busy = true;
    try {
      while (stale) {
        stale = false;
        const answer = await ask();
        if (!stale) show(answer);
      }
    } finally {
      busy = false;
    }
  };
}
