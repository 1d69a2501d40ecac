// What the pictures in the rules are made with.

import { h } from "../core/dom.js";
import "../pieces/board.js";
import { blockFace, blockName, featurePicture, scoreMarks } from "../pieces/pieces.js";

const SEATS = [
  { player: "1", colour: "red", emblem: 0 },
  { player: "2", colour: "blue", emblem: 1 },
];

export const row = (...children) => h("div.line", children);
export const column = (...children) => h("div.pair", children);
export const captioned = (picture, words) => h("figure", picture, h("figcaption", words));

export function kitFor({ name, level, rules }) {
  const face = (block) => blockFace({ name, rules }, block);
  return {
    cards: (...blocks) => h("div.line.laid", blocks.map(face)),
    named: (...blocks) => row(blocks.map((it) => captioned(face(it), blockName({ name, rules }, it)))),
    thing: (kind, detail) => featurePicture({ kind, detail }, SEATS, name),
    prizes: () => row(scoreMarks({ name, level, rules }, rules.target)),
    board: (size, things, action) => board({ name, level, rules, size }, things, action),
  };
}

/** `things` is as in {B2: "platform, token 1"}, and `walk` as in "A1 east, B1 east". */
function board(basics, things, { robots = [], walk, frozen }) {
  const features = Object.entries(things).map(([cell, all]) => [
    cell,
    all.split(", ").map(feature),
  ]);
  const places = robots.map((place, index) => [SEATS[index].player, place]);
  const game = {
    ...basics,
    features: Object.fromEntries(features),
    places: Object.fromEntries(places),
  };
  const path = walk && { seat: SEATS[0], places: walk.split(", ") };
  const data = { game, seats: SEATS, path, frozen, plain: true };
  return h("fb-board", { "aria-hidden": true, ".data": data });
}

function feature(words) {
  const [kind, detail] = words.split(" ");
  return { kind, detail };
}
