// <fb-editor mode="own|paper"> edits the programme of `state.you`.
// It fills its box, so give that a height.
//
// For a mission it has data: the `board` to show and what lies `overBoard`, standing `advice`,
// the `given` cards and whether they are `locked`, `edited()` to call, and the buttons `main` and
// `more`, each `{picture, label, act}`. A card that is taken out of a mission's row leaves a gap,
// so that it can be mended in place.

import { h } from "../core/dom.js";
import { editorOf } from "../core/games.js";
import { t } from "../core/language.js";
import { attempt, state } from "../core/link.js";
import { Live } from "../core/page.js";
import { speak } from "../core/voice.js";
import { icon, seatStyle } from "../pieces/pieces.js";
import { complaint, hint, objection, practice, standingAdvice } from "./advice.js";
import { faceOf, isModifier, mySeat, revealSlot, tray } from "./cards.js";
import { Draft, deliver, inserted, without } from "./draft.js";
import { Drag } from "./drag.js";
import { keyFor, keyOf } from "./keys.js";
import { palette, smallBoard, speech } from "./panels.js";
import { meantIt } from "./questions.js";
import { followShape } from "./shape.js";

class Editor extends Live {
  #draft = new Draft({
    name: "programme",
    kept: () => state.you?.draft ?? [],
    command: (blocks) => ["draft", { blocks }],
    changed: () => this.update(),
    refused: (refusal) => this.#tell(objection(refusal)),
  });
  #drag = new Drag(this, (card, slot) => this.#drop(card, slot));
  #advice = null;
  #dialog = null;
  #task = null;
  #gap = null; // The index at which the next card is laid, if not at the end.
  #handingIn = false;
  #sending = false; // Ready was pressed, and the server has not answered yet.
  #opened = (dialog) => (this.#dialog = dialog);
  #onKey = (event) => this.#press(event);

  get #paper() {
    return this.getAttribute("mode") === "paper";
  }

  get #aloud() {
    return editorOf().readsAloud && !this.#paper;
  }

  get #open() {
    return Boolean(state.you) && state.match.phase === "programming" && !this.#handingIn;
  }

  get #grows() {
    return Boolean(this.data) || editorOf().trayGrows;
  }

  connectedCallback() {
    super.connectedCallback();
    document.addEventListener("keydown", this.#onKey);
    this.changed();
  }

  disconnectedCallback() {
    super.disconnectedCallback();
    document.removeEventListener("keydown", this.#onKey);
    this.#begin(null);
  }

  changed() {
    const { you, match, game } = state;
    const task = you && JSON.stringify([match.id, match.phase, game.round, you.player]);
    if (task === this.#task) return;
    this.#begin(task);
    if (you && match.phase === "programming") this.#restore();
    const isGreeted = this.#open && this.#aloud && !state.mission;
    if (isGreeted) speak(standingAdvice(you.draft).text, { after: true });
  }

  #begin(task) {
    this.#task = task;
    this.#advice = this.#gap = null;
    this.#draft.abandon();
    this.#dialog?.close();
  }

  #restore() {
    this.#draft.restore();
    editorOf().restore(this.#opened);
  }

  view() {
    const { you } = state;
    if (!you) return null;
    const { gauges, sideButton } = editorOf();
    const mission = this.data;
    const blocks = this.#draft.value;
    const advice = this.#waitingAdvice() ?? this.#advice ?? mission?.advice ?? standingAdvice(blocks);
    const how = { drag: this.#drag, lay: (block) => this.#lay(block), hinted: advice.hinted };
    return [
      h(
        "div.desk",
        { class: this.#grows && "growing", style: seatStyle(mySeat()) },
        mission
          ? h("div.view", h("fb-board", { ".data": mission.board }), mission.overBoard)
          : !this.#paper && smallBoard(advice.path),
        h(
          "div.side",
          !this.#paper && !mission?.locked && gauges(mission?.board.game ?? state.game),
          sideButton(this.#opened),
        ),
        h(
          "div.work",
          this.#programme(blocks, advice),
          you.ready ? h("div.seal", icon("check")) : !mission?.locked && palette(how),
          speech(advice, this.#aloud),
          mission ? this.#missionActions(mission) : this.#actions(),
        ),
      ),
      this.#drag.ghost(faceOf),
    ];
  }

  drawn() {
    followShape(this);
    if (!this.#drag.held) revealSlot(this);
  }

  #waitingAdvice() {
    if (!this.#sending || (state.online && !state.silent)) return null;
    return { text: t("Your programme will be handed in when the connection is back.") };
  }

  #programme(blocks, advice) {
    const { energy, ready, slots } = state.you;
    const runs = energy?.runs ?? Infinity;
    const idle = blocks.map((_, index) => (index >= runs ? "idle" : null));
    const isFixed = ready || this.data?.locked;
    if (this.#gap >= blocks.length) this.#gap = null;
    const [gap, hasRoom] = [this.#gap, !isFixed && blocks.length < slots];
    const shown = gap === null ? blocks : inserted(blocks, gap, null, Infinity);
    return tray({
      name: "main",
      label: t("Your programme"),
      blocks: shown,
      slots: this.#grows ? shown.length + (hasRoom ? 1 : 0) : slots,
      marks: gap === null ? { ...idle, ...advice.marks } : { [gap]: "gap" },
      drag: this.#drag,
      take: !isFixed && ((index) => this.#take(this.#withoutGap(index))),
      toEnd: gap !== null && (() => this.#closeGap()),
    });
  }

  /** The index in the programme of a slot on the tray. */
  #withoutGap(index) {
    return this.#gap !== null && index > this.#gap ? index - 1 : index;
  }

  #closeGap() {
    this.#gap = null;
    this.update();
  }

  #helper(picture, label, onclick, props) {
    return h("button.helper", { title: label, onclick, ...props }, icon(picture), h("span", label));
  }

  #missionActions({ given, locked, main, more }) {
    const startAgain = () => {
      this.#gap = null;
      this.#edit(() => given);
    };
    const askForHint = () => {
      this.data.edited();
      this.#ask(hint);
    };
    return h(
      "div.actions.of-mission",
      !locked && this.#helper("undo", t("Start again"), startAgain),
      !locked && state.console.hints && this.#helper("hint", t("Hint"), askForHint),
      more && this.#helper(more.picture, more.label, () => this.#do(more), { "aria-pressed": more.isOn }),
      main &&
        h(
          "button.main.go",
          { key: "main", "aria-disabled": main.isBusy, onclick: () => this.#do(main) },
          icon(main.picture),
          main.label,
        ),
    );
  }

  /** A mission's button, once the server has every card. */
  async #do({ act, isBusy }) {
    if (isBusy || !(await this.#draft.settled())) return;
    this.#advice = null;
    this.#closeGap();
    act();
  }

  #actions() {
    const { you, console: allowed } = state;
    const helper = (name, label, ask) => this.#helper(name, label, () => this.#ask(ask));
    const helping = !you.ready && !this.#paper;
    const stuck = this.#sending || (you.problem && !this.#draft.pending);
    const ready = this.#sending ? [icon("timer"), t("Sending…")] : [icon("check"), t("Ready")];
    return h(
      "div.actions",
      helping && allowed.preview && helper("practice", t("Try it"), practice),
      helping && allowed.hints && helper("hint", t("Hint"), hint),
      this.#paper && editorOf().gauges(state.game),
      h(
        "button.main",
        {
          key: "main",
          class: !you.ready && !stuck && "go",
          onclick: () => this.#toggleReady(),
        },
        you.ready ? [icon("pencil"), t("Change my programme")] : ready,
        this.#paper && !you.ready && h("kbd", { "aria-hidden": true }, "↵"),
      ),
    );
  }

  #tell(advice) {
    this.#advice = advice;
    if (advice && this.#aloud) speak(advice.text);
    this.update();
  }

  #edit(edit) {
    if (!this.#open || this.data?.locked) return;
    this.#advice = null;
    this.data?.edited();
    this.#draft.edit(edit);
  }

  #take(index) {
    this.#edit((it) => without(it, index));
    if (this.data) this.#gap = index;
    // The card that had the focus may be gone.
    if (index >= this.#draft.value.length) this.#focusMain();
  }

  #lay(block) {
    const count = this.#draft.value.length;
    const gap = this.#gap !== null && this.#gap < count ? this.#gap : null;
    if (isModifier(block)) return this.#modify((gap ?? count) - 1, block);
    if (count >= state.you.slots) {
      return this.#tell(complaint(t("Your programme is full. Tap a card in it to take it back.")));
    }
    this.#gap = gap === null ? null : gap + 1;
    this.#edit((it) => inserted(it, gap ?? it.length, block, Infinity));
  }

  #modify(index, modifier) {
    const { modified, modifierTooEarly } = editorOf();
    if (index < 0) return this.#tell(complaint(modifierTooEarly()));
    this.#edit((it) => it.map((card, at) => (at === index ? modified(card, modifier) : card)));
  }

  #drop({ block, tray, index }, slot) {
    const [from, to] = [index, slot?.index].map((it) => this.#withoutGap(it));
    if (!slot) return tray && this.#take(from);
    this.#gap = null;
    if (isModifier(block)) return this.#modify(Math.min(to, this.#draft.value.length - 1), block);
    this.#edit((it) => inserted(tray ? without(it, from) : it, to, block, state.you.slots));
  }

  #press(event) {
    const key = this.#open && keyOf(event, this);
    const action = key && this.#actionFor(key, event.target);
    if (!action) return;
    event.preventDefault();
    if (event.repeat) return;
    this.#focusMain();
    action();
  }

  #actionFor(key, target) {
    const { palette, ready } = state.you;
    if (key === "Enter") {
      const control = target.closest?.("button, a, summary, input, [role=button]");
      const ours = control ? control === this.querySelector(".main") : !ready;
      const main = this.data?.main;
      return ours && (() => (this.data ? main && this.#do(main) : this.#toggleReady()));
    }
    if (key === "Backspace") return () => this.#edit((it) => (ready ? it : it.slice(0, -1)));
    const blocks = [...palette.map((it) => it.block), ...editorOf().modifiers(state.you)];
    const block = blocks.find((it) => keyFor(it) === key);
    return block && !ready && (() => this.#lay(block));
  }

  #focusMain() {
    this.querySelector(".main")?.focus({ preventScroll: true });
  }

  /** Shows the advice that `question()` resolves to, unless the programme has changed meanwhile. */
  async #ask(question) {
    this.#closeGap();
    await this.#draft.settled();
    const about = () => JSON.stringify([this.#task, this.#draft.value]);
    const asked = about();
    const { result, refusal } = await attempt(question());
    if (about() === asked) this.#tell(result ?? objection(refusal));
  }

  #toggleReady() {
    if (state.you.ready) this.#edit((it) => it);
    else this.#handIn();
  }

  async #handIn() {
    if (!this.#open) return;
    this.#handingIn = true;
    const question = state.questions.ready;
    try {
      if (!(await this.#whileSending(this.#draft.settled()))) return;
      if (!this.#paper && !(await meantIt(this.#opened))) return;
      const asItIs = () => JSON.stringify([this.#task, state.you?.draft, state.you?.ready]);
      const meant = asItIs();
      const sent = deliver("ready", { question }, () => asItIs() === meant);
      const refusal = (await this.#whileSending(sent))?.refusal;
      if (refusal) return this.#tell(objection(refusal));
      this.#advice = null;
    } finally {
      this.#handingIn = false;
      this.update();
    }
  }

  async #whileSending(work) {
    this.#sending = true;
    this.update();
    const outcome = await work;
    this.#sending = false;
    return outcome;
  }
}

customElements.define("fb-editor", Editor);
