// A seat that is played by its child's Python. The code stays on this device, which sends it each round.

import { openPopup } from "../core/dialog.js";
import { h } from "../core/dom.js";
import { editorOf } from "../core/games.js";
import { say, t } from "../core/language.js";
import { attempt, send, state } from "../core/link.js";
import { Live } from "../core/page.js";
import { recall, remember } from "../core/remembered.js";
import { icon } from "../pieces/pieces.js";
import "./editor.js";

/** The seat whose code is playing, and the last round for which it was sent. */
let playing = null;
let sentFor = null;
let outcome = {};

const seatNow = () => state.you && `${state.match.id} ${state.you.player}`;
const textNow = () => recall(`python ${state.game.name}`) ?? editorOf().python.example;

/** The code rests while it is being edited. */
export function openSeatCode() {
  playing = null;
  openPopup("seat-code", t("Play with Python"), h("fb-seat-code"));
}

/** Call after every change of state. */
export async function followWithCode() {
  const { match, game, you } = state;
  if (!playing || playing !== seatNow()) return;
  if (match.phase !== "programming") sentFor = null;
  if (match.phase !== "programming" || sentFor === game.round || !state.online) return;
  sentFor = game.round;
  if (you.ready) return;
  const { result, refusal } = await attempt(send("play-code", { lines: textNow().split("\n") }));
  outcome = result ?? {};
  if (refusal) sentFor = null;
  if (result?.error && playing) openSeatCode();
}

class SeatCode extends Live {
  view() {
    if (!state.you) return this.parentElement.close();
    const { statements, senses } = editorOf().python;
    const { error, printed } = outcome;
    const onedit = (text) => {
      remember(`python ${state.game.name}`, text);
      outcome = {};
      this.update();
    };
    const play = () => {
      [playing, sentFor] = [seatNow(), null];
      this.parentElement.close();
      followWithCode();
    };
    const marks = error && { [error.line]: "wrong" };
    return [
      h("h2", t("Play with Python")),
      h("fb-python", { ".data": { text: textNow(), onedit, marks, printed, statements, senses } }),
      h(
        "p",
        { role: "status", class: error && "warning" },
        error
          ? t("Line {line}: {words}", { line: error.line, words: say(error.say) })
          : t("In each round, your function gets what your robot sees, and returns its blocks."),
      ),
      h(
        "div.row",
        h("button", { onclick: () => this.parentElement.close() }, t("I will lay the cards myself")),
        h("button.go", { autofocus: true, onclick: play }, icon("play"), t("Let my code play")),
      ),
    ];
  }
}
customElements.define("fb-seat-code", SeatCode);
