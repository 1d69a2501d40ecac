// What a child on the floor must do now, in type that can be read from the floor.

import { h } from "../core/dom.js";
import { say, t } from "../core/language.js";
import { blockFace, icon, nameTag, robot, seatStyle } from "../pieces/pieces.js";
import { realCall, seatOf } from "./scene.js";
import { commandWords } from "./words.js";

const IN_VAIN = new Set(["blocked", "no-platform", "already-placed", "no-cube", "no-target"]);

/** `{id, picture, words, aloud}` and perhaps `seat` and `who`; or null if nobody must act. */
export function currentCommand(scene) {
  const call = realCall(scene);
  const card = cardCommand(scene);
  const repeatsCard = card && call?.occasion === "command" && call.steps;
  return call && !repeatsCard ? callCommand(scene, call) : card;
}

function cardCommand(scene) {
  const { game, match, story } = scene;
  if (game.name !== "program-people" || !match.running) return null;
  const { player, slot, block } = match.running;
  const seat = seatOf(scene, player);
  const child = game.players[player].robot;
  const last = story.at(-1);
  const inVain = IN_VAIN.has(last?.event.type) && last.event.player === player;
  const words = inVain ? t("Stay where you are") : commandWords(game.name, block);
  return {
    id: `${game.round} ${player} ${slot} ${inVain}`,
    seat,
    who: [nameTag(seat), child && h("span", icon("child"), child)],
    picture: inVain ? h("span.command-stay", icon("stop")) : blockFace(game.name, block),
    words,
    aloud: `${child ?? player}: ${words}. ${inVain ? say(last.say) : ""}`.trim(),
  };
}

function callCommand(scene, call) {
  const seat = scene.seats.find((it) => [it.player, it.robot].includes(call.who));
  const signs = { correction: "undo", reminder: "timer", unseen: "eye-off", "hand-over": "pass" };
  const sign = signs[call.occasion];
  return {
    id: call.seq,
    seat,
    picture: sign ? icon(sign) : seat ? robot(seat) : icon("flag"),
    words: say(call.say),
    aloud: say(call.say),
  };
}

/** `extra` goes under the words: the facilitator's button. */
export function commandPanel({ seat, who, picture, words }, extra) {
  return h(
    "section.panel.command",
    { key: "command", style: seat && seatStyle(seat), "aria-label": t("Command") },
    h(
      "div.command-box",
      { "data-fit": words },
      h(
        "div.command-lines",
        who && h("p.command-who", who),
        h("span.command-picture", picture),
        h("p.command-words", words),
      ),
    ),
    extra,
  );
}
