// The facilitator's part while the camera reads cards: aiming it, answering its doubts, saying go.

import { h } from "../core/dom.js";
import { say, t } from "../core/language.js";
import { state } from "../core/link.js";
import { act } from "../core/page.js";
import { blockFace, blockName, icon, nameTag } from "../pieces/pieces.js";
import "../reading/camera.js";
import { goButton, notices } from "../reading/go.js";
import { isAbout } from "../reading/slots.js";
import { isCrowd, seatOf } from "../show/scene.js";
import { openDialog } from "./dialog.js";
import { leadButton } from "./focus.js";
import { outcomePage } from "./requests.js";

export class Cards {
  #redraw;
  #byHand;
  #picked = null; // A `player`, and perhaps the `part` and `number` of a slot.
  #placing = false;

  /** `byHand(player)` opens the editor. */
  constructor(redraw, byHand) {
    this.#redraw = redraw;
    this.#byHand = byHand;
  }

  /** Whether the outcome is being given on the screen, and not laid on the mat. */
  get placing() {
    return this.#placing;
  }

  /** Call after every change of state. A panel that is being shown takes the room's eyes. */
  follow() {
    const isOther = ({ player, status }) => status === "moving" && player !== this.#picked?.player;
    if (state.cards.panels.some(isOther)) this.#picked = null;
  }

  layout() {
    if (state.match.outcome) return this.#outcome();
    const ask = (player, slot) => this.#pick({ ...slot, player });
    const toggle = (player) => this.#pick(player === this.#picked?.player ? null : { player });
    const asked = this.#asked();
    const desk = { asked, ask, byHand: this.#byHand };
    const seats = isCrowd(state)
      ? { desk, pick: toggle, picked: this.#picked?.player ?? asked?.player }
      : { desk, pick: this.#byHand };
    const byHand = t("Or tap a player, and enter their programme here.");
    return { seats, below: strip(asked ? answers(asked) : [go(), h("p.soft", byHand)]) };
  }

  #pick(picked) {
    this.#picked = picked;
    this.#redraw();
  }

  /**
   * There is room for the answers to one question: the one that was tapped, or else the first.
   * Secret ones wait for the reveal, since the whole room may see which answer is tapped.
   */
  #asked() {
    if (state.cards.secret) return null;
    const open = state.cards.panels
      .filter(({ status }) => status === "question")
      .flatMap(({ player, questions }) => questions.map((it) => ({ ...it, player })))
      .filter(({ part }) => part);
    const theirs = open.filter(({ player }) => player === this.#picked?.player);
    const offered = theirs.length > 0 || (this.#picked && isCrowd(state)) ? theirs : open;
    return theirs.find((it) => isAbout(it, this.#picked)) ?? offered[0];
  }

  #outcome() {
    const button = (picture, label) => {
      const onclick = () => {
        this.#placing = !this.#placing;
        this.#redraw();
      };
      return h("button", { onclick }, icon(picture), label);
    };
    if (this.#placing) return { page: outcomePage(button("camera", t("Back"))) };
    return { below: strip([go(), button("pencil", t("Place it on the screen"))]) };
  }
}

const go = () => state.cards.next && goButton(leadButton);

function answers({ player, part, number, choices }) {
  const { game } = state;
  const answer = (card) => () => act("cards-answer", { player, part, number, card });
  const choice = (card) => {
    const name = blockName(game, card);
    const props = { key: card, title: name, "aria-label": name, onclick: answer(card) };
    return h("button.answer", props, blockFace(game, card));
  };
  const question = t("Which card is it?");
  return h(
    "div.answers",
    { key: `${player} ${part} ${number}`, role: "group", "aria-label": question },
    h("p", nameTag(seatOf(state, player)), ": ", question),
    choices.map(choice),
    h("button", { onclick: answer(null) }, t("No card")),
  );
}

function strip(buttons) {
  const label = t("Aim or change the camera");
  return h(
    "section.reading-strip",
    { key: "strip", "aria-label": t("The cards' camera") },
    notices(state.cards),
    h("button.aiming", { title: label, "aria-label": label, onclick: openCamera }, h("fb-aiming")),
    h("div.reading-go", buttons),
  );
}

export function openCamera() {
  openDialog(() => {
    const { way, problem, secret } = state.cards ?? {};
    return {
      title: t("The cards' camera"),
      body: [
        h("fieldset", h("legend", t("Where are the panels?")), h("fb-card-cameras")),
        problem ? h("p.warning", { role: "alert" }, say(problem)) : h("fb-aiming"),
        h(
          "p.soft",
          way === "table"
            ? t("Lay each panel flat beside the mat, with all four corners in the picture.")
            : t("Hold up one panel at a time, with all four corners in the picture."),
          secret && [" ", t("The picture is blurred while the programmes are secret.")],
        ),
      ],
    };
  });
}
