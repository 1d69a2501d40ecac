// Program People in the new-game form and the board editor.

import { cellsOf } from "/static/core/grid.js";
import { t } from "/static/core/language.js";
import { counts, limits } from "/static/planner/fields.js";

const FLOOR_SIZES = ["6x6", "8x8", "10x10", "12x12", "15x15"];
const EVERY_PLATFORM = 999; // A target above their number means all of them.
const USUAL_PLATFORMS = 4; // On a floor that lists none of its own.

// The floor and target of the shortest lesson.
const SMALL_FLOOR = "6x6";
const TOKENS_TO_WIN = 2;

export const hasTeams = true;
/** Teams hold their cards up to the laptop, and nobody types 25 of them in a round. */
export const usualEntry = "camera";
export const choosesStarts = true;
export const solid = ["obstacle", "platform"];
export const boardKeys = { obstacle: ["obstacles", "list"], platform: ["platforms", "list"] };

/** A floor keeps its lists even when they are empty, or chance would fill them. */
export const blankBoard = { obstacles: [], platforms: [] };

export const houseRules = () => ({
  target: {
    words: t("Tokens to win"),
    options: [...counts(1, 8), [EVERY_PLATFORM, t("One on every platform")]],
    unset: EVERY_PLATFORM,
  },
  programming_minutes: { words: t("Minutes to lay the cards"), options: limits(1, 10) },
  deck: { words: t("Cards in the deck"), each: counts(0, 40) },
  free_cards: {
    words: t("No hands are dealt on screen, so teams may lay any cards"),
    whyForced: t("With paper cards this is always so: deal them yourself."),
  },
  partial_moves: { words: t("A blocked robot goes as far as it can") },
  blind_throws: { words: t("The cube may be thrown with no robot ahead") },
  throw_range: { words: t("Tiles that a pretend cube flies"), options: counts(1, 15) },
});

/** Paper cards are dealt from a real deck, so the game cannot know the hands. */
export const forcedRules = (entry) =>
  ["paper", "camera"].includes(entry) ? { free_cards: true } : {};

export function rulesInForce(rules, board) {
  const platforms = board.platforms?.length ?? USUAL_PLATFORMS;
  return { ...rules, target: Math.min(rules.target ?? platforms, platforms) };
}

export const seededBoards = (usualSize) =>
  [...new Set([...FLOOR_SIZES, usualSize])].map((size) => ({ size, title: t("Surprise floor") }));

/** A floor that was drawn stays as it is. One that the table brought is laid out anew. */
export function shuffled(plan, board) {
  if (!board.platforms) return {};
  return plan.board.starts ? { board: { keys: { size: board.size } } } : null;
}

export function pinnedBoard({ size, features }) {
  const having = (kind) =>
    cellsOf(size).filter((cell) => features[cell]?.some((it) => it.kind === kind));
  return { size, obstacles: having("obstacle"), platforms: having("platform") };
}

export const boardToEdit = (board, _plan, game) =>
  game ? pinnedBoard(game) : { ...blankBoard, ...board };

export const stamps = () => [{ kind: "obstacle" }, { kind: "platform" }];

export const flaw = (board) =>
  board.platforms.length === 0 ? t("Put at least one platform on the floor.") : null;

export const quickPlan = (plan) => ({
  ...plan,
  board: { keys: { size: SMALL_FLOOR } },
  rules: { target: TOKENS_TO_WIN, programming_minutes: "none" },
});
