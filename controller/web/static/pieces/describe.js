// A board in words, for those who cannot see it.

import { gameType } from "../core/games.js";
import { parsePlace } from "../core/grid.js";
import { t } from "../core/language.js";
import { facingName, featureName } from "./names.js";

export function describeBoard(game, { columns, rows }) {
  const cellsOf = new Map();
  for (const [cell, features] of Object.entries(game.features)) {
    for (const name of features.map((it) => featureName(it, game.name))) {
      cellsOf.set(name, [...(cellsOf.get(name) ?? []), cell]);
    }
  }
  return [
    t("The board is {columns} across and {rows} up.", { columns, rows }),
    ...Object.entries(game.places).map(([player, place]) => describeRobot(game, player, place)),
    ...[...cellsOf].map(([name, cells]) => `${name}: ${cells.join(", ")}.`),
  ].join(" ");
}

/** Starts with the cell's name: "C4", or "C4: Flower, Ada". */
export function describeCell(game, cell) {
  const things = (game.features[cell] ?? []).map((it) => featureName(it, game.name));
  const players = Object.keys(game.places).filter(
    (it) => parsePlace(game.places[it]).cell === cell,
  );
  const all = [...things, ...players];
  return all.length ? `${cell}: ${all.join(", ")}` : cell;
}

function describeRobot(game, player, place) {
  const { cell, facing } = parsePlace(place);
  const { hasFacing } = gameType(game.name).drawing;
  if (!hasFacing(game)) return t("{player} is on {cell}.", { player, cell });
  return t("{player} is on {cell}, facing {way}.", { player, cell, way: facingName(facing) });
}
