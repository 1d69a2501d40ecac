// Every house rule, in plain words. The defaults are the server's.

import { h } from "../core/dom.js";
import { formOf } from "../core/games.js";
import { t } from "../core/language.js";
import { blockFace, blockName, icon } from "../pieces/pieces.js";
import { lessonFor } from "./catalogue.js";
import { NONE, counts, limits, menu, problem, textButton, tick } from "./fields.js";

/**
 * By its key, a rule's `words`. It is a tick, unless it has `options`, or `each`: the options for
 * each card, or for those that pass `hasCard`. It may have the value that stands for `unset`, and
 * words on `whyForced`. A rule with no wording is not shown.
 */
const wording = (plan) => ({
  target: { words: t("Points to win"), options: counts(1, 20) },
  max_rounds: { words: t("Rounds at most"), options: limits(1, 30) },
  minutes: { words: t("Minutes until the last round"), options: limits(1, 90) },
  ...formOf(plan).houseRules(plan),
});

export function houseRules(plan, change, refusal) {
  const usual = { ...lessonFor(plan).rules, ...formOf(plan).usualRules };
  const words = wording(plan);
  const forced = formOf(plan).forcedRules(plan.entry);
  const row = (key) => {
    const rule = words[key];
    const value = plan.rules[key] ?? usual[key] ?? rule.unset ?? NONE;
    const set = (to) => change({ rules: { ...plan.rules, [key]: to } });
    if (rule.each) {
      const cards = Object.keys(usual[key]).filter(rule.hasCard ?? Boolean);
      return cardCounts(plan.game, rule, cards, { ...usual[key], ...value }, set);
    }
    if (rule.options) return h("label.rule", rule.words, menu(rule.options, value, set));
    if (!(key in forced)) return tick(rule.words, value, set);
    return [tick(rule.words, forced[key], set, { disabled: true }), h("p.note", rule.whyForced)];
  };
  const isLong = (key) => Number("each" in words[key]);
  const keys = Object.keys(usual)
    .filter((key) => words[key])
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
      h("span.picture", blockFace({ name: game }, card)),
      h("small", blockName({ name: game }, card)),
      menu(rule.each, values[card], (to) => set({ ...values, [card]: to })),
    );
  return h("fieldset.counts", h("legend", rule.words), cards.map(count));
}
