// A plan is what the form holds: only what was chosen, so that the rest follows level and lesson.
//
//   board    null for the lesson's own, or {keys} with `builtIn` or `saved` if it has a name, and
//            with the seats' `starts` if it is a table's
//   adopted  the table's board as the plan last took it over, so that a later choice is kept
//   players  each {number, name, computer, start, robot, members}; an empty name is filled in
//   asOne    the class plays as one, and `players` wait for another day
//   fromClass, finishAt  see from-class.js
//   rules    those that were changed
//   tables   the choice for each default: one made without robots must not hide them another day

import { formOf, gameType } from "../core/games.js";
import { parseSize } from "../core/grid.js";
import { t } from "../core/language.js";
import { state } from "../core/link.js";
import { recall, remember } from "../core/remembered.js";
import { catalogue, lessonFor, offerFor } from "./catalogue.js";
import { asOfNow, presentChildren, useOfClass } from "./from-class.js";

const USUAL_LESSON_MINUTES = 30; // Of a lesson's 45, the rest go on explaining and tidying up.
const USUAL_TEAMS = 4; // For a whole class. With more, each would wait too long for its robot.

export const freshSeed = () => Math.floor(Math.random() * 1e9);

export function newPlayer(others, computer = null) {
  let number = 1;
  while (others.some((it) => it.number === number)) number++;
  return { number, name: "", computer, start: null, robot: null, members: "" };
}

/** The seats for a whole class: a robot for each team, where the table has robots of its own. */
export function teamsFor(plan) {
  const robots = gameType(plan.game).oneAtATime ? null : tableOf(plan).robots?.length;
  const { fewest_players: fewest, most_players: most } = offerFor(plan);
  const count = Math.max(fewest, Math.min(most, USUAL_TEAMS, robots || USUAL_TEAMS, presentChildren().length || USUAL_TEAMS));
  return Array.from(Array(count)).reduce((it) => [...it, newPlayer(it)], []);
}

export function usualPlan(game) {
  const first = newPlayer([]);
  const hasClass = presentChildren().length > 0;
  return {
    game,
    level: catalogue.games[game].levels[0],
    preset: USUAL_LESSON_MINUTES,
    board: null,
    seed: freshSeed(),
    players: hasClass ? teamsFor({ game, tables: {} }) : [first, newPlayer([first])],
    asOne: gameType(game).form.offersAsOne && !hasClass,
    fromClass: "teams",
    finishAt: null,
    rules: {},
    tables: {},
    entry: gameType(game).form.usualEntry,
  };
}

/** The last choices for this game on this device, unless this version has no use for them. */
export function recallPlan(game) {
  const plan = { ...usualPlan(game), ...recall(`plan.${game}`) };
  return withTablesBoard(lessonFor(plan) && Array.isArray(plan.players) ? plan : usualPlan(game));
}

export const rememberPlan = (plan) => remember(`plan.${plan.game}`, plan);

export function tableOf(plan) {
  const { tables } = state.console;
  return tables.find((it) => it.name === plan.tables[tables[0].name]) ?? tables[0];
}

export const onTable = (plan, name) => ({
  ...plan,
  tables: { ...plan.tables, [state.console.tables[0].name]: name },
});

/** Those of this game that were printed for the plan's table or played on it, the newest first. */
export function tablesBoards(plan) {
  const suits = ({ game, level }) => game === plan.game && lessonFor({ ...plan, level });
  return tableOf(plan).boards?.filter(suits) ?? [];
}

export const asPlanned = ({ board, starts }) => ({ keys: board, starts });

/** The plan keeps its own level and board until the table gets another. */
export const keepingBoard = (plan) => ({ ...plan, adopted: JSON.stringify(tablesBoards(plan)[0]) });

/** With the table's level and board, unless others have been chosen since it got them. */
export function withTablesBoard(plan) {
  const [own, kept] = [tablesBoards(plan)[0], keepingBoard(plan)];
  if (!own || kept.adopted === plan.adopted) return plan;
  const adopted = withBoard(kept, asPlanned(own));
  return own.level === plan.level ? adopted : withLevel(adopted, own.level);
}

