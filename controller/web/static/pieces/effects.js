// What each event of the story looks like. styles/board.css moves these drawings; without motion
// they simply stand for a moment, so each makes sense as a still picture.

import { h } from "../core/dom.js";
import { parsePlace } from "../core/grid.js";
import { drawFeature, scaled } from "./features.js";
import { prizeOf } from "./gauges.js";
import { CELL, STEPS } from "./geometry.js";
import { seatOrGrey, sprite, tint } from "./sprites.js";

const SPARKS = 8;
const LOST_CUBE_CELLS = 5;

const SHAKE = { rotate: ["0deg", "-14deg", "12deg", "-8deg", "5deg", "0deg"] };
const HOP = { translate: ["0 0", "0 -16px", "0 0", "0 -9px", "0 0"] };

/**
 * Gives `{drawing, motion}`: what to draw over the board, and keyframes for the player's robot.
 * Either may be missing. `scene` has `layout`, `game`, `seats` and the `block` being played.
 */
export function effectOf(event, scene) {
  const place = scene.game.places[event.player];
  const effect = place ? (ON_ROBOT[event.type] ?? ON_CELL[event.type]) : ON_CELL[event.type];
  const seat = seatOrGrey(event.player, scene.seats);
  return effect?.(event, { ...scene, ...(place && parsePlace(place)), seat }) ?? {};
}

const ON_CELL = {
  collected: ({ cell, item }, { layout }) => ({ drawing: layout.on(cell, load("lift", item)) }),
  unloaded: ({ cell, item }, { layout }) => ({ drawing: layout.on(cell, load("lower", item)) }),
  dropped: ({ cell, item }, { layout }) => ({ drawing: layout.on(cell, load("tumble", item)) }),
  "passed-through": ({ cell }, { layout }) => ({ drawing: layout.on(cell, sparks()) }),
  "token-placed": ({ platform }, { layout }) => ({ drawing: layout.on(platform, sparks()) }),
  "mission-began": ({ goal }, { layout }) => ({ drawing: layout.on(goal, sparks()) }),
  "cube-picked-up": ({ cell }, { layout, seat }) => ({
    drawing: layout.on(cell, h("g.lift", cube(seat))),
  }),
};

const ON_ROBOT = {
  blocked: (event, scene) => bump(scene, wayBlocked(event, scene)),
  failed: ({ why, card }, scene) =>
    why === "edge" || why === "obstacle"
      ? bump(scene, STEPS[card.split(" ")[0]])
      : puzzled(null, scene),
  moved: ({ pushed_by: pusher, origin, to }, { layout }) => {
    const [from, there] = [layout.middle(origin), layout.middle(to)];
    const between = { x: (from.x + there.x) / 2, y: (from.y + there.y) / 2 };
    return pusher ? { drawing: bang(between), motion: SHAKE } : {};
  },
  hit: (_, { layout, cell }) => ({ drawing: bang(layout.middle(cell), 84), motion: SHAKE }),
  "laser-fired": ({ beam }, scene) => ({ drawing: laser(scene, beam.length) }),
  scored: (_, scene) => cheer(scene, prizeOf(scene.game)),
  arrived: (_, scene) => cheer(scene, "things#love"),
  "rosette-earned": (_, scene) => cheer(scene, "things#rosette"),
  recharged: (_, scene) => cheer(scene, "things#bolt"),
  rested: (_, scene) => think(scene, "things#bolt"),
  waited: (_, scene) => think(scene, "things#hourglass"),
  reacted: ({ sensor }, scene) => think(scene, `blocks#${sensor}`),
  "function-started": (event, scene) => think(scene, `blocks#${event.function}`),
  "cube-landed": ({ cell }, scene) => toss(scene, scene.layout.middle(cell)),
  "cube-lost": (_, scene) => toss(scene, ahead(scene, STEPS[scene.facing], LOST_CUBE_CELLS)),
  "nothing-to-collect": puzzled,
  "bays-full": puzzled,
  "bay-empty": puzzled,
  "laser-failed": puzzled,
  "no-platform": puzzled,
  "already-placed": puzzled,
  "no-cube": puzzled,
  "no-target": puzzled,
};

/** The event does not say which way the robot tried to go, and a function may hold either move. */
function wayBlocked({ barrier, pushing = [] }, { layout, game, cell, facing, block }) {
  const forward = STEPS[facing];
  const backward = forward.map((it) => -it);
  if (game.name !== "polygon") return block === "backward" ? backward : forward;
  const explains = (step) => {
    const next = layout.beside(cell, step);
    if (pushing.length) return next === game.places[pushing[0]]?.split(" ")[0];
    if (barrier === "edge") return next === null;
    return game.features[next]?.some((it) => it.kind === "obstacle");
  };
  return (
    (block === "backward" ? [backward, forward] : [forward, backward]).find(explains) ?? forward
  );
}

function ahead({ layout, cell }, [east, north], cells) {
  const { x, y } = layout.middle(cell);
  const within = (value, most) => Math.max(-layout.rim, Math.min(most + layout.rim, value));
  return {
    x: within(x + east * cells * CELL, layout.width),
    y: within(y - north * cells * CELL, layout.height),
  };
}

function bump(scene, step) {
  const nudge = (units) => `${step[0] * units}px ${-step[1] * units}px`;
  return {
    drawing: bang(ahead(scene, step, 0.52)),
    motion: { translate: [0, 24, -7, 3, 0].map(nudge) },
  };
}

function bang(where, size = 58) {
  return scaled(h("g.pop", sprite("things#bang")), where.x, where.y, size);
}

function laser(scene, cells) {
  const [from, to] = [0.45, cells + 0.5].map((it) => ahead(scene, STEPS[scene.facing], it));
  const line = { x1: from.x, y1: from.y, x2: to.x, y2: to.y, pathLength: 1 };
  return h(
    "g.beam",
    ["glow", "ray", "core"].map((layer) => h("line", { ...line, class: layer })),
    scaled(h("g.pop", sprite("things#sparkle")), to.x, to.y, 54),
  );
}

function toss({ layout, cell, seat }, to) {
  const from = layout.middle(cell);
  const style = { "--from": `${from.x - to.x}px ${from.y - to.y}px` };
  return { drawing: scaled(h("g.fly", { style }, h("g.spin", cube(seat))), to.x, to.y, CELL) };
}

function cheer({ layout, cell, seat }, prize) {
  const shown = h("g.lift", { style: tint(seat) }, sprite(prize, { size: 64 }));
  return { drawing: layout.on(cell, sparks(), shown), motion: HOP };
}

function think({ layout, cell }, thought) {
  const bubble = h("g.pop", sprite("things#thought"), sprite(thought, { x: 53, y: 43, size: 52 }));
  return { drawing: layout.on(cell, scaled(bubble, 92, 4, 84)) };
}

function puzzled(_, scene) {
  return { ...think(scene, "things#question"), motion: SHAKE };
}

function sparks() {
  return h(
    "g.sparks",
    Array.from({ length: SPARKS }, (_, index) => {
      const transform = `rotate(${(360 * index) / SPARKS} 50 50)`;
      return sprite("things#sparkle", { y: -10, size: index % 2 ? 20 : 32, transform });
    }),
  );
}

const load = (motion, item) => h(`g.${motion}`, sprite(`things#${item}`, { size: 64 }));

const cube = (seat) =>
  scaled(drawFeature({ kind: "cube", detail: seat.player }, [seat]), 50, 50, 68);
