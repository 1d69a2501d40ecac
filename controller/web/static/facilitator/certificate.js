// <fb-certificate> is one player's certificate. Its data is `game`, `seat` and `summary`, for
// a team the `member` who gets it, and for a past game the time when it `started`.

import { Component, h } from "../core/dom.js";
import { language, say, t } from "../core/language.js";
import { measure } from "../core/measure.js";
import {
  gamePoster,
  gameTitle,
  icon,
  robot,
  scoreMarks,
  seatBlock,
  seatStyle,
} from "../pieces/pieces.js";

/** Programmes that do not fit on its page follow on pages of their own, and are never shrunk. */
class Certificate extends Component {
  #fitsOnePage = true;

  view() {
    const { game, summary } = this.data;
    const lines = summary.rounds
      .filter(({ programme }) => programme.length > 0)
      .map((round) => roundLine(game, round));
    const programmes = lines.length > 0 && h("ol.certificate-rounds.plain", lines);
    if (this.#fitsOnePage) return certificate(this.data, programmes);
    const title = h("h3", h("bdi", summary.player), " · ", t("Your programmes"));
    return [certificate(this.data), h("div.certificate-more", title, programmes)];
  }

  drawn() {
    const poster = this.querySelector(".certificate-poster");
    measure(poster, (width, height) => ({ low: height < width / 7 }));
    const list = this.querySelector(".certificate .certificate-rounds");
    if (list && list.scrollHeight > list.clientHeight) {
      this.#fitsOnePage = false;
      this.update();
    }
  }
}

customElements.define("fb-certificate", Certificate);

function certificate({ game, seat, summary, member, started = Date.now() }, programmes) {
  const { player, score, won, counts } = summary;
  const locale = navigator.languages.find((it) => it.startsWith(language())) ?? language();
  const date = new Date(started).toLocaleDateString(locale, { dateStyle: "long" });
  return h(
    "article.certificate",
    { style: seatStyle(seat), "aria-label": member ?? player },
    h(
      "div.certificate-top",
      h("span.certificate-robot", robot(seat)),
      h("h1", t("Robot programmer's certificate")),
    ),
    h("h2", member ?? player),
    member && h("p", h("bdi", player)),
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
    programmes && [h("h3", t("Your programmes")), programmes],
    h("div.certificate-foot", h("span", date), h("span.certificate-signature", t("Signature"))),
  );
}

function roundLine(game, { round, programme, highlight }) {
  return h(
    "li",
    h("strong", t("Round {round}", { round })),
    h(
      "span.seat-cards",
      programme.map((block) => seatBlock(game, block)),
    ),
    highlight && h("p", say(highlight)),
  );
}
