// The term's lessons that end in a game of Easy Coding.

import { t } from "/static/core/language.js";

export const lessons = () => [
  {
    number: 1,
    title: t("Step by step"),
    stages: ["arrows"],
    level: "basic",
    aim: t("Children put commands in order to reach a goal, and see that a robot does exactly what it is told."),
    words: t("command, programme, order, start, goal"),
    opening: t("Be a robot yourself. The class tells you how to get to the door, one step at a time. Do exactly what they say, even when it is wrong."),
    atTheGame: t("The teams lay arrows to the lost animal. Before the robot runs, ask who expects it to arrive."),
    question: t("Does it matter in which order the cards lie? When does it?"),
  },
  {
    number: 2,
    title: t("Say it shorter"),
    stages: ["numbers"],
    level: "challenge",
    aim: t("Children use a number to repeat a command, and compare programmes by their length."),
    words: t("repeat, number, shorter, count"),
    opening: t("Say 'clap, clap, clap, clap, clap', and let the class do it. Ask for a quicker way to say the same. Try it with jumps and steps."),
    atTheGame: t("The team with the fewest cards earns the rosette. Let them count their cards aloud."),
    question: t("Is the shortest way always the one with the fewest cards?"),
  },
];
