// The page while there is nothing to write: the board, one's own programme, and what happens.

import { h } from "../core/dom.js";
import { editorOf } from "../core/games.js";
import { say, t } from "../core/language.js";
import { state } from "../core/link.js";
import { mySeat, tray } from "../editor/cards.js";
import { speech } from "../editor/panels.js";
import "../pieces/board.js";
import { icon, nameTag, robot, scoreMarks, seatStyle } from "../pieces/pieces.js";
import { whyWon } from "../rules/ending.js";
import { waitingWords, winnerWords } from "../show/words.js";

export function watchingScreen() {
  const { game, seats, story, match, you } = state;
  const data = { game, seats, story, speed: match.speed, active: match.running?.player };
  return h(
    "div.watching",
    h("div.view", h("fb-board", { ".data": data })),
    h(
      "div.beside",
      you ? [editorOf().gauges(game), ownProgramme()] : scores(seats),
      speech(news(), editorOf().readsAloud && Boolean(you)),
    ),
  );
}

function ownProgramme() {
  const { running, phase } = state.match;
  const { player, blocks } = mySeat();
  if (!blocks?.length || phase === "programming") return null;
  const lit = running?.player === player && { [running.slot - 1]: "running" };
  const marks = { ...lit, ...editorOf().verdict(player, blocks)?.marks };
  return tray({ name: "main", label: t("Your programme"), blocks, marks });
}

function news() {
  const { match, you, story, table } = state;
  if (match.outcome) return { text: editorOf().outcomeNews(match.outcome) };
  if (match.phase === "programming") return { text: t("Everyone is writing a programme.") };
  const own = you && editorOf().verdict(you.player, mySeat().blocks);
  return own ?? { text: say(table?.call?.say ?? story?.at(-1)?.say) };
}

/** Why the robots stand still, if they do. */
export function sign() {
  const { stopped, paused, phase } = state.match;
  const board = (kind, picture, words) =>
    h("p.halt", { class: kind, role: "alert" }, icon(picture), words);
  if (stopped) return board("stopped", "stop", t("STOP! All robots stand still."));
  if (state.table.waiting) return board("paused", "robot", waitingWords());
  return paused && phase === "running" && board("paused", "pause", t("The game is paused."));
}

export function verdict(winners) {
  return winners.includes(state.you?.player) ? t("You win!") : winnerWords(winners);
}

export function finishScreen(missionsButton) {
  const { game, seats } = state;
  const score = (seat) => game.players[seat.player].score;
  const winners = seats.filter((it) => game.winners.includes(it.player));
  return h(
    "div.lobby.finish",
    h(
      "div.mascots",
      { "aria-hidden": true },
      h("span.cup", icon("trophy")),
      winners.map((it) => robot(it)),
    ),
    h("h2", { role: "status" }, verdict(game.winners)),
    h("p", whyWon(game)),
    scores([...seats].sort((a, b) => score(b) - score(a))),
    h("p.soft", t("Well played! Stay here for the next game.")),
    missionsButton,
  );
}

function scores(seats) {
  const { game } = state;
  const row = (seat) =>
    h(
      "li",
      { key: seat.player, style: seatStyle(seat) },
      nameTag(seat),
      scoreMarks(game, game.players[seat.player].score),
    );
  return h("ul.scores.plain", { "aria-label": t("Scores") }, seats.map(row));
}
