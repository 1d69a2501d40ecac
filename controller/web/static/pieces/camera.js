// <fb-camera>: the camera's picture, with the grid and the game's virtual things drawn on the mat.
//
// Its data may have `smallestPx`, `gridOnly` (all around the grid is left out), `instead` (what to
// show while there is no picture) and a `scene` to draw in place of the game on the table. With
// `closeUp`, a grid that is small in the picture is enlarged.

import { h } from "../core/dom.js";
import { parseCell } from "../core/grid.js";
import { t } from "../core/language.js";
import { send, state } from "../core/link.js";
import { Live } from "../core/page.js";
import { canvasFor, keepAsking } from "../core/pictures.js";
import { changedCells, drawChange } from "./changes.js";
import { drawCell, drawPeek } from "./features.js";
import { gridPath } from "./geometry.js";
import { drawLabels } from "./labels.js";
import { icon } from "./pieces.js";

const FRAME_MS = 1000 / 12;
const IDLE_MS = 500;
const MOST_ENLARGED = 2.5; // Beyond this, the picture is too blurred.
const MARGIN_CELLS = 0.6;
const COVERED_CELLS = 0.75; // From a robot's middle to that of a cell which it partly stands on.

class Camera extends Live {
  picture = null;

  connectedCallback() {
    super.connectedCallback();
    const ask = () => send("picture", { grid_only: Boolean(this.data?.gridOnly) });
    keepAsking(this, ask, () => FRAME_MS, IDLE_MS);
  }

  view() {
    if (!this.picture) {
      const words = t("There is no picture from the camera yet.");
      return this.data?.instead ?? h("p.no-picture", icon("camera"), words);
    }
    const { width, height, grid, seen } = this.picture;
    this.style.setProperty("--shape", width / height);
    const zoom = Math.min(this.clientWidth / width, this.clientHeight / height) || 1;
    const smallest = Math.max(width / 55, (this.data?.smallestPx ?? 0) / zoom);
    const scene = this.data?.scene ?? state;
    const cell = grid && cellPx(grid, 0, 0);
    const style = { transform: this.data?.closeUp && grid ? this.#closeUp(zoom) : null };
    return [
      canvasFor(this.picture, t("What the camera sees"), { style }),
      grid &&
        scene.game &&
        h(
          "svg",
          { viewBox: `0 0 ${width} ${height}`, "aria-hidden": true, style },
          drawGrid(grid),
          h("g.things", drawThings(scene, grid, Object.values(seen))),
          drawNames(scene, seen, { width, height, cell, size: Math.max(smallest, cell / 6) }),
        ),
      !grid && h("p.no-mat", t("Looking for the mat. Can the camera see all of its corners?")),
    ];
  }

  /** The transform that makes the grid fill the box. `zoom` is the page's pixels for one of the picture's. */
  #closeUp(zoom) {
    const { width, height, grid } = this.picture;
    const margin = 2 * MARGIN_CELLS * cellPx(grid, 0, 0);
    const [xs, ys] = [0, 1].map((axis) => grid.flat().map((point) => point[axis]));
    const fitting = (values, px) => px / zoom / (Math.max(...values) - Math.min(...values) + margin);
    const scale = Math.min(MOST_ENLARGED, fitting(xs, this.clientWidth), fitting(ys, this.clientHeight));
    const shift = (values, size) => (zoom * (size - Math.max(...values) - Math.min(...values))) / 2;
    return `scale(${Math.max(1, scale)}) translate(${shift(xs, width)}px, ${shift(ys, height)}px)`;
  }
}

function drawGrid(grid) {
  const d = gridPath(grid);
  return [h("path.grid.under", { d }), h("path.grid", { d })];
}

function cellPx(grid, column, row) {
  const [[x, y], [farX, farY]] = [grid[row][column], grid[row + 1][column + 1]];
  return Math.hypot(farX - x, farY - y) / Math.SQRT2;
}

function drawThings({ game, seats, table }, grid, robots) {
  const changed = changedCells(table.pieces);
  return [...new Set([...Object.keys(game.features), ...changed])].map((cell) => {
    const features = game.features[cell] ?? [];
    const { column, row } = parseCell(cell);
    if (!grid[row + 1]?.[column + 1]) return null; // The picture is still of the last game's mat.
    const { middle, matrix } = fit(grid, column, row);
    const reach = COVERED_CELLS * cellPx(grid, column, row);
    const isNear = ({ x, y }) => Math.hypot(x - middle[0], y - middle[1]) < reach;
    const isChanged = changed.includes(cell);
    const covered = !isChanged && robots.some(isNear);
    const settled = !isChanged && table.pieces?.laying_out;
    const about = { taken: features.length > 0, seats, gameName: game.name };
    return h(
      "g",
      { key: cell, transform: `matrix(${matrix})` },
      h("g.lying", { class: covered ? "covered" : settled && "settled" }, drawCell(features, seats, game.name)),
      covered && drawPeek(features, seats, game.name),
      isChanged && drawChange(table.pieces, cell, about),
    );
  });
}

/** Over one cell, perspective is as good as a slant, which is all that SVG can do. */
function fit(grid, column, row) {
  const [southWest, southEast] = grid[row].slice(column);
  const [northWest, northEast] = grid[row + 1].slice(column);
  const mix = (sw, se, nw, ne) =>
    [0, 1].map(
      (i) => sw * southWest[i] + se * southEast[i] + nw * northWest[i] + ne * northEast[i],
    );
  const across = mix(-0.005, 0.005, -0.005, 0.005);
  const down = mix(0.005, 0.005, -0.005, -0.005);
  const corner = mix(0.25, -0.25, 0.75, 0.25);
  return { middle: mix(0.25, 0.25, 0.25, 0.25), matrix: [...across, ...down, ...corner] };
}

/** Players may share a robot. It then bears the name of whoever is on the board. */
function drawNames({ game, seats }, seen, area) {
  const robots = Object.entries(seen).map(([robot, { x, y }]) => {
    const drivers = seats.filter((it) => it.robot === robot);
    const seat = drivers.find((it) => it.player in game.places);
    return seat && { seat, x, y };
  });
  return drawLabels(robots.filter(Boolean), area);
}

customElements.define("fb-camera", Camera);
