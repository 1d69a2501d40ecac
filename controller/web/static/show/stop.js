// STOP: a button, the space bar, and the sign that says it has worked.

import { Component, h } from "../core/dom.js";
import { t } from "../core/language.js";
import { state, watch } from "../core/link.js";
import { act } from "../core/page.js";
import { icon } from "../pieces/pieces.js";

const mayStop = () =>
  Boolean(state.table || state.wizard?.connected) && state.me?.role === "facilitator";
const stop = () => act("stop");

export function stopButton() {
  return h(
    "button.stop.stop-all",
    // A finger that slides off, as a hurried one does, makes no click.
    { key: "stop", "aria-keyshortcuts": "Space", onpointerdown: stop, onclick: stop },
    icon("stop"),
    t("STOP"),
  );
}

export function stoppedSign() {
  if (!(state.match ?? state.queue)?.stopped) return null;
  return h(
    "div.stopped",
    { key: "stopped" },
    icon("stop"),
    h("p", { role: "alert" }, t("Stopped. Nobody moves.")),
    mayStop() && h("button.go", { onclick: () => act("release") }, icon("play"), t("Go on")),
  );
}

class DialogStop extends Component {
  view() {
    return stopButton();
  }
}

customElements.define("fb-stop", DialogStop);

/** Call once. A modal dialog makes the rest of the page inert, so each gets a STOP of its own. */
export function keepStopAtHand() {
  addEventListener("keydown", onSpace, true);
  addEventListener("keyup", onSpace, true);
  const changes = { subtree: true, childList: true, attributeFilter: ["open"] };
  new MutationObserver(equipDialogs).observe(document.body, changes);
  watch(equipDialogs);
}

function equipDialogs() {
  for (const dialog of document.querySelectorAll("dialog[open]")) {
    const button = dialog.querySelector(":scope > fb-stop");
    if (!mayStop()) button?.remove();
    else if (!button) dialog.append(new DialogStop());
  }
}

function onSpace(event) {
  if (event.key !== " " || !mayStop()) return;
  if (event.target.matches("input:not([type=range]), textarea, select") && !mayBeMoving()) return;
  event.preventDefault();
  event.stopPropagation();
  if (event.type === "keydown" && !event.repeat) stop();
}

/** Robots with wheels also drive between rounds: to their starts, and back after an undo. */
function mayBeMoving() {
  const { match, queue, table, wizard } = state;
  if (queue) return !queue.stopped && table.robots.length > 0;
  if (!match) return wizard.busy;
  return !match.stopped && (match.phase === "running" || table.robots.some((it) => it.link));
}
