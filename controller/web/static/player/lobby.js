// The screens before a seat: the code, waiting for a game, and choosing a robot.

import { askFirst } from "../core/dialog.js";
import { h } from "../core/dom.js";
import { editorOf } from "../core/games.js";
import { say, t } from "../core/language.js";
import { state } from "../core/link.js";
import { act } from "../core/page.js";
import { icon, robot, seatStyle } from "../pieces/pieces.js";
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

export function waitingScreen(heading, words, more) {
  return h(
    "div.lobby",
    { key: "waiting" },
    mascots(),
    h("h1", { tabindex: -1 }, heading),
    words && h("p", words),
    more,
  );
}

/** A seat that is taken keeps its place, so that no other moves under a child's finger. */
export function seatScreen(watch, missionsButton) {
  const seats = state.seats.filter((it) => !it.computer);
  const choice = (seat) =>
    h(
      "button.choice",
      {
        key: seat.player,
        style: seatStyle(seat),
        disabled: seat.joined,
        onclick: () => takeSeat(seat.player),
      },
      h("span.portrait", { "aria-hidden": true }, robot(seat)),
      h("bdi", seat.player),
      seat.joined && h("span.taken", t("seat|Taken")),
    );
  return h(
    "div.lobby",
    { key: "seats" },
    h("h1", { tabindex: -1 }, t("Which robot is yours?")),
    h("div.choices", seats.map(choice)),
    h(
      "p",
      { style: { visibility: seats.some((it) => it.joined) ? null : "hidden" } },
      t("If yours is taken, ask your teacher to free it."),
    ),
    h("div.row", h("button", { onclick: watch }, icon("eye"), t("Just watch")), missionsButton),
  );
}

/** Somebody else began this seat's programme, and the server does not send it to this device. */
export function sealedScreen() {
  const { you } = state;
  const startAgain = async () => {
    if (await editorOf().unseal(you)) act("draft", { blocks: [] });
  };
  const ask = () =>
    askFirst({
      question: t("Throw the secret programme away?"),
      no: t("No, keep it"),
      yes: t("Yes, start again"),
      then: () => state.you?.sealed && !state.you.ready && startAgain(),
    });
  const mayStartAgain = !you.ready && state.console.entry === "devices";
  return h(
    "div.lobby.sealed",
    { key: "sealed" },
    icon("eye-off"),
    h("h2", t("This robot already has a secret programme.")),
    h("p", t("If it is yours, your teacher can show it here, under Tablets on the laptop.")),
    mayStartAgain && h("button", { onclick: ask }, icon("pencil"), t("Write a new one")),
  );
}
