// Easy Coding's rules, for children who are read to.

import { h } from "/static/core/dom.js";
import { t } from "/static/core/language.js";
import { goalWords } from "/static/rules/ending.js";
import { row } from "/static/rules/kit.js";
import { hasTurns } from "./game.js";

export const credit = () => t("Easy Coding is Headu's game.");

export function pages(game, { board, cards, named, thing, prizes }) {
  const { level, rules, mission } = game;
  const hasStones = rules.pass_through > 0 || rules.placed_by_players || mission?.via.length > 0;
  const turns = hasTurns(game);
  const ahead = turns ? "forward" : "right";
  const meadow = { A1: "start", C2: "animal piglet" };
  const sides = { B3: "band blue", C2: "band red", B1: "band yellow", A2: "band green" };
  return [
    [
      t("Find the baby animal"),
      [
        t("A baby animal is lost! Lay arrows that take the robot from the flag to the animal."),
        rules.placed_by_players && t("Take turns to put the animal and the flag on the board."),
      ],
      board("3x2", meadow, { walk: "A1 east, B1 east, C1 east, C1 north, C2 north" }),
      turns ? cards("forward", "forward", "left", "forward") : cards("right", "right", "up"),
    ],
    turns && [
      t("Drive and turn"),
      t("A move goes one cell. A turn stays on the same cell."),
      board("3x3", {}, { walk: "B2 north, B2 east, C2 east" }),
      named("forward", "backward", "left", "right"),
    ],
    !turns && [
      t("Follow the colours"),
      t("Each arrow is one step towards the side with the same colour and the same sign."),
      board("3x3", sides, { robots: ["B2 north"] }),
      named("up", "right", "down", "left"),
    ],
    [
      t("Mind the way"),
      [
        hasStones && t("Go over every stepping stone."),
        t("Keep out of the bushes, and stay on the board."),
      ],
      board(
        "4x2",
        { A1: "start", B1: "obstacle", D1: "animal lamb", ...(hasStones && { B2: "via" }) },
        { walk: "A1 north, A2 north, B2 east, C2 east, C1 south, D1 east" },
      ),
      turns
        ? cards("forward", "right", "forward", "forward", "right", "forward", "left", "forward")
        : cards("up", "right", "right", "down", "right"),
    ],
    level === "challenge" && [
      t("Use numbers"),
      [
        t("A number repeats its arrow, so you need fewer cards."),
        rules.count_numbers
          ? t("The number counts as a card too.")
          : t("Only the arrows count as cards."),
      ],
      board(
        "5x1",
        { A1: "start", E1: "animal kitten" },
        { walk: "A1 east, B1 east, C1 east, D1 east, E1 east" },
      ),
      row(cards(ahead, ahead, ahead, ahead), h("b", "="), cards(`${ahead} 4`)),
    ],
    [
      t("Win rosettes"),
      [
        rules.needs_best
          ? t("You earn a rosette only if it cannot be done with fewer cards.")
          : t("Whoever gets there with the fewest cards earns a rosette."),
        goalWords(game),
      ],
      row(["duckling", "calf", "puppy", "owlet"].map((it) => thing("animal", it))),
      prizes(),
    ],
  ];
}
