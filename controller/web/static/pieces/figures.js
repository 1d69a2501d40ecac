// The robots on a board, and the lines that they leave behind.

import { h } from "../core/dom.js";
import { gameType } from "../core/games.js";
import { scaled } from "./features.js";
import { CELL } from "./geometry.js";
import { drawLabels } from "./labels.js";
import { fromAbove, portrait, seatStyle, sprite } from "./sprites.js";

const glideTo = ({ x, y }) => ({ translate: `${x}px ${y}px` });

/** `figure` has `seat`, `cell` and `turnDeg`, and may be `active` or a `ghost`. */
export function drawFigure(layout, game, figure) {
  const { seat, cell, turnDeg, active, ghost } = figure;
  const { drawing } = gameType(game.name);
  const decoration = drawing.decoration(game, figure);
  const body = drawing.hasFacing(game) ? fromAbove(seat, turnDeg) : portrait(seat);
  return h(
    "g.figure",
    {
      key: ghost ? "ghost" : `robot ${seat.player}`,
      class: [ghost && "ghost", decoration?.class],
      style: { ...seatStyle(seat), ...glideTo(layout.corner(cell)) },
      "data-player": !ghost && seat.player,
      "data-cell": cell,
    },
    h(
      "g.stance",
      active && h("circle.halo", { cx: 50, cy: 50, r: 53 }),
      h("g.body", scaled(body, 50, 50, 98)),
      decoration?.badge,
    ),
  );
}

/** Below each robot, unless that would hide its nose. A label also keeps off the game's things. */
export function drawFigureNames(layout, game, figures) {
  const { drawing } = gameType(game.name);
  const isThing = ({ kind }) => !drawing.flat.includes(kind) || kind in drawing.owned;
  const cells = Object.keys(game.features).filter((cell) => game.features[cell].some(isThing));
  return drawLabels(
    figures.map(({ seat, cell, facing }) => ({
      seat,
      ...layout.middle(cell),
      above: drawing.hasFacing(game) && facing === "south",
    })),
    {
      width: layout.width,
      height: layout.height,
      cell: CELL,
      size: layout.nameType,
      things: cells.map((cell) => layout.middle(cell)),
    },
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
