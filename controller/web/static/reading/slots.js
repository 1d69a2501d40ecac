// A paper panel's slots, as the camera has read them.

import { h } from "../core/dom.js";
import { t } from "../core/language.js";
import {
  blockBack,
  blockFace,
  blockName,
  icon,
  numberFace,
  sensorFace,
  sensorName,
} from "../pieces/pieces.js";

export function cardFace(gameName, part, card) {
  if (part === "number") return numberFace(card);
  return part === "event" ? sensorFace(card) : blockFace(gameName, card);
}

export function cardName(gameName, part, card) {
  if (part === "number") return card;
  return part === "event" ? sensorName(card) : blockName(gameName, card);
}

export const isAbout = (question, slot) =>
  question?.part === slot.part && question.number === slot.number;

/** With `ask`, a slot in doubt is a button. It is pressed if the question `asked` is about it. */
export function slotRows(gameName, slots, { ask, asked, secret }) {
  const draw = (slot) => drawSlot(gameName, secret ? slot : orGap(slot), ask, asked);
  const of = (...parts) => slots.filter(({ part }) => parts.includes(part));
  const line = (sign, rest) =>
    rest.some(isUsed) && h("span.seat-function", sign, icon("right"), rest.map(draw));
  const sign = (name) => draw({ part: "main", status: "card", card: name });
  const event = of("event", "reaction");
  const lines = [
    line(sign("alpha"), of("alpha")),
    line(sign("beta"), of("beta")),
    event.some(isUsed) &&
      h("span.seat-function", of("event").map(draw), icon("right"), of("reaction").map(draw)),
  ];
  return [
    h("div.seat-cards.slots", of("main").map(draw), arrows(of("arrow", "number")).map(draw)),
    lines.some(Boolean) && h("div.seat-functions.slots", lines),
  ];
}

/** In the open, a slot at fault that names no card is one that should have a card. */
const orGap = (slot) => (slot.status === "fault" && !slot.card ? { ...slot, gap: true } : slot);

const isUsed = ({ status }) => status !== "empty";

/** Easy Coding's sheets are long, so they end at the last card, and have no empty numbers. */
function arrows(slots) {
  const laid = slots.slice(0, Math.max(slots.findLastIndex(isUsed) + 1, 1));
  return laid.filter((slot) => slot.part === "arrow" || isUsed(slot));
}

function drawSlot(gameName, slot, ask, asked) {
  const { part, number, card, status, gap } = slot;
  const props = { class: `is-${status} of-${part}`, "aria-label": slotWords(gameName, slot) };
  if (status === "doubt" && ask) {
    const onclick = () => ask(slot);
    const pressed = isAbout(asked, slot);
    return h("button.seat-block.slot", { ...props, onclick, "aria-pressed": pressed }, h("b", "?"));
  }
  const blank = { doubt: "?", empty: part === "main" ? number : " " }[gap ? "empty" : status];
  return h(
    "span.seat-block.slot",
    { ...props, role: "img" },
    blank ? h("b", blank) : card ? cardFace(gameName, part, card) : blockBack(),
    status === "fault" && h("span.seat-block-cross", icon("close")),
  );
}

function slotWords(gameName, { part, number, card, status, gap }) {
  if (status === "empty" || gap) return t("Slot {number} is empty", { number });
  if (status === "doubt") return t("Slot {number}: which card?", { number });
  const name = card ? cardName(gameName, part, card) : t("1 card face down");
  if (status === "fault") return t("{card}: this breaks a rule", { card: name });
  return status === "ignored" ? t("{card}: this will not run", { card: name }) : name;
}
