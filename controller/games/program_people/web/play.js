// What the room sees and hears of a game of Program People.

import { h } from "/static/core/dom.js";
import { say, t } from "/static/core/language.js";
import { blockFace, featurePicture, icon, nameTag } from "/static/pieces/pieces.js";
import { seatOf } from "/static/show/scene.js";
import { NAME } from "./game.js";

// What is left of a blocked card, by how many tiles are free.
const SHORTENED = [null, "forward", "forward 2"];

export const untold = ["hand-refilled"];
export const narrates = true;
export const spokenAtOnce = ["token-placed", "hit"];
export const spokenAfter = ["handed-over"];

export const prompt = () => t("Teams, lay your cards!");

/** Of a throw, the command has already spoken. */
export const spokenPrompt = (words, { match }) => (match.outcome ? [] : [words]);

export const outcomePrompt = (outcome) => t("{player}, throw the laser cube!", outcome);

export const goWords = () => ({ throw: t("As the rules say") });

export function command(scene) {
  const { game, match } = scene;
  if (!match.running) return null;
  const { player, slot, blocked } = match.running;
  const seat = seatOf(scene, player);
  const child = game.players[player].robot;
  const block = blocked ? SHORTENED[blocked.after_tiles] : match.running.block;
  const words = block ? commandWords(block) : t("Stay where you are");
  return {
    id: `${game.round} ${player} ${slot}`,
    seat,
    who: [nameTag(seat), child && h("span", icon("child"), child)],
    picture: block ? blockFace({ name: NAME }, block) : h("span.command-stay", icon("stop")),
    words,
    aloud: `${child ?? player}: ${words}. ${say(blocked?.say)}`.trim(),
  };
}

function commandWords(block) {
  return {
    forward: t("Go 1 tile forward"),
    "forward 2": t("Go 2 tiles forward"),
    "forward 3": t("Go 3 tiles forward"),
    backward: t("Go 1 tile back"),
    left: t("Turn to your left"),
    right: t("Turn to your right"),
    "u-turn": t("Turn all the way round"),
    place: t("Put down your token"),
    shoot: t("Throw the laser cube"),
  }[block];
}

export function standing({ game, seats }, player) {
  const own = game.players[player];
  return [
    own.cube &&
      h(
        "span.seat-note",
        { class: own.cube !== "held" && "gone" },
        featurePicture({ kind: "cube", detail: player }, seats, NAME),
        cubeWords(own.cube),
      ),
    !game.finished &&
      own.next_robot &&
      h("span.seat-note", t("Next: {child}", { child: own.next_robot })),
  ];
}

export const turnWords = (child) => t("Robot: {child}", { child });

function cubeWords(cube) {
  if (cube === "held") return t("cube|In hand");
  return cube === "lost" ? t("cube|Lost") : cube;
}

export const badge = (own) => own.in_repair && ["bad", "warning", t("In repair")];

export const prizeWords = (count) => (count === 1 ? t("1 token") : t("{count} tokens", { count }));

export const tieBroken = () => t("The laser cube in hand breaks the tie.");
