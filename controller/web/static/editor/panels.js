// The parts of the editor that only show something.

import { h } from "../core/dom.js";
import { t } from "../core/language.js";
import { state } from "../core/link.js";
import { speak } from "../core/voice.js";
import "../pieces/board.js";
import { bays, energyBar, featureName, featurePicture, icon } from "../pieces/pieces.js";
import { isEasy, paletteCard } from "./cards.js";

export const lostAnimal = () => ({ kind: "animal", detail: state.game.animal });

export function smallBoard(path) {
  const { game, seats, you } = state;
  const cell = isEasy() ? game.mission?.start : game.places[you.player]?.split(" ")[0];
  const places = isEasy() && cell ? { [you.player]: `${cell} north` } : game.places;
  const data = { game: { ...game, places }, seats, active: you.player, path };
  return h("div.view", h("fb-board", { ".data": { ...data, marks: cell ? [cell] : [] } }));
}

/** Polygon's bays, and the battery with what the programme does to it. */
export function gauges() {
  const { energy, player } = state.you;
  const load = state.game.players[player].bays;
  if (!load) return null;
  const cost = () => {
    if (energy.change < 0) return t("Uses {count} energy", { count: -energy.change });
    if (energy.change > 0) return t("Gains {count} energy", { count: energy.change });
    return t("Uses no energy");
  };
  return h(
    "div.gauges",
    bays(load),
    energy && h("p.battery", energyBar(energy.now, energy.change), h("small", cost())),
  );
}

/** `how` is as for `paletteCard`. Easy Coding's arrows lie round the animal that they look for. */
export function palette(how) {
  const { palette, numbers } = state.you;
  const cards = palette.map((it) => paletteCard(it, how));
  const group = { role: "group", "aria-label": t("Cards") };
  if (!isEasy()) return h("div.palette", group, cards);
  const animal = { role: "img", "aria-label": featureName(lostAnimal()) };
  const number = (it) => paletteCard({ block: String(it) }, how);
  return h(
    "div.palette.arrows",
    group,
    h("div.compass", cards, h("span.animal", animal, featurePicture(lostAnimal(), state.seats))),
    numbers?.length > 0 && h("div.numbers", numbers.map(number)),
  );
}

export function speech({ text, tone }, aloud) {
  const label = t("Say it again");
  return h(
    "div.speech",
    { class: tone },
    aloud &&
      h("button", { title: label, "aria-label": label, onclick: () => speak(text) }, icon("sound")),
    h("p", { role: "status" }, text),
  );
}
