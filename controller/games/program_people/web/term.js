// The term's lessons that end in a game of Program People.

import { t } from "/static/core/language.js";

export const lessons = () => [
  {
    number: 3,
    title: t("Left and right"),
    stages: ["turns"],
    level: null,
    aim: t("Children give commands from the robot's point of view, and tell a turn from a step."),
    words: t("forward, backward, quarter turn, left, right"),
    opening: t("Everybody stands up. Call turns and steps. Then face the class, and ask why your left is on their right."),
    atTheGame: t("Each team lays five cards, and its robot follows them. A child who is unsure may stand as the robot stands."),
    question: t("The robot looks at you, and must go to your left. Which way must it turn?"),
  },
  {
    number: 4,
    title: t("Find the bug"),
    stages: ["mend", "predict"],
    level: null,
    aim: t("Children predict what a programme will do, find the first card that goes wrong, and mend it."),
    words: t("predict, test, bug, mend"),
    opening: t("Write five commands on the board, one of them wrong. Let the class point to where they will lead, and then let a child walk them."),
    atTheGame: t("Before each round, every team points to the tile where its robot will stop. Afterwards, ask what made the difference."),
    question: t("How do you find a mistake without starting all over again?"),
  },
];
