// The rules of each game and level: a picture and a sentence or two a page.

import { t } from "../core/language.js";
import { easyCoding } from "./easy-coding.js";
import { kitFor } from "./kit.js";
import { polygon } from "./polygon.js";
import { programPeople } from "./program-people.js";

/** A game writes each page as [title, words, ...picture], or false if the level lacks it. */
export function pagesOf(gameName, level) {
  const write = { polygon, "easy-coding": easyCoding, "program-people": programPeople }[gameName];
  return write(level, kitFor(gameName, level))
    .filter(Boolean)
    .map(([title, words, ...picture]) => ({ title, words, picture }));
}

export function creditOf(gameName) {
  return {
    polygon: t("Polygon is our name for the coding game of base1's Makerkoffer."),
    "easy-coding": t("Easy Coding is Headu's game."),
    "program-people": t(
      "Program People is Brian Mayer's game, made for the Genesee Valley School Library System, which shares its rules under CC BY-NC 2.0.",
    ),
  }[gameName];
}
