// The games' pieces, for any page. Each is sized in em; styles/pieces.css has the sizes.

import { h } from "../core/dom.js";
import { drawFeature } from "./features.js";
import { emblem, picture, portrait, seatStyle, sprite } from "./sprites.js";

export { bays, energyBar, scoreMarks } from "./gauges.js";
export { SENSORS, blockName, facingName, featureName, gameTitle, sensorName } from "./names.js";
export { gamePoster } from "./posters.js";
export { seatStyle };

export const icon = (name) => picture("icon", {}, sprite(`icons#${name}`));

export const robot = (seat) => picture("piece.robot-portrait", {}, portrait(seat));

export function nameTag(seat) {
  const badge = [h("circle", { cx: 50, cy: 50, r: 46 }), emblem(seat, { size: 68 })];
  return h(
    "span.name-tag",
    { style: seatStyle(seat) },
    picture("emblem", {}, badge),
    h("bdi", seat.player),
  );
}

export function blockFace(gameName, block) {
  if (gameName !== "easy-coding") return face(sprite(`blocks#${block.replace(" ", "-")}`));
  const [arrow, count] = block.split(" ");
  return face(
    sprite(`blocks#arrow-${arrow}`),
    count && sprite(`blocks#number-${count}`, { x: 76, y: 76, size: 48 }),
  );
}

export const blockBack = () => face(sprite("blocks#back"));

export const numberFace = (number) => face(sprite(`blocks#number-${number}`));

export const sensorFace = (when) => face(sprite(`blocks#${when}`));

/** Without `gameName`, an obstacle is a tree. */
export function featurePicture(feature, seats, gameName) {
  return picture("piece.feature-picture", {}, drawFeature(feature, seats, gameName));
}

const face = (...drawing) => picture("piece.block-face", {}, drawing);
