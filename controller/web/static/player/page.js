// A player's page, /join#CODE, for a tablet or a phone.

import { h } from "../core/dom.js";
import { editorOf } from "../core/games.js";
import { chooseLanguage, t } from "../core/language.js";
import { state } from "../core/link.js";
import { Live, act, offlineBanner } from "../core/page.js";
import { mySeat, revealSlot } from "../editor/cards.js";
import "../editor/editor.js";
import "../missions/names.js";
import "../missions/work.js";
import { icon, seatStyle } from "../pieces/pieces.js";
import { keepArtInPage } from "../pieces/sprites.js";
import { followWithCode } from "../python/seat.js";
import { narrate } from "./device.js";
import { enter, leaveSeat, needsCode } from "./entrance.js";
import { followFreeze } from "./frozen.js";
import { gameHeader, missionHeader, plainHeader, roundBar } from "./header.js";
import { codeScreen, sealedScreen, seatScreen, waitingScreen } from "./lobby.js";
import { finishScreen, sign, watchingScreen } from "./watching.js";

class Player extends Live {
  /** The game that this device has chosen just to watch. */
  #watched = null;
  /** Whether it has asked for "missions" or for the "game", rather than what comes by itself. */
  #wish = null;

  changed({ mission, match }) {
    if (mission || match === null) this.#wish = null;
    followFreeze();
    followWithCode();
  }

  view() {
    if (state.mission && !needsCode()) return this.#missions();
    const lobby = this.#lobby();
    const seat = mySeat();
    const header = { redraw: () => this.update(), chooseSeat: () => this.#watch(null), toMissions: () => this.#toMissions() };
    return h(
      "div.page",
      { style: seat && seatStyle(seat) },
      lobby ? plainHeader() : gameHeader(header),
      h("main", lobby ?? this.#game(), offlineBanner()),
    );
  }

  drawn() {
    const watching = this.querySelector(".watching");
    if (watching) revealSlot(watching);
    // What had the focus has gone with the last screen.
    if (document.activeElement === document.body) {
      (this.querySelector("input") ?? this.querySelector("h1"))?.focus({ preventScroll: true });
    }
  }

  #lobby() {
    if (needsCode()) return codeScreen();
    if (!state.me) return waitingScreen(t("Looking for the game…"));
    if (this.#asksForName) {
      const back = state.match && (() => this.#wishFor("game"));
      return h("fb-names", { ".data": { back } });
    }
    if (!state.match) {
      return waitingScreen(t("You are in!"), t("The game will start soon."), this.#missionsButton());
    }
    const { id, phase } = state.match;
    if (state.you || this.#watched === id || phase === "finished") return null;
    return seatScreen(() => this.#watch(id), this.#missionsButton());
  }

  /** With a class, a tablet that no seat is waiting for goes straight to the missions. */
  get #asksForName() {
    const { classroom, match, seats, you } = state;
    if (!classroom.name || you) return false;
    if (this.#wish) return this.#wish === "missions";
    const isWanted = state.console.entry === "devices" && seats?.some((it) => !it.computer && !it.joined);
    return !match || (!isWanted && this.#watched !== match.id);
  }

  #missions() {
    const leave = async () => (await act("missions-leave")) && this.#wishFor(null);
    return h(
      "div.page",
      { style: seatStyle(mySeat()) },
      missionHeader({ redraw: () => this.update(), leave }),
      h("main", h("fb-mission-work"), offlineBanner()),
    );
  }

  #missionsButton() {
    const onclick = () => this.#toMissions();
    return h("button.go.big", { onclick }, icon("flag"), t("Missions"));
  }

  async #toMissions() {
    if (state.you && !(await leaveSeat())) return;
    if (state.classroom.name) this.#wishFor("missions");
    else act("missions-join");
  }

  #wishFor(wish) {
    this.#wish = wish;
    this.update();
  }

  #game() {
    const { match, you } = state;
    if (match.phase === "finished") return finishScreen(this.#missionsButton());
    const { outcomePage } = editorOf();
    const writing = you && match.phase === "programming";
    const work =
      (writing && (you.sealed ? sealedScreen() : h("fb-editor", { mode: "own" }))) ||
      (outcomePage && you && match.outcome?.player === you.player && h(`${outcomePage}.task-page`));
    return [sign() || roundBar(), work || watchingScreen()];
  }

  #watch(game) {
    this.#watched = game;
    this.#wishFor("game");
  }
}

await Promise.all([chooseLanguage(), keepArtInPage()]);
enter();
narrate();
customElements.define("fb-player", Player);
