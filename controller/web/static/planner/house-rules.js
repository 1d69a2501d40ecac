// Every house rule, in plain words. The defaults are the server's.

import { h } from "../core/dom.js";
import { t } from "../core/language.js";
import { blockFace, blockName, icon } from "../pieces/pieces.js";
import { lessonFor } from "./catalogue.js";
import { menu, numbers, problem, textButton, tick } from "./fields.js";
import { needsFreeCards } from "./plan.js";

const NONE = "none";
const EVERY_PLATFORM = 999; // A target above their number means all of them.
const FIRST_LEVEL = { laser: 2, alpha: 3, beta: 3, shared_stock: 3, edge_is_obstacle: 3 };

const counts = (from, to) => numbers(from, to).map((it) => [it, String(it)]);

/** By its key: the `words`, and `options` or `each` (the options for each card) unless a tick. */
function wording({ game, level }) {
  const limits = (values) => [[NONE, t("No limit")], ...values.map((it) => [it, String(it)])];
  const targets = {
    polygon: { words: t("Points to win"), options: counts(1, 20) },
    "easy-coding": { words: t("Rosettes to win"), options: counts(1, 20) },
    "program-people": {
      words: t("Tokens to win"),
      options: [...counts(1, 8), [EVERY_PLATFORM, t("One on every platform")]],
      unset: EVERY_PLATFORM,
    },
  };
  return {
    target: targets[game],
    max_rounds: { words: t("Rounds at most"), options: limits(numbers(1, 30)) },
    minutes: { words: t("Minutes until the last round"), options: limits(numbers(1, 90)) },
    rotate_start: { words: t("A different player goes first in each round") },
    shared_stock: { words: t("Blocks in functions and events come out of the player's stock") },
    edge_is_obstacle: { words: t("For events, the edge of the board counts as an obstacle") },
    stock: { words: t("Blocks that each player has"), each: counts(0, 12) },
    count_numbers: { words: t("A number counts as a card too") },
    needs_best: { words: t("Only the fewest cards possible earn a rosette") },
    pass_through: {
      words: t("Stepping stones to visit on the way"),
      options: counts(0, level === "basic" ? 1 : 4),
    },
    placed_by_players: { words: t("The children place the animal and the start") },
    programming_minutes: { words: t("Minutes to lay the cards"), options: limits(numbers(1, 10)) },
    deck: { words: t("Cards in the deck"), each: counts(0, 40) },
    free_cards: { words: t("No hands are dealt on screen, so teams may lay any cards") },
    partial_moves: { words: t("A blocked robot goes as far as it can") },
    blind_throws: { words: t("The cube may be thrown with no robot ahead") },
    throw_range: { words: t("Tiles that a pretend cube flies"), options: counts(1, 15) },
  };
}

export function houseRules(plan, change, refusal) {
  const [usual, words] = [lessonFor(plan).rules, wording(plan)];
  const applies = (key) => !(plan.level < FIRST_LEVEL[key]);
  const row = (key) => {
    const rule = words[key];
    const value = plan.rules[key] ?? usual[key] ?? rule.unset ?? NONE;
    const set = (to) => change({ rules: { ...plan.rules, [key]: to } });
    if (rule.each) {
      const cards = Object.keys(usual[key]).filter(applies);
      return cardCounts(plan.game, rule, cards, { ...usual[key], ...value }, set);
    }
    if (rule.options) return h("label.rule", rule.words, menu(rule.options, value, set));
    if (key !== "free_cards" || !needsFreeCards(plan)) return tick(rule.words, value, set);
    return [
      tick(rule.words, true, set, { disabled: true }),
      h("p.note", t("With paper cards this is always so: deal them yourself.")),
    ];
  };
  const isLong = (key) => Number("each" in words[key]);
  const keys = Object.keys(usual)
    .filter(applies)
    .sort((a, b) => isLong(a) - isLong(b));
  const changed = Object.keys(plan.rules).length > 0;
  const reset = (event) => {
    event.target.closest("details").querySelector("summary").focus();
    change({ rules: {} });
  };
  return [
    h(
      "details.group",
      { key: plan.game },
      h("summary", icon("settings"), changed ? t("More rules (changed)") : t("More rules")),
      h(
        "div.rules",
        keys.map(row),
        changed && textButton("undo", t("Back to the usual rules"), reset),
      ),
    ),
    problem(refusal),
  ];
}

function cardCounts(game, rule, cards, values, set) {
  const count = (card) =>
    h(
      "label",
      // The three unload blocks share one pile.
      h("span.picture", blockFace(game, card === "unload" ? "unload a" : card)),
      h("small", blockName(game, card)),
      menu(rule.each, values[card], (to) => set({ ...values, [card]: to })),
    );
  return h("fieldset.counts", h("legend", rule.words), cards.map(count));
}
