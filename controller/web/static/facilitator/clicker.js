// Calls to children whom no camera watches: their pace, and a presentation clicker.

import { h } from "../core/dom.js";
import { t } from "../core/language.js";
import { state } from "../core/link.js";
import { act } from "../core/page.js";
import { realCall } from "../show/scene.js";

// Clickers pose as a keyboard, and their makers differ in which of these keys they send.
const FORWARD = ["PageDown", "ArrowRight", "ArrowDown"];
const BACK = ["PageUp", "ArrowLeft", "ArrowUp"];
const BLANK = ["b", "B", "."];
const PACES_S = [3, 5, 8, 12];

/** Whether children are the robots, and no camera confirms their steps. Only the laptop knows. */
export const isCalledAtAPace = ({ table }) =>
  table.robots?.some((it) => it.model === "person" && !it.simulated && !it.tracking);

/** Forward goes on. Back holds the game, and once it is held takes a turn back. */
export async function onClicker(event) {
  const { match } = state;
  if (!match || match.stopped || !isCalledAtAPace(state)) return;
  const isTyping = event.target.closest("input, select, textarea, fb-board");
  if (isTyping || !(match.phase === "running" || realCall(state))) return;
  if (![...FORWARD, ...BACK, ...BLANK].includes(event.key) || event.repeat) return;
  event.preventDefault();
  if (BACK.includes(event.key) && match.paused) {
    if (match.can_undo) await act("undo", { what: "turn" });
  } else if (match.paused) await act("play");
  else if (!FORWARD.includes(event.key)) await act("pause");
  else if (realCall(state)) await act("vouch");
}

export function pacePicker() {
  const now = state.console.call_s;
  const option = (value) =>
    h(
      "option",
      { key: value, value },
      value ? t("{seconds} s a step", { seconds: value }) : t("I confirm each step"),
    );
  const onchange = ({ target }) => {
    target.blur(); // The clicker's keys would change it.
    act("settings", { call_s: Number(target.value) });
  };
  const paces = [...new Set([...PACES_S, 0, now])].map(option);
  return h("select", { key: "pace", "aria-label": t("Pace"), value: now, onchange }, paces);
}
