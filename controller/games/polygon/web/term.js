// The term's lessons that end in a game of Polygon.

import { t } from "/static/core/language.js";

export const lessons = () => [
  {
    number: 5,
    title: t("Plan a delivery"),
    stages: ["collect", "energy"],
    level: 2,
    aim: t("Children split a job into parts, and plan with a battery that runs down."),
    words: t("plan, collect, unload, energy, charger"),
    opening: t("Put three things round the room. A child must bring them all to the bin in as few steps as possible. Let the class choose the order, and count."),
    atTheGame: t("The teams take waste to its bins. Ask each team for its plan for the next two rounds, and when it will recharge."),
    question: t("When is a longer way the better one?"),
  },
  {
    number: 6,
    title: t("Make your own blocks"),
    stages: ["functions", "events"],
    level: 3,
    aim: t("Children give a name to commands that repeat, and let a robot react when something happens."),
    words: t("pattern, function, call, event, reaction"),
    opening: t("Teach three moves, and name them Alpha. Call 'Alpha, jump, Alpha'. Then add a rule: whenever you ring a bell, everybody turns round first."),
    atTheGame: t("The teams build functions and an event, and may change them between rounds. Ask which function they use most."),
    question: t("What is the difference between calling a function and waiting for an event?"),
  },
];
