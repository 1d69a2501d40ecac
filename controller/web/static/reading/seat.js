// What a seat's panel shows of its paper cards: the slots, and what is amiss.

import { h } from "../core/dom.js";
import { icon } from "../pieces/pieces.js";
import { isAbout, slotRows } from "./slots.js";
import { remarks } from "./words.js";

const PICTURES = { doubt: "help", bad: "warning", note: "hint" };

export const isReading = ({ cards, match }) => Boolean(cards) && match.phase === "programming";

export const panelOf = (scene, player) =>
  isReading(scene) ? scene.cards.panels.find((it) => it.player === player) : null;

export const isByHand = ({ status }) => status === "hand" || status === "ready";

let lastShown = null;

/** Of a crowd's panels, the one to lay out: being shown, in need of help, or the last one shown. */
export function panelInFront(scene) {
  const withStatus = (...some) => scene.cards.panels.find((it) => some.includes(it.status));
  const moving = withStatus("moving");
  lastShown = moving?.player ?? lastShown;
  const last = panelOf(scene, lastShown);
  return moving ?? withStatus("question", "fault") ?? (last?.status === "unseen" ? null : last);
}

/** It changes when the panels need more room or less. */
export const bulk = (scene) =>
  isReading(scene) && scene.cards.panels.map((it) => `${it.slots.length} ${remarks(it).length}`);

/**
 * `desk` is the facilitator's: `asked` (the question whose answers are offered, with its `player`),
 * `ask(player, slot)` and `byHand(player)`.
 */
export function paperCards({ game, cards }, panel, desk) {
  const { player, slots, questions } = panel;
  const asked = desk?.asked?.player === player ? desk.asked : undefined;
  const mayAsk = desk?.asked && panel.status === "question";
  const ask = (slot) => questions.some((it) => isAbout(it, slot)) && desk.ask(player, slot);
  const remark = ({ tone, words }) =>
    h("p.remark", { class: tone }, icon(PICTURES[tone]), h("span", words));
  return [
    slots.length > 0 &&
      slotRows(game, slots, { ask: mayAsk && ask, asked, secret: cards.secret }),
    h("div.remarks", { "aria-live": "polite" }, remarks(panel, asked).map(remark)),
  ];
}
