// Stars, stages and children's pictures, for the tablets, the laptop and the projector.

import { h } from "../core/dom.js";
import { say, t } from "../core/language.js";
import { state } from "../core/link.js";
import { nameTag } from "../pieces/pieces.js";
import { emblem, picture, seatStyle, sprite } from "../pieces/sprites.js";

/** The player of every mission. */
export const ROBO = "Robo";
const MOST_STARS = 3;

export const stageNamed = (name) => state.ladder.find((it) => it.stage === name);
export const stageOf = (mission) => state.ladder.find((it) => it.missions.includes(mission));
export const numberOf = (mission) => stageOf(mission).missions.indexOf(mission) + 1;
export const stagePicture = (stage) => picture("piece.stage-picture", {}, sprite(stage.sprite));

export const missionTitle = (mission) =>
  t("{stage} {number}", { stage: say(stageOf(mission).title), number: numberOf(mission) });

export function stars(count) {
  const star = (_, index) =>
    picture("star", { class: index < count && "earned" }, sprite("things#star"));
  const label = t("{count} of 3 stars", { count });
  return h("span.stars", { role: "img", "aria-label": label }, Array.from(Array(MOST_STARS), star));
}

/** What a child who cannot read finds their name by. */
export const childPicture = (child) =>
  picture("child-picture", { style: seatStyle(child) }, [
    h("circle", { cx: 50, cy: 50, r: 46 }),
    emblem(child, { size: 70 }),
  ]);

export const childTags = (children) => children.map((it) => nameTag({ ...it, player: it.name }));

/** Robo, in the colour of the first of these children. */
export const seatsOf = ([{ colour, emblem: number }]) => [{ player: ROBO, colour, emblem: number }];

function missWords(words, { line, board, works_elsewhere: worksElsewhere }) {
  const why = line ? t("Line {line}: {words}", { line, words }) : words;
  return worksElsewhere ? t("It does not work on board {number} yet. {why}", { number: board + 1, why }) : why;
}

/** What there is to say of a run that is over. */
export function verdictWords({ stars: earned, say: phrase, cost, best, code }) {
  if (!earned) return missWords(say(phrase), code ?? {});
  if (cost <= best) return t("Well done!");
  if (code) return t("You did it with {cost} calls. Can you do it with {best}?", { cost, best });
  return t("You did it with {cost} cards. Can you do it with {best}?", { cost, best });
}
