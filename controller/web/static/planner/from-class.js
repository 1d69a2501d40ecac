// What a planned game takes from the moment at which it starts: the class, and the time of day.
// Neither is part of the plan that is remembered, so no child's name stays in the browser.

import { gameType } from "../core/games.js";
import { state } from "../core/link.js";
import { lessonFor, offerFor } from "./catalogue.js";

const MINUTE_MS = 60_000;
const LONGEST_LESSON_MINUTES = 240;

export const presentChildren = () =>
  state.classroom?.name ? state.classroom.children.filter((it) => !it.absent) : [];

export const fitsEveryChild = (plan) =>
  presentChildren().length <= offerFor(plan).most_players &&
  presentChildren().length >= offerFor(plan).fewest_players;

/** "teams", "each" (a seat for every child) or "none". */
export function useOfClass(plan) {
  if (presentChildren().length === 0) return "none";
  return plan.fromClass === "each" && !fitsEveryChild(plan) ? "teams" : (plan.fromClass ?? "none");
}

/** The class dealt out like cards. In each team, whoever has had the fewest turns goes first. */
export function teams(count) {
  const team = (_, index) =>
    presentChildren()
      .filter((_child, at) => at % count === index)
      .sort((a, b) => a.turns - b.turns)
      .map((it) => it.name);
  return Array.from(Array(count), team);
}

/** Null unless `finishAt` is still to come. */
export function minutesLeft({ finishAt }) {
  const minutes = (finishAt - Date.now()) / MINUTE_MS;
  return minutes > 0 && minutes <= LONGEST_LESSON_MINUTES ? minutes : null;
}

/** `game` is a game file, and `plan` has `game`, `fromClass` and `finishAt`. */
export function asOfNow(game, plan) {
  const players = playersNow(game, plan);
  return { ...game, players, rules: { ...longEnough(game, players), ...game.rules, ...clockNow(game, plan) } };
}

/** Where each round can bring a point, the usual target would end the game before all had a turn. */
function longEnough(game, players) {
  const rounds = Math.max(...players.map((it) => it.members?.length ?? 0));
  return gameType(game.game).oneAtATime && rounds > lessonFor(game).rules.target ? { target: rounds } : {};
}

function playersNow({ players }, plan) {
  const use = useOfClass(plan);
  if (use === "each") return presentChildren().map(({ name }) => ({ name }));
  if (use === "none") return players;
  const people = players.filter((it) => !it.computer);
  const members = teams(people.length);
  const isNeeded = (it, index) => it.computer || it.members.length > 0 || index < offerFor(plan).fewest_players;
  return players.map((it) => ({ ...it, members: members[people.indexOf(it)] ?? [] })).filter(isNeeded);
}

/** The clock stops short by as much as a preset's does, since the last round is still finished. */
function clockNow(game, plan) {
  const minutes = minutesLeft(plan);
  if (minutes === null || !game.preset) return {};
  const lastRoundMinutes = game.preset - lessonFor(game).rules.minutes;
  return { minutes: Math.max(1, Math.floor(minutes - lastRoundMinutes)) };
}
