// Easy Coding's card, board and pieces. /static/core/games.js describes this folder's files.

import { h } from "/static/core/dom.js";
import { t } from "/static/core/language.js";
import { bump, cheer, sparks } from "/static/pieces/effects.js";
import { ofKind, scaled, sideBySide } from "/static/pieces/features.js";
import { blockLook } from "/static/pieces/names.js";
import { blockName, featureName, featurePicture } from "/static/pieces/pieces.js";
import { at, land, sky } from "/static/pieces/posters.js";
import { portrait, sprite } from "/static/pieces/sprites.js";

export const NAME = "easy-coding";
const MISSION_CARDS = ["via", "start", "animal"];

/** By level, how many stepping stones a mission may have. */
export const MOST_VIA = { basic: 1, challenge: 4 };

/** The arrows, and what they mean to a robot that is steered by turns. */
const AS_BUTTONS = { up: "forward", down: "backward", left: "turn left", right: "turn right" };

export const hasTurns = ({ rules }) => rules?.steering === "turns";
export const lostAnimal = (game) => ({ kind: "animal", detail: game.animal });

export const animalName = (game) => featureName(lostAnimal(game), NAME);

export const pictureOf = (feature) => featurePicture(feature, [], NAME);

export const card = {
  line: () => t("Lay arrows that lead to the lost baby animal."),
  poster: () => [
    sky("#c9ecfb"),
    at("easy-coding#sun", 352, 46, 84),
    at("robots#cloud", 236, 42, 72),
    land("M-10 150Q90 95 210 140T410 120V310H-10Z", "#bfe79b"),
    at("easy-coding#bush", 366, 128, 78),
    land("M-10 200Q200 150 410 200V310H-10Z", "#a5dc7c"),
    scaled(portrait({ colour: "blue", emblem: 1 }), 84, 128, 150),
    at("easy-coding#lamb", 216, 138, 104, -5),
    at("easy-coding#piglet", 314, 176, 104, 7),
    at("easy-coding#duckling", 340, 254, 80),
    at("easy-coding#arrow-right", 62, 250, 70, -6),
    at("easy-coding#arrow-up", 142, 246, 70, 3),
    at("easy-coding#arrow-left", 222, 250, 70, -3),
  ],
};

export const drawing = {
  specks: { farm: "tufts" },
  flat: ["band"],
  arrange(features, draw) {
    const hasCard = ofKind(features, ...MISSION_CARDS).length > 0;
    const lit = features.some((it) => it.lit);
    const facing = features.find((it) => it.facing)?.facing;
    if (facing) return [startArrow(facing), scaled(sideBySide(features.map(draw)), 82, 22, 44)];
    return [
      hasCard && h("circle.clearing", { cx: 50, cy: 50, r: 42 }),
      lit && h("circle.lit-stone", { cx: 50, cy: 50, r: 47 }),
      sideBySide(features.map(draw), lit ? 72 : 94),
    ];
  },
  features: (game, walked) => withStartFacing(game, withStonesLit(game, walked)),
  trail: runSoFar,
  decoration: ({ features }, { cell }) => ({
    class: features[cell]?.some((it) => it.kind === "animal") && "greeting",
  }),
  cellEffects: {
    "passed-through": ({ cell }, { layout }) => ({ drawing: layout.on(cell, sparks()) }),
    "mission-began": ({ goal }, { layout }) => ({ drawing: layout.on(goal, sparks()) }),
  },
  robotEffects: {
    failed: bump,
    arrived: (_, scene) => cheer(scene, "easy-coding#love"),
    "rosette-earned": (_, scene) => cheer(scene, "easy-coding#rosette"),
  },
  prize: () => "easy-coding#rosette",

  hasFacing: hasTurns,
  blockKey: (block, game) => (hasTurns(game) && AS_BUTTONS[block]) || block,
  // Beside the four arrows, a block is a number card, such as "3", or an arrow with one: "up 3".
  blockDrawing(block, game) {
    const [arrow, count] = String(block).split(" ");
    if (!count) return sprite(`easy-coding#number-${block}`);
    const number = sprite(`easy-coding#number-${count}`, { x: 76, y: 76, size: 48 });
    return [sprite(blockLook(game, arrow).sprite), number];
  },
  blockName(block, game) {
    const [arrow, count] = String(block).split(" ");
    return count ? t("{arrow}, {count} times", { arrow: blockName(game, arrow), count }) : block;
  },
};

/** While no robot stands there to show it, the start has the way in which the robot will face. */
function withStartFacing({ mission, places }, features) {
  if (!mission?.facing || Object.keys(places).length > 0 || !features[mission.start]) return features;
  const turned = (it) => (it.kind === "start" ? { ...it, facing: mission.facing } : it);
  return { ...features, [mission.start]: features[mission.start].map(turned) };
}

function startArrow(facing) {
  const transform = `rotate(${90 * ["north", "east", "south", "west"].indexOf(facing)} 50 50)`;
  return [
    h("circle.clearing", { cx: 50, cy: 50, r: 42 }),
    h("path.start-arrow", { d: "M50 6 84 46H64V84H36V46H16Z", transform }),
  ];
}

/** Each stepping stone that the practice run or a robot on the board has passed is `lit`. */
function withStonesLit({ features, places, players }, walked) {
  const cells = walked ?? Object.keys(places).flatMap((it) => players?.[it]?.visited ?? []);
  const light = (it) => (it.kind === "via" ? { ...it, lit: true } : it);
  const lit = cells.filter((cell) => features[cell]).map((it) => [it, features[it].map(light)]);
  return { ...features, ...Object.fromEntries(lit) };
}

/** The cells of the run that is on the board, as far back as the story goes. */
function runSoFar(story, player, cell) {
  const cells = [cell];
  for (const { event } of [...story].reverse()) {
    if (event.type === "entered" || event.type === "mission-began") break;
    if (event.origin && event.player === player && event.to === cells[0]) {
      cells.unshift(event.origin);
    }
  }
  return cells;
}

/** The game with no robots, and these cards in place of the last mission's. Any may be missing. */
export function withMissionLaid(game, { goal, start, via }) {
  const features = Object.fromEntries(
    Object.entries(game.features).map(([cell, lying]) => [
      cell,
      lying.filter(({ kind }) => !MISSION_CARDS.includes(kind)),
    ]),
  );
  const lay = (cell, feature) => {
    if (cell) features[cell] = [...(features[cell] ?? []), feature];
  };
  lay(start, { kind: "start" });
  for (const cell of via) lay(cell, { kind: "via" });
  lay(goal, lostAnimal(game));
  return { ...game, features, places: {} };
}
