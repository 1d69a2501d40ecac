// A paper panel's slots, as the camera has read them.

import { h } from "../core/dom.js";
import { gameType } from "../core/games.js";
import { t } from "../core/language.js";
import { blockBack, blockFace, blockName, icon } from "../pieces/pieces.js";

export const isAbout = (question, slot) =>
  question?.part === slot.part && question.number === slot.number;

/** With `ask`, a slot in doubt is a button. It is pressed if the question `asked` is about it. */
export function slotRows(game, slots, { ask, asked, secret }) {
  const draw = (slot) => drawSlot(game, secret ? slot : orGap(slot), ask, asked);
  return gameType(game.name).play.paperRows(slots, draw) ?? slotRow(slots.map(draw));
}

export const slotRow = (drawn) => h("div.seat-cards.slots", drawn);

/** In the open, a slot at fault that names no card is one that should have a card. */
const orGap = (slot) => (slot.status === "fault" && !slot.card ? { ...slot, gap: true } : slot);

export const isUsed = ({ status }) => status !== "empty";

function drawSlot(game, slot, ask, asked) {
  const { part, number, card, status, gap } = slot;
  const props = { class: `is-${status} of-${part}`, "aria-label": slotWords(game, slot) };
  if (status === "doubt" && ask) {
    const onclick = () => ask(slot);
    const pressed = isAbout(asked, slot);
    return h("button.seat-block.slot", { ...props, onclick, "aria-pressed": pressed }, h("b", "?"));
  }
  const blank = { doubt: "?", empty: part === "main" ? number : " " }[gap ? "empty" : status];
  return h(
    "span.seat-block.slot",
    { ...props, role: "img" },
    blank ? h("b", blank) : card ? blockFace(game, card) : blockBack(),
    status === "fault" && h("span.seat-block-cross", icon("close")),
  );
}

function slotWords(game, { number, card, status, gap }) {
  if (status === "empty" || gap) return t("Slot {number} is empty", { number });
  if (status === "doubt") return t("Slot {number}: which card?", { number });
  const name = card ? blockName(game, card) : t("1 card face down");
  if (status === "fault") return t("{card}: this breaks a rule", { card: name });
  return status === "ignored" ? t("{card}: this will not run", { card: name }) : name;
}
