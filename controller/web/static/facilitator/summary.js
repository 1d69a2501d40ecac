// A certificate for each player, one to a printed page.

import { h } from "../core/dom.js";
import { language, say, t } from "../core/language.js";
import { send, state } from "../core/link.js";
import { reporting } from "../core/page.js";
import { gamePoster, gameTitle, icon, robot, scoreMarks, seatStyle } from "../pieces/pieces.js";
import { seatOf } from "../show/scene.js";
import { card } from "../show/seats.js";
import { barButton } from "./bar.js";
import { leadButton } from "./focus.js";

export class Summary {
  #finish;
  #players = null;

  constructor(redraw, finish) {
    this.#finish = finish;
    reporting(send("summary")).then(({ result }) => {
      this.#players = result;
      if (result) redraw();
      else finish();
    });
  }

  layout() {
    if (!this.#players) return {};
    const people = this.#players.filter(({ player }) => !seatOf(state, player).computer);
    return {
      page: h(
        "div.certificates",
        { role: "region", tabindex: 0, "aria-label": t("Certificates") },
        (people.length > 0 ? people : this.#players).map(certificate),
      ),
      controls: [
        barButton("left", t("Back"), this.#finish),
        h("span.bar-gap"),
        barButton("print", t("Print"), () => print(), { class: "go", ...leadButton }),
      ],
    };
  }
}

function certificate({ player, score, won, counts, rounds }) {
  const { game } = state;
  const seat = seatOf(state, player);
  const locale = navigator.languages.find((it) => it.startsWith(language())) ?? language();
  const date = new Date().toLocaleDateString(locale, { dateStyle: "long" });
  const played = rounds.filter(({ programme }) => programme.length > 0);
  const members = game.players[player].members ?? [];
  return h(
    "article.certificate",
    { style: seatStyle(seat), "aria-label": player },
    h(
      "div.certificate-top",
      h("span.certificate-robot", robot(seat)),
      h("h1", t("Robot programmer's certificate")),
    ),
    h("h2", player),
    members.length > 0 && h("p", members.join(" · ")),
    h(
      "p.certificate-deed",
      won && icon("trophy"),
      won
        ? t("You programmed a robot and won {game}!", { game: gameTitle(game.name) })
        : t("You programmed a robot in {game}. Well done!", { game: gameTitle(game.name) }),
    ),
    score > 0 && h("div.certificate-score", scoreMarks(game, score)),
    h(
      "ul.certificate-counts.plain",
      counts.map(({ say: what, count }) => h("li", say(what), h("strong", count))),
    ),
    h("div.certificate-poster", gamePoster(game.name)),
    played.length > 0 && h("h3", t("Your programmes")),
    h(
      "div.certificate-rounds",
      { "data-fit": player },
      h(
        "ol.plain",
        played.map((round) => roundLine(game, round)),
      ),
    ),
    h("div.certificate-foot", h("span", date), h("span.certificate-signature", t("Signature"))),
  );
}

function roundLine(game, { round, programme, highlight }) {
  return h(
    "li",
    h("strong", t("Round {round}", { round })),
    h(
      "span.seat-cards",
      programme.map((block) => card(game.name, block)),
    ),
    highlight && h("p", say(highlight)),
  );
}
