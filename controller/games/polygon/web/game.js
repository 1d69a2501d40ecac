// Polygon's card, board and pieces. /static/core/games.js describes this folder's files.

import { h } from "/static/core/dom.js";
import { gameType } from "/static/core/games.js";
import { t } from "/static/core/language.js";
import { ahead, cheer, puzzled, think } from "/static/pieces/effects.js";
import { loose, ofKind, scaled, sideBySide } from "/static/pieces/features.js";
import { prizeOf } from "/static/pieces/gauges.js";
import { lookOf } from "/static/pieces/names.js";
import { blockFace, blockName, featureName } from "/static/pieces/pieces.js";
import { at, land, sky } from "/static/pieces/posters.js";
import { picture, portrait, sprite } from "/static/pieces/sprites.js";

export const NAME = "polygon";
export const FUNCTIONS = ["alpha", "beta"];
export const WASTE = ["organic", "paper", "residual", "recycling"];
export const SENSORS = [
  "object-under",
  "obstacle-ahead",
  "opponent-ahead",
  "opponent-behind",
  "opponent-in-view",
];

const FULL_ENERGY = 7;
const LOW_ENERGY = 2;
const PILE_SHOWN = 3;

/** Of a game or a plan. The higher levels have waste instead. */
export const hasFlowers = ({ level }) => Number(level) === 1;

export const sensorFace = (when) => blockFace({ name: NAME }, when);
export const sensorName = (when) => blockName({ name: NAME }, when);

const blockSprite = (block) => gameType(NAME).blocks[block].sprite;
const itemSprite = (detail) => lookOf({ kind: "item", detail }, NAME).sprite;
const itemName = (detail) => featureName({ kind: "item", detail }, NAME);

// prettier-ignore
const STARS = [[30, 36, 20], [96, 74, 12], [150, 26, 16], [236, 40, 12], [376, 112, 14]];

export const card = {
  line: () => t("Programme your robot to plant flowers and tidy a planet."),
  poster: () => [
    sky("#4b3b9a"),
    STARS.map(([x, y, size]) => at("things#sparkle", x, y, size * 1.4)),
    at("polygon#planet", 326, 56, 104),
    land("M-10 205Q200 105 410 205V310H-10Z", "#a5dc7c"),
    at("things#tree", 62, 142, 108, -12),
    at("polygon#bin-recycling", 332, 170, 92, 11),
    scaled(portrait({ colour: "red", emblem: 0 }), 196, 160, 176),
    at("things#flower", 280, 150, 62, 14),
    at("things#flower", 52, 248, 66, -8),
    at("polygon#organic", 116, 256, 52, -14),
    at("polygon#recycling", 290, 256, 60, 24),
    at("things#coin", 354, 254, 54),
  ],
};

export const drawing = {
  theme({ level, features }) {
    const hasBins = Object.values(features).some((all) => all.some((it) => it.kind === "bin"));
    return level > 1 || hasBins ? "scrapyard" : "meadow";
  },
  specks: { meadow: "tufts", scrapyard: "pebbles" },
  flat: ["garden"],
  owned: { garden: { name: (player) => t("{player}'s garden", { player }), emblem: { size: 35 } } },
  arrange(features, draw) {
    const items = ofKind(features, "item");
    const standing = features.filter((it) => it.kind !== "item");
    return [
      sideBySide(standing.map(draw)),
      items.length > 0 && loose(pile(items.map(draw)), 80, standing.length > 0),
    ];
  },
  peeking: (features) => [
    ofKind(features, "item").at(-1),
    ofKind(features, "bin", "charger").at(-1),
  ],
  cellEffects: { collected: load("lift"), unloaded: load("lower"), dropped: load("tumble") },
  robotEffects: {
    "laser-fired": laser,
    scored: (_, scene) => cheer(scene, prizeOf(scene.game)),
    recharged: (_, scene) => cheer(scene, "things#bolt"),
    rested: (_, scene) => think(scene, "things#bolt"),
    waited: (_, scene) => think(scene, "polygon#hourglass"),
    reacted: ({ sensor }, scene) => think(scene, blockSprite(sensor)),
    "function-started": (event, scene) => think(scene, blockSprite(event.function)),
    "nothing-to-collect": puzzled,
    "bays-full": puzzled,
    "bay-empty": puzzled,
    "laser-failed": puzzled,
  },
  prize: (game) => (hasFlowers(game) ? "things#flower" : "things#coin"),
};

/** The top item is in front, since that is the one which is collected. */
function pile(drawings) {
  if (drawings.length === 1) return drawings;
  const shown = drawings.slice(-PILE_SHOWN);
  return [
    shown.map((it, index) => {
      const depth = shown.length - 1 - index;
      return scaled(it, 58 - 14 * depth, 57 - 11 * depth, 84 - 6 * depth);
    }),
    h("circle.bubble", { cx: 90, cy: 14, r: 19 }),
    h("text.count", { x: 90, y: 14 }, drawings.length),
  ];
}

function load(motion) {
  return ({ cell, item }, { layout }) => ({
    drawing: layout.on(cell, h(`g.${motion}`, sprite(itemSprite(item), { size: 64 }))),
  });
}

function laser({ beam }, scene) {
  const [from, to] = [0.45, beam.length + 0.5].map((cells) => ahead(scene, cells));
  const line = { x1: from.x, y1: from.y, x2: to.x, y2: to.y, pathLength: 1 };
  const layers = ["glow", "ray", "core"].map((layer) => h("line", { ...line, class: layer }));
  const spark = scaled(h("g.pop", sprite("things#sparkle")), to.x, to.y, 54);
  return { drawing: h("g.beam", layers, spark) };
}

/** `change` marks the bars that a programme is about to use up or win back. */
export function energyBar(now, change = 0) {
  const next = Math.max(0, Math.min(FULL_ENERGY, now + change));
  const label =
    next === now
      ? t("Energy: {now} of {full}", { now, full: FULL_ENERGY })
      : t("Energy: {now} of {full}, then {next}", { now, next, full: FULL_ENERGY });
  const bars = Array.from({ length: FULL_ENERGY }, (_, bar) => {
    if (bar < Math.min(now, next)) return h("i.full");
    return h("i", { class: bar < now ? "going" : bar < next && "coming" });
  });
  return h(
    "span.energy-bar",
    { role: "img", "aria-label": label, class: now <= LOW_ENERGY && "low" },
    picture("bolt", {}, sprite("things#bolt")),
    h("span.battery-bars", bars),
  );
}

export function bays(list) {
  return h(
    "span.bays",
    list.map((item, index) => {
      const bay = "ABC"[index];
      const label = item
        ? t("Bay {bay}: {item}", { bay, item: itemName(item) })
        : t("Bay {bay} is empty", { bay });
      return h(
        "span.bay",
        { role: "img", "aria-label": label, class: item && "loaded" },
        item && picture("load", { key: item }, sprite(itemSprite(item))),
        h("b", bay),
      );
    }),
  );
}
