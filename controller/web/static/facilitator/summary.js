// The certificates of a game, ready to print.

import { h } from "../core/dom.js";
import { t } from "../core/language.js";
import { send, state } from "../core/link.js";
import { reporting } from "../core/page.js";
import { seatOf } from "../show/scene.js";
import { barButton } from "./bar.js";
import "./certificate.js";
import { leadButton } from "./focus.js";

export class Summary {
  #finish;
  #past;
  #players;

  /** `past` is a past game, as `past-game` gives it. Without it, the game on the table. */
  constructor(redraw, finish, past = null) {
    [this.#finish, this.#past, this.#players] = [finish, past, past?.summary];
    if (past) return;
    reporting(send("summary")).then(({ result }) => {
      this.#players = result;
      if (result) redraw();
      else finish();
    });
  }

  layout() {
    if (!this.#players) return {};
    const scene = this.#past ?? state;
    const { game, started } = scene;
    const people = this.#players.filter(({ player }) => !seatOf(scene, player).computer);
    const certificates = (summary) => {
      const seat = seatOf(scene, summary.player);
      const one = (member) =>
        h("fb-certificate", {
          key: `${summary.player} ${member}`,
          ".data": { game, seat, summary, member, started },
        });
      return seat.members.length > 0 ? [...new Set(seat.members)].map(one) : one(null);
    };
    return {
      page: h(
        "div.certificates",
        { role: "region", tabindex: 0, "aria-label": t("Certificates") },
        (people.length > 0 ? people : this.#players).map(certificates),
      ),
      controls: [
        barButton("left", t("Back"), this.#finish),
        h("span.bar-gap"),
        barButton("print", t("Print"), () => print(), { class: "go", ...leadButton }),
      ],
    };
  }
}