export function withLevel(plan, level) {
  const { rulesOfLevel } = formOf(plan);
  const kept = Object.entries(plan.rules).filter(([key]) => !rulesOfLevel.includes(key));
  return { ...plan, level, rules: Object.fromEntries(kept) };
}

/** The default comes first in the state, but a choice must not jump about when it is chosen. */
export function inSteadyOrder(tables) {
  const rank = (table) => ["simulated", "screen", "floor"].indexOf(table.name);
  return [...tables].sort((a, b) => rank(a) - rank(b) || a.name.localeCompare(b.name));
}

export const hasTeams = (plan) => formOf(plan).hasTeams || useOfClass(plan) === "teams";

export function usualName(plan, player) {
  const { number } = player;
  if (!player.computer) {
    return hasTeams(plan) ? t("Team {number}", { number }) : t("Player {number}", { number });
  }
  const alone = plan.players.filter((it) => it.computer).length === 1;
  return alone ? t("Robo") : t("Robo {number}", { number });
}

export const nameOf = (plan, player) => player.name.trim() || usualName(plan, player);

/** The keys of the plan's board. One that the seed lays out has only its size. */
export function boardOf(plan) {
  if (plan.board) return plan.board.keys;
  const lesson = lessonFor(plan);
  const builtIn = offerFor(plan).boards.find((it) => it.name === lesson.board);
  return builtIn?.board ?? { size: sizeWithin(lesson.size, tableOf(plan).size) };
}

/** Whether the game has a choice of boards. If not, its file need not have that key. */
export const hasBoards = (plan) => Boolean(formOf(plan).stamps) || offerFor(plan).boards.length > 0;

export function sizeWithin(size, matSize) {
  const [wanted, mat] = [parseSize(size), parseSize(matSize ?? size)];
  return `${Math.min(wanted.columns, mat.columns)}x${Math.min(wanted.rows, mat.rows)}`;
}

/** Starts that were chosen on one board mean nothing on another. */
export const withBoard = (plan, board) => ({
  ...plan,
  board,
  players: plan.players.map((player) => ({ ...player, start: null })),
});

/** Without the names, robots and rules, any of which might be refused. */
export const bare = (plan) => ({
  ...plan,
  players: plan.players.map((player) => ({ ...player, name: "", robot: null, members: "" })),
  fromClass: "none",
  rules: {},
});

/** The plan as a game file. */
export const gameOf = (plan) => asOfNow(timelessGameOf(plan), plan);

/** Without what it takes from the class and the time of day. */
export function timelessGameOf(plan) {
  const { usualRules, forcedRules } = formOf(plan);
  const rules = { ...usualRules, ...plan.rules, ...forcedRules(plan.entry) };
  return {
    game: plan.game,
    ...(plan.level && { level: plan.level }),
    preset: plan.preset,
    seed: plan.seed,
    ...(hasBoards(plan) && { board: boardOf(plan) }),
    rules,
    players: plan.asOne ? [{ name: t("Our class") }] : plan.players.map((it) => seatOf(plan, it)),
  };
}

/** The one that was chosen, or else the one that the table's board has for this seat. */
function startOf(plan, player) {
  const usual = plan.board?.starts?.[plan.players.indexOf(player)] ?? null;
  const isTaken = plan.players.some((it) => it.start?.split(" ")[0] === usual?.split(" ")[0]);
  return player.start ?? (isTaken ? null : usual);
}

function seatOf(plan, player) {
  const { computer } = player;
  const { choosesStarts, hasTeams } = formOf(plan);
  const start = choosesStarts && { start: startOf(plan, player) };
  const robot = tableOf(plan).robots?.find((it) => it.name === player.robot)?.name;
  const members = computer ? [] : player.members.split(/[,;]/).map((it) => it.trim());
  const rota = hasTeams && { members: members.filter(Boolean) };
  return { name: nameOf(plan, player), computer, ...start, robot, ...rota };
}
