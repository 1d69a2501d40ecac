// A board's keys as `fb-board` wants them, for a board that is not yet fit for the server to play.

import { t } from "../core/language.js";
import { thingsOn } from "./boards.js";

const COLOURS = ["red", "blue", "green", "gold", "purple", "orange", "pink", "yellow"];

export const standIn = (player, index) => ({
  player,
  colour: COLOURS[index % COLOURS.length],
  emblem: index,
});

export function featureOf(gameName, { kind, detail }) {
  const isChair = kind === "obstacle" && gameName === "program-people";
  return { kind, detail: isChair ? "chair" : detail };
}

export function sketch(gameName, board) {
  const game = { name: gameName, size: board.size, features: {}, places: {} };
  const seats = [];
  for (const thing of thingsOn(board)) {
    if (thing.kind === "start") {
      const player = t("Start {number}", { number: seats.length + 1 });
      seats.push(standIn(player, seats.length));
      game.places[player] = `${thing.cell} ${thing.detail}`;
    } else {
      (game.features[thing.cell] ??= []).push(featureOf(gameName, thing));
    }
  }
  return { game, seats };
}
