// What the games and their pieces are called. The words are those of each game's looks.py.

import { gameType } from "../core/games.js";
import { say, t } from "../core/language.js";

export const gameTitle = (gameName) => say(gameType(gameName).title);

/** Its `name` and `sprite`, if looks.py lists it. `game` has a `name`, and perhaps `rules`. */
export function blockLook(game, block) {
  const { blocks, drawing } = gameType(game.name);
  return blocks[drawing.blockKey(block, game)];
}

export function blockName(game, block) {
  return say(blockLook(game, block)?.name) || gameType(game.name).drawing.blockName(block, game);
}

export function facingName(facing) {
  return { north: t("North"), east: t("East"), south: t("South"), west: t("West") }[facing];
}

/** Its `name` and `sprite`. What looks.py does not list is a question mark. */
export function lookOf({ kind, detail }, gameName) {
  const { features } = gameType(gameName);
  const look = features[`${kind} ${detail}`] ?? features[kind];
  return look ?? { name: kind, sprite: "things#question" };
}

export function featureName(feature, gameName) {
  const owned = feature.detail && gameType(gameName).drawing.owned[feature.kind];
  return owned ? owned.name(feature.detail) : say(lookOf(feature, gameName).name);
}
