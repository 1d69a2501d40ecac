// <fb-children>: who is on which mission, who is stuck, and picking a stage for them.

import { h } from "../core/dom.js";
import { listed, say, t } from "../core/language.js";
import { state } from "../core/link.js";
import { act, Live } from "../core/page.js";
import { childPicture, missionTitle, stageNamed, stageOf, stagePicture } from "../missions/pieces.js";
import "../missions/run-view.js";
import { icon, seatStyle } from "../pieces/pieces.js";
import { iconButton, menu, textButton } from "../planner/fields.js";
import { joinPanel } from "../show/panels.js";
import { invitation } from "../show/scene.js";

// Guesses at when a teacher would want to come over.
const STUCK_MISSES = 3;
const STUCK_S = 180;
const LOOK_AGAIN_MS = 10_000;

const isStuck = ({ work, online }) =>
  online &&
  work &&
  (work.misses >= STUCK_MISSES || (!work.solved && Date.now() / 1000 - work.since_s > STUCK_S));

class Children extends Live {
  #chosen = new Set();
  #timer = 0;

  connectedCallback() {
    super.connectedCallback();
    this.#timer = setInterval(() => this.update(), LOOK_AGAIN_MS);
  }

  disconnectedCallback() {
    super.disconnectedCallback();
    clearInterval(this.#timer);
  }

  view() {
    if (state.spotlight) return spotlight();
    const present = state.classroom.children.filter((it) => !it.absent);
    const stuck = present.filter(isStuck).map((it) => it.name);
    const chosen = present.map((it) => it.id).filter((id) => this.#chosen.has(id));
    return h(
      "div.class-live",
      h(
        "div.stack",
        h(
          "div.row",
          this.#stageMenu(chosen),
          chosen.length === 0 && present.length > 1 && h("span.soft", t("Tap children to pick a stage for them alone.")),
        ),
        h("p.stuck-names", { role: "status" }, stuck.length > 0 && t("Stuck: {names}", { names: listed(stuck) })),
        !state.classroom.name && h("p", t("With no class, tablets play as guests, and nothing is saved.")),
        h("ul.child-cards.plain", present.map((it) => this.#card(it))),
      ),
      h("aside.stack", waysIn()),
    );
  }

  #stageMenu(chosen) {
    const some = chosen.length > 0;
    const options = [[null, t("Their own choice")], ...state.ladder.map((it) => [it.stage, say(it.title)])];
    const pick = async (stage) => {
      if (await act("class-stage", { stage, children: some ? chosen : null })) this.#chosen.clear();
      this.update();
    };
    return h(
      "label.row",
      h("b", some ? t("Stage for these ({count})", { count: chosen.length }) : t("Stage for all")),
      menu(options, some ? undefined : state.classroom.stage_for_all, pick),
    );
  }

  #card(child) {
    const { id, name, work, online, stage } = child;
    const toggle = () => {
      if (!this.#chosen.delete(id)) this.#chosen.add(id);
      this.update();
    };
    const doing = work && [
      stagePicture(stageOf(work.mission)),
      missionTitle(work.mission),
      work.solved && icon("check"),
    ];
    const facts = [
      work && !online && t("Not connected"),
      work?.misses > 0 && t("Misses: {count}", { count: work.misses }),
    ];
    return h(
      "li.child-card",
      { key: id, style: seatStyle(child), class: [isStuck(child) && "is-stuck", !online && "is-away"] },
      h(
        "button.child-pick",
        { "aria-pressed": this.#chosen.has(id), onclick: toggle },
        childPicture(child),
        h(
          "span.child-facts",
          h("b", h("bdi", name)),
          h("span.fact", doing || (stage && say(stageNamed(stage).title))),
          h("small", isStuck(child) && icon("warning"), facts.filter(Boolean).join(" · ")),
        ),
      ),
      work && iconButton("projector", t("Show the programme of {player}", { player: name }), () => act("class-show", { child: id })),
    );
  }
}
customElements.define("fb-children", Children);

function waysIn() {
  const { lan, join } = state.console;
  const tryHere = () => open(`/join#${join.code}`, "floorbots-missions");
  return [
    invitation(state) && joinPanel(join),
    lan && join.problem && h("p.warning", say(join.problem)),
    !lan && textButton("qr", t("Let tablets join"), () => act("settings", { lan: true }), { class: "go" }),
    textButton("computer", t("Play missions on this computer"), tryHere),
  ];
}

function spotlight() {
  const tools = h(
    "div.row",
    textButton("play", t("Run it"), () => act("class-run-shown"), { class: "go" }),
    textButton("close", t("Take it off the projector"), () => act("class-show", { child: null })),
  );
  return h("fb-spotlight", { ".data": { tools } });
}
