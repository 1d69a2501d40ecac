// The control bar: the menu at one end, STOP at the other, and between them what fits the moment.

import { takeOverButton } from "../classroom/shelf.js";
import { showTab } from "../classroom/tab.js";
import { h } from "../core/dom.js";
import { language, t } from "../core/language.js";
import { state } from "../core/link.js";
import { act } from "../core/page.js";
import { changeGame, playAgain } from "../home/home.js";
import { icon } from "../pieces/pieces.js";
import { confirmPieces } from "../show/loose-pieces.js";
import { humans } from "../show/scene.js";
import { stopButton } from "../show/stop.js";
import { isCalledAtAPace, pacePicker } from "./clicker.js";
import { openMenu, openProjector } from "./menu.js";
import { robotsButton } from "./robots.js";
import { openTablets } from "./settings.js";
import { openTime } from "./time.js";
import { openUndo } from "./undo.js";

/** `middle` replaces all but STOP. */
export function bar(actions, middle) {
  return h(
    "nav.bar",
    { "aria-label": t("Controls") },
    h("div.bar-controls", middle ?? [always(actions), h("span.bar-gap"), forThePhase(actions)]),
    stopButton(),
  );
}

export function barButton(picture, label, onclick, props = {}) {
  return h(
    "button",
    { key: picture, title: label, onclick, ...props },
    icon(picture),
    h("span.label", label),
  );
}

/** Before the robots set off. Going back leaves the game, so it is offered only for a new one. */
export function layOutControls(actions) {
  const { game, match, seats, table } = state;
  const isNew = game.round === 1 && !match.can_undo && !humans({ seats }).some((it) => it.laid);
  return [
    isNew && barButton("left", t("Back"), () => changeGame()),
    barButton("settings", t("Menu"), () => openMenu(actions)),
    barButton("projector", t("Open the projector window"), openProjector),
    h("span.bar-gap"),
    table.pieces.from_last_game &&
      barButton("grid", t("The grid is empty"), () => act("pieces-cleared")),
    barButton("play", t("It is laid out. Start"), confirmPieces, { class: "go" }),
  ];
}

function always(actions) {
  const { match, console: settings } = state;
  const playing = match.phase !== "finished";
  const withTablets = settings.lan || settings.entry === "devices";
  return [
    barButton("settings", t("Menu"), () => openMenu(actions)),
    barButton("undo", t("Undo"), openUndo, { disabled: !match.can_undo }),
    takeOverButton() || barButton("child", t("Class"), () => showTab("children")),
    playing && robotsButton(),
    playing && withTablets && barButton("qr", t("Tablets"), openTablets),
    playing && state.clock.game_s === 0 && barButton("timer", t("Add time"), openTime),
  ];
}

function forThePhase({ replay, summary }) {
  const { phase, paused } = state.match;
  if (phase === "finished") {
    return [
      barButton("replay", t("Replay"), replay),
      barButton("print", t("Certificates"), summary),
      barButton("home", t("Change game"), () => changeGame()),
      barButton("play", t("Play again"), () => playAgain(), { class: "go" }),
    ];
  }
  const toggle = { key: "pause", class: paused && "go" };
  return [
    phase === "programming" && beginButton(),
    isCalledAtAPace(state) ? pacePicker() : speedPicker(state.match.speed),
    paused
      ? barButton("play", t("Play"), () => act("play"), toggle)
      : barButton("pause", t("Pause"), () => act("pause"), toggle),
    phase === "running" && barButton("step", t("One turn"), () => act("step")),
  ];
}

function beginButton() {
  const overdue = state.clock?.programming_s === 0;
  const someRead = state.cards?.wait && state.cards.panels.some((it) => it.status === "read");
  if (!overdue && !someRead && !humans(state).some((seat) => seat.ready)) return null;
  return barButton("flag", t("Start without the others"), () => act("begin"));
}

export function speedPicker(speed) {
  const speeds = new Map([
    [0.5, t("Slow")],
    [1, t("Normal speed")],
    [2, t("Fast")],
    [4, t("Very fast")],
  ]);
  if (!speeds.has(speed)) speeds.set(speed, `× ${speed.toLocaleString(language())}`);
  return h(
    "select",
    {
      "aria-label": t("Speed"),
      value: speed,
      onchange: (event) => act("settings", { speed: Number(event.target.value) }),
    },
    [...speeds].map(([value, label]) => h("option", { key: value, value }, label)),
  );
}
