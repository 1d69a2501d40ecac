// What the room sees and hears of a game of Polygon.

import { h } from "/static/core/dom.js";
import { t } from "/static/core/language.js";
import { icon, seatBlock } from "/static/pieces/pieces.js";
import { isUsed, slotRow } from "/static/reading/slots.js";
import { bays, energyBar, FUNCTIONS, hasFlowers, NAME } from "./game.js";

export function standing({ game }, player) {
  const own = game.players[player];
  return [own.energy != null && energyBar(own.energy), own.bays && bays(own.bays)];
}

const functionLine = (head, body) => h("span.seat-function", head, icon("right"), body);

export function equipment({ game, match }, player) {
  const { alpha, beta, event } = game.players[player];
  const inner = match.running?.player === player ? match.running.inner : null;
  const line = (of, head, blocks) =>
    functionLine(
      seatBlock({ name: NAME }, head),
      blocks.map((block, index) =>
        seatBlock({ name: NAME }, block, { lit: inner?.of === of && inner.slot === index + 1 }),
      ),
    );
  const lines = [
    alpha?.length > 0 && line("alpha", "alpha", alpha),
    beta?.length > 0 && line("beta", "beta", beta),
    event && line("event", event.when, event.do),
  ];
  return lines.some(Boolean) && h("div.seat-functions", lines);
}

export function paperRows(slots, draw) {
  const of = (...parts) => slots.filter(({ part }) => parts.includes(part));
  const sign = (name) => draw({ part: "main", status: "card", card: name });
  const lines = [
    ...FUNCTIONS.map((it) => of(it).some(isUsed) && functionLine(sign(it), of(it).map(draw))),
    of("event", "reaction").some(isUsed) &&
      functionLine(of("event").map(draw), of("reaction").map(draw)),
  ];
  const functions = lines.some(Boolean) && h("div.seat-functions.slots", lines);
  return [slotRow(of("main").map(draw)), functions];
}

export function prizeWords(count, game) {
  if (hasFlowers(game)) return count === 1 ? t("1 flower") : t("{count} flowers", { count });
  return count === 1 ? t("1 coin") : t("{count} coins", { count });
}
