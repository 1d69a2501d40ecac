// Easy Coding's rules, for children who are read to.

import { h } from "../core/dom.js";
import { t } from "../core/language.js";
import { row } from "./kit.js";

export function easyCoding(level, { board, cards, named, thing, prizes }) {
  const meadow = { A1: "start", C2: "animal piglet" };
  const sides = { B3: "band blue", C2: "band red", B1: "band yellow", A2: "band green" };
  return [
    [
      t("Find the baby animal"),
      t("A baby animal is lost! Lay arrows that take the robot from the flag to the animal."),
      board("3x2", meadow, { walk: "A1 north, B1 east, C1 east, C2 north" }),
      cards("right", "right", "up"),
    ],
    [
      t("Follow the colours"),
      t("Each arrow is one step towards the side with the same colour and the same sign."),
      board("3x3", sides, { robots: ["B2 north"] }),
      named("up", "right", "down", "left"),
    ],
    [
      t("Mind the way"),
      t("Step on every stepping stone. Keep out of the bushes, and stay on the board."),
      board(
        "4x2",
        { A1: "start", B1: "obstacle", B2: "via", D1: "animal lamb" },
        { walk: "A1 north, A2 north, B2 east, C2 east, C1 south, D1 east" },
      ),
      cards("up", "right", "right", "down", "right"),
    ],
    level === "challenge" && [
      t("Use numbers"),
      t("A number repeats its arrow, so you need fewer cards. The number counts as a card too."),
      board(
        "5x1",
        { A1: "start", E1: "animal kitten" },
        { walk: "A1 north, B1 east, C1 east, D1 east, E1 east" },
      ),
      row(cards("right", "right", "right", "right"), h("b", "="), cards("right 4")),
    ],
    [
      t("Win rosettes"),
      t(
        "Whoever gets there with the fewest cards earns a rosette. Fill your row of rosettes to win.",
      ),
      row(["duckling", "calf", "puppy", "owlet"].map((it) => thing("animal", it))),
      prizes(4),
    ],
  ];
}
