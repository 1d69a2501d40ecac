// What a child on the floor must do now, in type that can be read from the floor.

import { h } from "../core/dom.js";
import { playOf } from "../core/games.js";
import { say, t } from "../core/language.js";
import { blockFace, icon, robot, seatStyle } from "../pieces/pieces.js";
import { realCall } from "./scene.js";

/** `{id, picture, words, aloud}` and perhaps `seat` and `who`; or null if nobody must act. */
export function currentCommand(scene) {
  const call = realCall(scene);
  const card = playOf(scene).command(scene);
  const repeatsCard =
    card && (call?.occasion === "token" || (call?.occasion === "command" && call.steps));
  return call && !repeatsCard ? callCommand(scene, call) : card;
}

function callCommand(scene, call) {
  const seat = scene.seats.find((it) => [it.player, it.robot].includes(call.who));
  const signs = { correction: "undo", reminder: "timer", unseen: "eye-off", "hand-over": "pass" };
  const sign = signs[call.occasion];
  if (call.buttons.length > 0) return buttonsCommand(scene, call);
  return {
    id: call.seq,
    seat,
    picture: sign ? icon(sign) : seat ? robot(seat) : icon("flag"),
    words: say(call.say),
    aloud: say(call.say),
  };
}

/** The buttons to press on a toy, as pictures. */
function buttonsCommand({ game }, { seq, buttons, say: phrase }) {
  return {
    id: seq,
    picture: buttons.map((it) => blockFace(game, it)),
    isRow: true,
    words: t("Clear its memory, press these buttons, and then press GO."),
    aloud: say(phrase),
  };
}

/** `extra` goes under the words: the facilitator's button. */
export function commandPanel({ seat, who, picture, isRow, words }, extra) {
  return h(
    "section.panel.command",
    { key: "command", style: seat && seatStyle(seat), "aria-label": t("Command") },
    h(
      "div.command-box",
      { "data-fit": words },
      h(
        "div.command-lines",
        who && h("p.command-who", who),
        h("span.command-picture", { class: isRow && "toy-buttons" }, picture),
        h("p.command-words", words),
      ),
    ),
    extra,
  );
}
