// <fb-mission-work>: one mission on a child's device. It is the game's editor, with a Go button.

import { h } from "../core/dom.js";
import { editorOf } from "../core/games.js";
import { say, t } from "../core/language.js";
import { attempt, send, state } from "../core/link.js";
import { act, Live } from "../core/page.js";
import { speak } from "../core/voice.js";
import { objection } from "../editor/advice.js";
import "../editor/editor.js";
import { icon } from "../pieces/pieces.js";
import { CodeDraft } from "./code-draft.js";
import { openMap } from "./map.js";
import { stageOf, stars, verdictWords } from "./pieces.js";
import { RunPlayer, SPEED } from "./player.js";
import { pythonDesk } from "./python-desk.js";

const isInPython = () => state.you.code !== null;

class MissionWork extends Live {
  #run = new RunPlayer(() => this.#showRun());
  #task = null;
  #you = null;
  #stage = null;
  #guess = null;
  #refusal = null;
  #asked = null; // The request for a run that is still awaited.
  #code = new CodeDraft();
  #board = 0; // Which of the mission's boards is shown.
  #hint = null;
  #runs = 0;

  connectedCallback() {
    super.connectedCallback();
    this.changed();
  }

  disconnectedCallback() {
    super.disconnectedCallback();
    this.#reset();
  }

  changed() {
    if (!state.mission) return;
    const you = JSON.stringify({ ...state.you, code: isInPython() });
    if (you !== this.#you) this.#reset(); // Functions are edited in a dialog of their own.
    this.#you = you;
    if (state.match.id === this.#task) return;
    [this.#task, this.#board] = [state.match.id, 0];
    this.#reset();
    // A whole class of tablets must not say the same again at every mission.
    if (state.mission.stage !== this.#stage || state.mission.note) this.#speak(this.#advice().text);
    this.#stage = state.mission.stage;
  }

  view() {
    if (!state.mission) return null;
    const { asks_for_cell: asksForCell, queue } = state.mission;
    const { scene, story, verdict } = this.#run;
    const game = scene?.game ?? state.mission.python.boards[this.#board] ?? state.game;
    const picking = asksForCell && !verdict?.stars && !this.#run.isPlaying;
    const board = {
      game,
      seats: state.seats,
      story,
      speed: SPEED,
      marks: this.#guess ? [this.#guess] : [],
      pick: picking && ((cell) => this.#try(cell)),
    };
    const data = {
      board,
      overBoard: verdict?.stars > 0 && h("div.earned-stars", stars(verdict.stars)),
      advice: this.#advice(),
      locked: asksForCell,
      given: state.mission.given,
      edited: () => this.#reset(),
      main: this.#main(),
      more: queue && (!asksForCell || state.mission.stars[state.mission.id]) && this.#queueButton(queue),
    };
    if (!isInPython()) return h("fb-editor", { mode: "own", key: state.mission.id, ".data": data });
    const show = (index) => {
      this.#board = index;
      this.#reset();
    };
    const askForHint = () => this.#askForHint();
    return pythonDesk({ ...data, draft: this.#code, shown: this.#board, runs: this.#runs, show, askForHint });
  }

  async #askForHint() {
    const { result, refusal } = await attempt(send("hint"));
    this.#reset();
    this.#hint = say((result ?? refusal).say);
  }

  #main() {
    const { asks_for_cell: asksForCell, next } = state.mission;
    if (this.#run.verdict?.stars) {
      const onward = () => (next ? act("mission-open", { mission: next }) : openMap());
      return { picture: "right", label: next ? t("Next mission") : t("Missions"), act: onward };
    }
    const isBusy = this.#run.isPlaying || Boolean(this.#asked);
    return !asksForCell && { picture: "play", label: t("Go!"), isBusy, act: () => this.#try() };
  }

  #queueButton({ place, running }) {
    const waiting = place && t("Number {place} in line", { place });
    const label = (running ? t("Look at the big screen!") : waiting) || t("Run it on the robot");
    return { picture: "robot", label, isOn: Boolean(place || running), act: () => act("mission-queue", { board: this.#board }) };
  }

  #advice() {
    const { scene, verdict, isPlaying } = this.#run;
    if (this.#refusal) return objection(this.#refusal);
    if (this.#hint) return { text: this.#hint, tone: "hint" };
    const printed = verdict?.code?.printed;
    if (verdict?.stars) return { text: verdictWords(verdict), tone: "good", printed };
    if (verdict) {
      const marks = verdict.slot && { [verdict.slot - 1]: "wrong" };
      return { text: verdictWords(verdict), tone: "hint", marks, lines: { [verdict.code?.line]: "wrong" }, printed };
    }
    const marks = isPlaying && scene && { [scene.slot - 1]: "running" };
    const { id, note } = state.mission;
    return { text: say(note ?? stageOf(id).task), marks, lines: marks && { [scene.line]: "running" } };
  }

  async #try(cell) {
    this.#refusal = this.#hint = null;
    const asked = attempt(send("mission-try", { cell, board: this.#board }));
    [this.#asked, this.#guess] = [asked, cell];
    this.update();
    const { result, refusal } = await asked;
    if (asked !== this.#asked) return;
    [this.#asked, this.#refusal] = [null, refusal];
    this.#board = result?.verdict.code?.board ?? this.#board;
    this.#runs += 1;
    if (result) this.#run.play(result, { glidesBack: !isInPython() });
    else this.#speak(say(refusal.say));
    this.update();
  }

  #showRun() {
    if (this.#run.verdict) this.#speak(verdictWords(this.#run.verdict));
    this.update();
  }

  #speak(text) {
    if (editorOf().readsAloud) speak(text);
  }

  #reset() {
    this.#asked = this.#guess = this.#refusal = this.#hint = null;
    this.#run.clear();
  }
}
customElements.define("fb-mission-work", MissionWork);

export function pythonFlip() {
  const on = isInPython();
  const props = { "aria-pressed": on, "aria-label": t("Python"), title: t("Python") };
  const flip = () => act("mission-python", { on: !on });
  return !state.mission.python.only && h("button.python-flip", { ...props, onclick: flip }, "</>");
}

/** What stands in the page's header while a mission is played. */
export function missionGoal() {
  const { asks_for_cell: asksForCell, best } = state.mission;
  if (asksForCell) return null;
  const label = isInPython()
    ? t("Three stars for {count} calls", { count: best })
    : t("Three stars for {count} cards", { count: best });
  return h("p.mission-goal", { role: "img", "aria-label": label, title: label }, stars(3), best, icon("paper"));
}
