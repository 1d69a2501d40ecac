// The robots on a board, and the lines that they leave behind.

import { h } from "../core/dom.js";
import { parsePlace } from "../core/grid.js";
import { scaled } from "./features.js";
import { CELL } from "./geometry.js";
import { fromAbove, portrait, seatStyle, sprite } from "./sprites.js";

const LONGEST_NAME = 14;
const LETTER_EM = 0.62; // The mean width of a bold letter, near enough for a label.
const letters = new Intl.Segmenter();

const glideTo = ({ x, y }) => ({ translate: `${x}px ${y}px` });

/** `figure` has `seat`, `cell` and `turnDeg`, and may be `active`, `inRepair` or a `ghost`. */
export function drawFigure(layout, game, figure) {
  const { seat, cell, turnDeg, active, inRepair, ghost } = figure;
  const greeting = game.features[cell]?.some((it) => it.kind === "animal");
  const body = game.name === "easy-coding" ? portrait(seat) : fromAbove(seat, turnDeg);
  return h(
    "g.figure",
    {
      key: ghost ? "ghost" : `robot ${seat.player}`,
      class: [ghost && "ghost", greeting && "greeting"],
      style: { ...seatStyle(seat), ...glideTo(layout.corner(cell)) },
      "data-player": !ghost && seat.player,
      "data-cell": cell,
    },
    h(
      "g.stance",
      active && h("circle.halo", { cx: 50, cy: 50, r: 53 }),
      h("g.body", scaled(body, 50, 50, 98)),
      inRepair && sprite("things#plaster", { x: 24, y: 24, size: 54 }),
    ),
  );
}

/** Below the robot, unless that would hide its nose or the animal that it looks for. */
export function drawFigureName(layout, game, { seat, cell, facing }) {
  const { x, y } = layout.middle(cell);
  const goal = game.mission && layout.middle(game.mission.goal);
  const animalBelow = goal && goal.x === x && goal.y === y + CELL;
  const side = (game.name === "easy-coding" ? animalBelow : facing === "south") ? -1 : 1;
  const size = layout.type * 0.72;
  const beside = y + side * (CELL * 0.45 + size * 0.45);
  const clear = size * 0.35; // Of the edge, so that the rim's letters can be read.
  const at = { x, y: Math.max(clear, Math.min(beside, layout.height - clear)) };
  return h("g.figure", { key: seat.player, style: glideTo(at) }, drawName(seat, size));
}

/** A label with its middle at the origin. */
export function drawName(seat, size) {
  const all = [...letters.segment(seat.player)].map((it) => it.segment);
  const shown = all.length > LONGEST_NAME ? [...all.slice(0, LONGEST_NAME - 1), "…"] : all;
  const [width, height] = [(shown.length * LETTER_EM + 1.1) * size, size * 1.35];
  return h(
    "g.board-name",
    { style: seatStyle(seat), "font-size": size, "stroke-width": size / 8 },
    h("rect", { x: -width / 2, y: -height / 2, width, height, rx: height / 2 }),
    h("text", shown.join("")),
  );
}

export function drawTrail(layout, seat, cells) {
  const points = layout.points(cells);
  return h(
    "g.trail",
    { style: seatStyle(seat) },
    h("polyline.verge", { points }),
    h("polyline.track", { points }),
    h("polyline.prints", { points }),
  );
}

/** The cells of the Easy Coding run that is on the board, as far back as the story goes. */
export function runOf(story, player, place) {
  const cells = [parsePlace(place).cell];
  for (const { event } of [...story].reverse()) {
    if (event.type === "entered" || event.type === "mission-began") break;
    if (event.type === "stepped" && event.player === player && event.to === cells[0]) {
      cells.unshift(event.origin);
    }
  }
  return cells;
}

/** Where the camera sees a robot. One that is far off the mat is shown at the rim. */
export function drawStray(layout, seat, { x, y, heading_deg: headingDeg }) {
  const within = (value, most) => Math.max(0, Math.min(most, value));
  const left = within(x * CELL, layout.width) - CELL / 2;
  const top = within(layout.height - y * CELL, layout.height) - CELL / 2;
  return h(
    "g.stray",
    { transform: `translate(${left} ${top})` },
    h("circle", { cx: 50, cy: 50, r: 54 }),
    scaled(fromAbove(seat, 90 - (headingDeg ?? 90)), 50, 50, 84),
    h("circle.bubble", { cx: 90, cy: 10, r: 19 }),
    sprite("icons#camera", { x: 90, y: 10, size: 26 }),
  );
}
