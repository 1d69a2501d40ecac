// Each seat's panel: who it is, how it stands, and its programme.

import { h } from "../core/dom.js";
import { playOf } from "../core/games.js";
import { t } from "../core/language.js";
import {
  blockBack,
  icon,
  nameTag,
  robot,
  scoreMarks,
  seatBlock,
  seatStyle,
} from "../pieces/pieces.js";
import { bulk, isByHand, panelInFront, panelOf, paperCards } from "../reading/seat.js";
import { statusBadge } from "../reading/words.js";
import { awaitsDevices } from "./panels.js";
import { isCrowd, seatOf } from "./scene.js";

/**
 * `size` is `full`, `brief` (no cards) or `slim` (little but the cards). With `pick`, human seats
 * are buttons, of which `picked` is pressed. With `desk`, paper cards can be put right.
 */
export function seatList(scene, { size, pick, picked, desk }) {
  const { game, match, seats } = scene;
  const crowd = isCrowd(scene);
  const brief = size === "brief";
  const oneLine = crowd || size === "slim";
  const item = (seat) => {
    const { player } = seat;
    const active = match.running?.player === player;
    return h(
      "li.seat-card",
      { key: player, style: seatStyle(seat), "aria-current": active ? "step" : null },
      !oneLine && h("span.seat-face", robot(seat)),
      h(
        "div.seat-facts",
        h(
          "div.seat-title",
          h("h2", nameTag(seat)),
          oneLine && score(game.players[player]),
          status(scene, seat, oneLine || (brief && seats.length > 4), oneLine || brief),
        ),
        !oneLine && h("div.seat-standing", standing(scene, player)),
      ),
      !crowd && !brief && cardsOf(scene, seat, desk),
      pick &&
        !seat.computer &&
        h("button.seat-pick", {
          "aria-label":
            match.phase === "programming" && !(desk && crowd)
              ? t("Enter the programme of {player}", { player })
              : t("Show the programme of {player}", { player }),
          "aria-pressed": picked === player,
          onclick: () => pick(player),
        }),
    );
  };
  const programming = match.phase === "programming";
  const names = seats.map(({ player }) => player);
  const longest = (texts) => Math.max(...texts.map((it) => it.length));
  const letters = {
    "--name-letters": longest(names),
    "--word-letters": longest(names.join(" ").split(/[ -]/)),
  };
  return h(
    "div.seat-box",
    { "data-fit": `${match.id} ${game.round} ${programming} ${size} ${bulk(scene)}` },
    crowd && !brief && (programming ? paperSpotlight : spotlight)(scene, picked, desk),
    h(
      "ol.seat-list.plain",
      { class: crowd ? "crowd" : size, style: letters },
      seats.map(item),
    ),
  );
}

/** In a crowd, one programme is laid out: the picked one, or else the game's choice. */
function spotlight(scene, picked) {
  const seat = seatOf(scene, picked) ?? seatOf(scene, playOf(scene).spotlight(scene));
  if (!seat?.blocks) return null;
  return h(
    "div.seat-card.spotlight",
    { style: seatStyle(seat) },
    h("span.seat-face", robot(seat)),
    h("div.seat-title", h("h2", nameTag(seat))),
    programme(scene, seat),
  );
}

/** The same while the camera reads paper cards. */
function paperSpotlight(scene, picked, desk) {
  const panel = scene.cards && (panelOf(scene, picked) ?? panelInFront(scene));
  if (!panel) return null;
  const seat = seatOf(scene, panel.player);
  return h(
    "div.seat-card.spotlight",
    { style: seatStyle(seat) },
    h("div.seat-title", h("h2", nameTag(seat))),
    cardsOf(scene, seat, desk),
    desk &&
      h("button.seat-pick", {
        "aria-label": t("Enter the programme of {player}", seat),
        onclick: () => desk.byHand(seat.player),
      }),
  );
}

function cardsOf(scene, seat, desk) {
  const panel = panelOf(scene, seat.player);
  const onPaper = panel && !isByHand(panel);
  const blocks = panel?.blocks ?? seat.blocks;
  return [
    onPaper ? paperCards(scene, panel, desk) : programme(scene, { ...seat, blocks }),
    playOf(scene).equipment(scene, seat.player),
  ];
}

const score = (own) => own.score > 0 && h("span.seat-score", icon("trophy"), own.score);

function standing(scene, player) {
  const { game } = scene;
  const { turn } = seatOf(scene, player);
  return [
    scoreMarks(game, game.players[player].score),
    turn && !game.finished && h("span.seat-note", icon("child"), playOf(scene).turnWords(turn)),
    playOf(scene).standing(scene, player),
  ];
}

/** A `short` one is its picture alone. A `quiet` seat shows only what is news. */
function status(scene, seat, short, quiet) {
  const { game, match } = scene;
  const panel = panelOf(scene, seat.player);
  const badge = (tone, picture, words) =>
    h(
      "span.seat-status",
      { class: tone },
      icon(picture),
      h("span", { class: short && "unseen" }, words),
    );
  if (panel) return badge(...statusBadge(panel));
  if (match.phase === "programming") {
    if (seat.ready) return badge("good", "check", t("Ready"));
    if (seat.joined && !seat.online) return badge("bad", "tablet", t("Not connected"));
    if (seat.online && awaitsDevices(scene)) return badge("", "tablet", t("Connected"));
    return !quiet && badge("", "pencil", t("Thinking"));
  }
  const own = playOf(scene).badge(game.players[seat.player]);
  if (own) return badge(...own);
  return !quiet && match.running?.player === seat.player && badge("turn", "play", t("My turn"));
}

function programme({ game, match }, { player, blocks, laid }) {
  if (!blocks) {
    const label =
      laid === 1 ? t("1 card face down") : t("{count} cards face down", { count: laid });
    const backs = Array.from({ length: laid }, () => h("span.seat-block", blockBack()));
    return h("div.seat-cards", laid > 0 && { role: "img", "aria-label": label }, backs);
  }
  const running = match.running?.player === player ? match.running.slot : null;
  const wrong = match.phase === "programming" ? null : game.players[player].failed_slot;
  return h(
    "div.seat-cards",
    blocks.map((block, index) =>
      seatBlock(game, block, { lit: index + 1 === running, wrong: index + 1 === wrong }),
    ),
  );
}
