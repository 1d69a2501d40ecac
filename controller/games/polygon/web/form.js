// Polygon in the new-game form and the board editor.

import { cellName, parseCell, parseSize } from "/static/core/grid.js";
import { t } from "/static/core/language.js";
import { blockFace, featurePicture } from "/static/pieces/pieces.js";
import { reach, thingsOn, withThings } from "/static/planner/boards.js";
import { offerFor } from "/static/planner/catalogue.js";
import { counts, tick } from "/static/planner/fields.js";
import { tablesBoards } from "/static/planner/plan.js";
import { hasFlowers, NAME, WASTE } from "./game.js";

const FIRST_LEVEL = { laser: 2, alpha: 3, beta: 3 };

export const choosesStarts = true;
export const drawsStarts = true;
export const boardKeys = {
  bin: ["bins", "map"],
  obstacle: ["obstacles", "list"],
  charger: ["chargers", "list"],
  spot: ["spots", "list"],
  item: ["items", "piles"],
};

export function levelTile(level) {
  const item = (detail) => featurePicture({ kind: "item", detail }, [], NAME);
  return {
    1: { title: t("Level 1"), note: t("Plant flowers"), picture: item("flower") },
    2: { title: t("Level 2"), note: t("Waste, energy and lasers"), picture: item("recycling") },
    3: { title: t("Level 3"), note: t("Functions and events"), picture: blockFace({ name: NAME }, "alpha") },
  }[level];
}

export const boardKind = (level) => (hasFlowers({ level }) ? "flowers" : "");

export const houseRules = ({ level }) => ({
  rotate_start: { words: t("A different player goes first in each round") },
  ...(level > 1 && { energy: { words: t("Energy at the start"), options: counts(0, 7) } }),
  ...(level === 3 && {
    shared_stock: { words: t("Blocks in functions and events come out of the player's stock") },
    edge_is_obstacle: { words: t("For events, the edge of the board counts as an obstacle") },
    change_functions: { words: t("Functions and events may change between rounds") },
  }),
  stock: {
    words: t("Blocks that each player has"),
    each: counts(0, 12),
    hasCard: (block) => level >= (FIRST_LEVEL[block] ?? 1),
  },
});

export function boardTitle(name) {
  const titles = {
    meadow: t("Meadow"),
    "small-meadow": t("Small meadow"),
    "flower-field": t("Flower field"),
    park: t("Park"),
    "big-park": t("Big park"),
    scrapyard: t("Scrapyard"),
    "big-scrapyard": t("Big scrapyard"),
  };
  return titles[name] ?? name;
}

export function shuffled(plan, board) {
  if (!hasFlowers(plan)) return board.spots ? {} : null;
  return { board: { keys: withFlowersShuffled(board), starts: plan.board?.starts } };
}

export const boardToEdit = (board, plan) => (hasFlowers(plan) ? withFlowers(board) : board);

export function stamps(plan, board, notes) {
  const ofEach = (kind) => WASTE.map((detail) => ({ kind, detail }));
  const [tree, start] = [{ kind: "obstacle" }, { kind: "start" }];
  if (hasFlowers(plan)) return [tree, { kind: "item", detail: "flower" }, start];
  const waste = isDealt(board, notes) ? [{ kind: "spot" }] : ofEach("item");
  return [tree, { kind: "charger" }, start, ...ofEach("bin"), ...waste];
}

export function editorControls(plan, board, notes, draw) {
  if (hasFlowers(plan)) return null;
  return tick(t("Shuffle the waste for every game"), isDealt(board, notes), (dealt) => {
    notes.dealt = dealt;
    draw(withWaste(board, dealt));
  });
}

/** Whether the waste is shuffled. A board with none on it keeps the last answer. */
function isDealt(board, notes) {
  if (board.items || board.spots) notes.dealt = !board.items;
  return notes.dealt ?? true;
}

export function flaw(board, plan) {
  const things = thingsOn(NAME, board);
  const has = (kind) => things.some((it) => it.kind === kind);
  if (!has("start")) return t("Put a start for each robot on the board.");
  if (hasFlowers(plan)) return has("item") ? null : t("Put some flowers on the board.");
  if (!has("item") && !has("spot")) return t("Put some waste on the board.");
  if (!has("bin")) return t("Put a bin on the board.");
  const bins = Object.values(board.bins);
  const stray = things.find((it) => it.kind === "item" && !bins.includes(it.detail));
  return stray ? t("The waste on {cell} needs a bin of its kind.", { cell: stray.cell }) : null;
}

/** The plan, then a smaller board, and then each of those with a single robot. */
export function makeshifts(plan) {
  const small = offerFor(plan).boards.find((it) => it.name === "small-meadow");
  const smaller = { ...plan, level: small.levels[0], board: { keys: small.board } };
  const plans = tablesBoards(plan).length ? [plan] : [plan, smaller];
  return [...plans, ...plans.map((it) => ({ ...it, players: plan.players.slice(0, 1) }))];
}

/** Polygon deals a flower onto each spot at level 1, where bins and chargers do nothing. */
function withFlowers(board) {
  const flower = (it) => (it.kind === "spot" ? { ...it, kind: "item", detail: "flower" } : it);
  const things = thingsOn(NAME, board).filter((it) => it.kind !== "bin" && it.kind !== "charger");
  return withThings(NAME, board, things.map(flower));
}

/** A board's waste is either all dealt onto spots or all fixed. */
function withWaste(board, dealt) {
  const kinds = board.bins ? Object.values(board.bins) : WASTE;
  const isWaste = (it) => it.kind === "spot" || it.kind === "item";
  const waste = ({ cell }, index) =>
    dealt ? { cell, kind: "spot" } : { cell, kind: "item", detail: kinds[index % kinds.length] };
  const things = thingsOn(NAME, board);
  const others = things.filter((it) => !isWaste(it));
  return withThings(NAME, board, [...others, ...things.filter(isWaste).map(waste)]);
}

/** The same number of flowers elsewhere, in a pattern that favours no corner. */
function withFlowersShuffled(board) {
  const { columns, rows } = parseSize(board.size);
  const things = thingsOn(NAME, withFlowers(board));
  const others = things.filter((it) => it.kind !== "item");
  const reached = reach(NAME, board, others.find((it) => it.kind === "start")?.cell);
  const isFree = (cell) => !others.some((it) => it.cell === cell);
  const turns = (cell) => {
    const { column, row } = parseCell(cell);
    const [east, north] = [columns - 1 - column, rows - 1 - row];
    const quarters = columns === rows ? [cellName(row, east), cellName(north, column)] : [];
    return [cell, cellName(east, north), ...quarters];
  };
  const drawn = [...reached].map((cell) => [Math.random(), cell]).sort(([a], [b]) => a - b);
  const cells = new Set(drawn.flatMap(([, cell]) => turns(cell)).filter((it) => reached.has(it)));
  const chosen = [...cells].filter(isFree).slice(0, things.length - others.length);
  const flowers = chosen.map((cell) => ({ cell, kind: "item", detail: "flower" }));
  return withThings(NAME, board, [...others, ...flowers]);
}
