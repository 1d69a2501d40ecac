// The page while there is no game: the games' cards, or the form for one of them.

import { classButton, interruptedLesson } from "../classroom/shelf.js";
import { h } from "../core/dom.js";
import { gameTypes } from "../core/games.js";
import { t } from "../core/language.js";
import { state } from "../core/link.js";
import { Live, act, languagePicker, reporting } from "../core/page.js";
import { recall, remember } from "../core/remembered.js";
import { askToQuit } from "../facilitator/quit.js";
import { gamePoster, gameTitle, icon, robot } from "../pieces/pieces.js";
import { catalogue, loadCatalogue } from "../planner/catalogue.js";
import { textButton } from "../planner/fields.js";
import "../planner/form.js";
import { standIn } from "../planner/sketch.js";
import { canRepeat, repeat } from "../planner/start.js";
import { openPrinting } from "../printing/printing.js";
import { plannedGame } from "../rules/planned.js";
import { showRules } from "../rules/rules.js";
import { setUpButton, tableShelf } from "../wizard/tables.js";
import { interruptedGame } from "./interrupted.js";
import "./looking-back.js";
import "./past.js";
import { quickPlan, quickStart } from "./quick.js";

/** The same game again. One that was not started on this device goes by way of the form. */
export async function playAgain() {
  await (canRepeat() ? reporting(repeat()) : changeGame());
}

/** Closes the game, and opens the form with the last choices. */
export async function changeGame() {
  remember("planning", state.game.name);
  if (!(await act("close", { keep_table: true }))) remember("planning", null);
}

class Home extends Live {
  #starting = null;
  #past = null; // The past game that is being looked at.
  #left = null; // The game whose form was just left, so that its button gets the focus back.

  connectedCallback() {
    super.connectedCallback();
    this.#load();
  }

  disconnectedCallback() {
    super.disconnectedCallback();
    if (state.match) remember("planning", null);
  }

  changed({ online }) {
    if (online) this.#load();
  }

  view() {
    if (!catalogue.games || !state.console) return null;
    if (recall("planning") in catalogue.games) {
      return h("fb-planner", { onleave: () => this.#open(null) });
    }
    return [this.#welcome(), this.#past && this.#lookingBack()];
  }

  /** It is only hidden behind a past game, so that its list stays as it was. */
  #welcome() {
    return h(
      "main.welcome",
      { style: { display: this.#past && "none" } },
      h(
        "header",
        h(
          "hgroup",
          h("h1", robot(standIn("", 0)), "floorbots"),
          h("p", t("Lay the cards. Watch your robot go!")),
        ),
        classButton(),
        setUpButton(),
        textButton("print", t("Print"), () => openPrinting()),
        languagePicker(),
        textButton("power", t("Quit"), askToQuit),
      ),
      interruptedGame(() => this.update()),
      interruptedLesson(),
      tableShelf(),
      h(
        "ul.cards.plain",
        gameTypes().map((it) => this.#card(it)),
      ),
      h("fb-past-games", { onopen: ({ detail }) => this.#lookAt(detail) }),
    );
  }

  #lookingBack() {
    const { opener } = this.#past;
    const onleave = () => {
      this.#lookAt(null);
      queueMicrotask(() => opener.focus());
    };
    return h("fb-looking-back", { ".data": this.#past, onleave });
  }

  #lookAt(past) {
    this.#past = past;
    this.update();
  }

  drawn() {
    if (this.#left) this.querySelector(`.${this.#left} .set-up`)?.focus();
    this.#left = null;
  }

  #card({ name: game, ages, card }) {
    const age = ages && t("Age {from} to {to}", { from: ages[0], to: ages[1] });
    const title = gameTitle(game);
    const play = () => this.#play(game);
    return h(
      "li.game",
      { class: game, key: game },
      h("div.poster", { onclick: play }, gamePoster(game), age && h("span.age", age)),
      h("h2", title),
      h("p", card.line()),
      h(
        "button.go.big",
        {
          "aria-label": t("Play {game}", { game: title }),
          "aria-disabled": this.#starting !== null,
          onclick: play,
        },
        icon("play"),
        this.#starting === game ? t("Starting…") : t("Play"),
      ),
      h(
        "div.more",
        textButton("settings", t("Set up"), () => this.#open(game), {
          class: "set-up",
          "aria-label": t("Set up {game}", { game: title }),
        }),
        textButton("help", t("Rules"), () => showRules(plannedGame(quickPlan(game))), {
          "aria-label": t("Rules of {game}", { game: title }),
        }),
      ),
    );
  }

  async #load() {
    if (!state.online) return;
    await reporting(loadCatalogue());
    this.update();
  }

  #open(game) {
    this.#left = recall("planning");
    remember("planning", game);
    this.update();
  }

  async #play(game) {
    if (this.#starting) return;
    this.#starting = game;
    this.update();
    await reporting(quickStart(game));
    this.#starting = null;
    this.update();
  }
}

customElements.define("fb-home", Home);
