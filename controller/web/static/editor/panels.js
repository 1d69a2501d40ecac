// The parts of the editor that only show something.

import { h } from "../core/dom.js";
import { t } from "../core/language.js";
import { state } from "../core/link.js";
import { speak } from "../core/voice.js";
import "../pieces/board.js";
import { bays, energyBar, featureName, featurePicture, icon } from "../pieces/pieces.js";
import { isEasy, paletteCard } from "./cards.js";

const ONE_ROW = 6; // As many cards as a finger can tell apart across a phone.

export const lostAnimal = () => ({ kind: "animal", detail: state.game.animal });

/** In Easy Coding everyone starts on the same cell, each alone on the board. */
export function smallBoard(path) {
  const { game, seats, you } = state;
  const places = game.mission ? { [you.player]: `${game.mission.start} north` } : game.places;
  const data = { game: { ...game, places }, seats, active: you.player, path };
  return h("div.view", h("fb-board", { ".data": data }));
}

/** Polygon's bays and battery, and what the programme that is being written would cost. */
export function gauges() {
  const { game, match, you } = state;
  const writing = match.phase === "programming";
  if (writing && you.numbers?.length) {
    return h("p.gauges.cost", t("Cards laid: {count}", { count: you.cost }));
  }
  const { energy, bays: load } = game.players[you.player];
  const change = writing ? you.energy?.change : 0;
  const battery = () =>
    h("p.battery", energyBar(energy, change), writing && h("small", energyCost(change)));
  return load && h("div.gauges", bays(load), energy !== null && battery());
}

function energyCost(change) {
  if (change < 0) return t("Uses {count} energy", { count: -change });
  return change > 0 ? t("Gains {count} energy", { count: change }) : t("Uses no energy");
}

/** `how` is as for `paletteCard`. Easy Coding's arrows lie round the animal that they look for. */
export function palette(how) {
  const { palette, numbers } = state.you;
  const cards = palette.map((it) => paletteCard(it, how));
  const group = { role: "group", "aria-label": t("Cards") };
  const across = cards.length > ONE_ROW ? Math.ceil(cards.length / 2) : cards.length;
  if (!isEasy()) return h("div.palette", { ...group, style: { "--across": across } }, cards);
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
      h(
        "button",
        { title: label, "aria-label": label, onclick: () => speak(text, { asked: true }) },
        icon("sound"),
      ),
    h("p", { role: "status" }, text),
  );
}
