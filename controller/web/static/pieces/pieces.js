// The games' pieces, for any page. Each is sized in em; styles/pieces.css has the sizes.

import { h } from "../core/dom.js";
import { gameType } from "../core/games.js";
import { t } from "../core/language.js";
import { drawFeature } from "./features.js";
import { blockLook, blockName } from "./names.js";
import { emblem, picture, portrait, seatStyle, sprite } from "./sprites.js";

export { scoreMarks } from "./gauges.js";
export { blockName, facingName, featureName, gameTitle } from "./names.js";
export { gamePoster } from "./posters.js";
export { seatStyle };

export const icon = (name) => picture("icon", {}, sprite(`icons#${name}`));

export const robot = (seat) => picture("piece.robot-portrait", {}, portrait(seat));

/** A big button with its picture over its words. */
export function tile(picture, label, onclick, props = {}) {
  return h("button.big-choice", { onclick, ...props }, picture, h("span", label));
}

export function nameTag(seat) {
  const badge = [h("circle", { cx: 50, cy: 50, r: 46 }), emblem(seat, { size: 68 })];
  return h(
    "span.name-tag",
    { style: seatStyle(seat) },
    picture("emblem", {}, badge),
    h("bdi", seat.player),
  );
}

export function blockFace(game, block) {
  const look = blockLook(game, block);
  if (look) return face(sprite(look.sprite));
  return face(gameType(game.name).drawing.blockDrawing(block, game) ?? writtenOut(block));
}

/** A block that has no picture. */
const writtenOut = (block) => [
  h("rect.bubble", { x: 3, y: 3, width: 94, height: 94, rx: 16 }),
  h("text.written", { x: 50, y: 50, "font-size": Math.min(50, 130 / block.length) }, block),
];

/** A block as the room sees it: `lit` while it runs, or marked as the one that went `wrong`. */
export function seatBlock(game, block, { lit, wrong } = {}) {
  const name = blockName(game, block);
  return h(
    "span.seat-block",
    {
      role: "img",
      class: wrong && "wrong",
      "aria-current": lit ? "step" : null,
      "aria-label": wrong ? t("{card}: it went wrong here", { card: name }) : name,
    },
    blockFace(game, block),
    wrong && h("span.seat-block-cross", icon("help")),
  );
}

export const blockBack = () => face(sprite("blocks#back"));

export function featurePicture(feature, seats, gameName) {
  return picture("piece.feature-picture", {}, drawFeature(feature, seats, gameName));
}

const face = (...drawing) => picture("piece.block-face", {}, drawing);
