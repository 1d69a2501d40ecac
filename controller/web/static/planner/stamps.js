// What can be stamped on each game's board, and what is wrong with a board, in the editor's words.

import { listed, t } from "../core/language.js";
import { WASTE } from "../pieces/names.js";
import { featureName, featurePicture, icon, robot } from "../pieces/pieces.js";
import { beside, reach, thingsOn } from "./boards.js";
import { featureOf, standIn } from "./sketch.js";

const MOST_NAMED_CELLS = 6;

const stamp = (kind, detail = null) => ({ kind, detail });

function stampsFor({ game, level }, dealt) {
  if (game === "easy-coding") return [stamp("obstacle")];
  if (game === "program-people") return [stamp("obstacle"), stamp("platform")];
  if (level === 1) return [stamp("obstacle"), stamp("item", "flower"), stamp("start")];
  return [
    stamp("obstacle"),
    stamp("charger"),
    stamp("start"),
    ...WASTE.map((waste) => stamp("bin", waste)),
    ...(dealt ? [stamp("spot")] : WASTE.map((waste) => stamp("item", waste))),
  ];
}

/** Options for `tiles`, each with its `stamp`. `dealt` is whether the waste is shuffled. */
export function palette(plan, dealt) {
  const faces = {
    start: [t("Robot's start"), robot(standIn("", 0))],
    eraser: [t("Eraser"), icon("close")],
  };
  return [...stampsFor(plan, dealt), stamp("eraser")].map((it) => {
    const feature = featureOf(plan.game, it);
    const usual = [featureName(feature, plan.game), featurePicture(feature, [], plan.game)];
    const [title, picture] = faces[it.kind] ?? usual;
    return { value: `${it.kind} ${it.detail}`, title, picture, stamp: it };
  });
}

/** Why the board cannot be played, where we can say it better than the words meant for files. */
export function flawOf({ game, level }, board) {
  if (game === "program-people" && board.platforms.length === 0) {
    return t("Put at least one platform on the floor.");
  }
  if (game !== "polygon") return null;
  const things = thingsOn(board);
  const has = (kind) => things.some((it) => it.kind === kind);
  if (!has("start")) return t("Put a start for each robot on the board.");
  if (level === 1) return has("item") ? null : t("Put some flowers on the board.");
  if (!has("item") && !has("spot")) return t("Put some waste on the board.");
  if (!has("bin")) return t("Put a bin on the board.");
  const bins = Object.values(board.bins);
  const stray = things.find((it) => it.kind === "item" && !bins.includes(it.detail));
  return stray ? t("The waste on {cell} needs a bin of its kind.", { cell: stray.cell }) : null;
}

/** What the rules allow but would spoil the game: `{words, cells}`, or null. */
export function doubtOf(plan, board, startCells) {
  const reached = reach(board, startCells[0]);
  const isReached = ({ cell, kind }) =>
    kind === "platform" ? beside(cell).some((it) => reached.has(it)) : reached.has(cell);
  const starts = startCells.map((cell) => ({ cell }));
  const wanted = [...thingsOn(board).filter((it) => it.kind !== "obstacle"), ...starts];
  const cells = [...new Set(wanted.filter((it) => !isReached(it)).map((it) => it.cell))];
  if (cells.length > 0) {
    const values = { cell: startCells[0], cells: listed(cells.slice(0, MOST_NAMED_CELLS)) };
    return { words: t("A robot on {cell} has no way to {cells}.", values), cells };
  }
  if (plan.game === "polygon" && startCells.length < plan.players.length) {
    const players = plan.players.length;
    return { words: t("There are too few starts for {players} players.", { players }), cells };
  }
  return null;
}
