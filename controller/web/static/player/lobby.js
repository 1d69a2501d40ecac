// The screens before a seat: the code, waiting for a game, and choosing a robot.

import { h } from "../core/dom.js";
import { say, t } from "../core/language.js";
import { state } from "../core/link.js";
import { gamePoster, icon, robot, seatStyle } from "../pieces/pieces.js";
import { CODE_LENGTH, takeSeat, tidyCode, tryCode } from "./entrance.js";

const MASCOTS = ["red", "blue", "green"].map((colour, emblem) => ({ player: "", colour, emblem }));

const mascots = () =>
  h(
    "div.mascots",
    { "aria-hidden": true },
    MASCOTS.map((it) => robot(it)),
  );

export function codeScreen() {
  const submit = (event) => {
    event.preventDefault();
    tryCode(event.target.elements.code.value);
  };
  return h(
    "form.lobby",
    { key: "code", onsubmit: submit },
    mascots(),
    h("h1", { tabindex: -1 }, h("label", { for: "code" }, t("Type the code from the big screen"))),
    h("input.code", {
      id: "code",
      name: "code",
      required: true,
      minlength: CODE_LENGTH,
      placeholder: "·".repeat(CODE_LENGTH),
      autocomplete: "off",
      autocorrect: "off",
      autocapitalize: "characters",
      spellcheck: "false",
      enterkeyhint: "go",
      oninput: ({ target }) => (target.value = tidyCode(target.value)),
    }),
    state.refusal && location.hash && h("p.warning", { role: "alert" }, say(state.refusal.say)),
    h("button.big.go", icon("play"), t("Join the game")),
  );
}

export function waitingScreen(heading, words) {
  return h(
    "div.lobby",
    { key: "waiting" },
    mascots(),
    h("h1", { tabindex: -1 }, heading),
    words && h("p", words),
  );
}

export function seatScreen(watch) {
  const free = state.seats.filter((it) => !it.computer && !it.joined);
  const choice = (seat) =>
    h(
      "button.choice",
      { key: seat.player, style: seatStyle(seat), onclick: () => takeSeat(seat.player) },
      h("span.portrait", { "aria-hidden": true }, robot(seat)),
      h("bdi", seat.player),
    );
  return h(
    "div.lobby",
    { key: "seats" },
    !free.length && h("div.poster", gamePoster(state.game.name)),
    h(
      "h1",
      { tabindex: -1 },
      free.length ? t("Which robot is yours?") : t("Every robot has a player"),
    ),
    free.length > 0
      ? h("div.choices", free.map(choice))
      : h("p", t("If one of them is yours, ask your teacher to free it.")),
    h("button", { onclick: watch }, icon("eye"), t("Just watch")),
  );
}
