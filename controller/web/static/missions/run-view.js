// A child's programme as the room sees it: from the robots' queue, or put up by the teacher.

import { Component, h, render } from "../core/dom.js";
import { playOf } from "../core/games.js";
import { say, t } from "../core/language.js";
import { state } from "../core/link.js";
import { Live } from "../core/page.js";
import "../pieces/board.js";
import "../pieces/camera.js";
import { icon, seatBlock, seatStyle } from "../pieces/pieces.js";
import "../python/listing.js";
import { smallestPx } from "../show/fit.js";
import { waitingWords } from "../show/words.js";
import { childTags, missionTitle, ROBO, seatsOf, stagePicture, stageOf, stars } from "./pieces.js";
import { RunPlayer, SPEED } from "./player.js";

const MOST_LISTED = 7;

/** `shown` has `children`, `mission` and `you`, and `now` has `scene`, `story` and `verdict`. */
function programmePanel(shown, { scene, verdict }, ...more) {
  const { children, mission, you, code } = shown;
  const lines = verdict ? { [verdict.code?.line]: "wrong" } : { [scene.line]: "running" };
  const card = (block, index) =>
    seatBlock(scene.game, block, {
      lit: !verdict && index + 1 === scene.slot,
      wrong: index + 1 === verdict?.slot,
    });
  const equipped = {
    game: { ...scene.game, players: { [ROBO]: you } },
    match: { running: !verdict && { player: ROBO, inner: scene.inner } },
  };
  return h(
    "section.run-programme",
    { style: seatStyle(children[0]) },
    h("h2", childTags(children)),
    h("p.run-mission", stagePicture(stageOf(mission)), missionTitle(mission), more),
    code === null
      ? h("div.seat-cards", { class: you.draft.length > 12 && "many" }, you.draft.map(card))
      : h("fb-listing", { ".data": { text: code, marks: lines } }),
    playOf(scene).equipment(equipped, ROBO),
    verdict?.stars > 0 && stars(verdict.stars),
  );
}

function sentenceOf({ story, verdict }) {
  if (verdict) return verdict.stars ? t("Well done!") : say(verdict.say);
  return say(story.at(-1)?.say);
}

const board = ({ children }, { scene, story }, speed) =>
  h("fb-board", {
    ".data": { game: scene.game, seats: seatsOf(children), story, speed, smallestPx: smallestPx() },
  });

function layout({ picture, side, sentence, sign, corner }) {
  return h(
    "div.run-view",
    h("div.run-picture", picture),
    h("div.run-side", side),
    h("div.run-foot", sign || h("p.run-sentence", { role: "status" }, sentence), corner),
  );
}

function waitingList(runs, controls) {
  const line = (run, index) =>
    h(
      "li",
      { key: run.id },
      h("b", index + 1),
      h("span.run-names", childTags(run.children)),
      controls?.(run, index),
    );
  return h("ol.run-queue.plain", { "aria-label": t("Waiting") }, runs.map(line));
}

/** Its data is the waiting runs. A projector cannot scroll, so those that do not fit are counted. */
class NextRuns extends Component {
  #redraw = () => this.update();

  connectedCallback() {
    super.connectedCallback();
    addEventListener("resize", this.#redraw);
  }

  disconnectedCallback() {
    removeEventListener("resize", this.#redraw);
  }

  view(listed = MOST_LISTED) {
    const count = this.data.length - listed;
    return [waitingList(this.data.slice(0, listed)), count > 0 && h("p", t("And {count} more", { count }))];
  }

  drawn() {
    let listed = Math.min(MOST_LISTED, this.data.length);
    while (listed > 0 && this.scrollHeight > this.clientHeight + 1) render(this, this.view(--listed));
  }
}
customElements.define("fb-next-runs", NextRuns);

/** With `controls(run, index)`, every waiting run is listed, and has them. */
export function queueView({ camera, tools, task, controls, sign, corner }) {
  const { queue, table } = state;
  const { running, waiting } = queue;
  const side = [
    h("div.show-heading", h("h1", t("Run it on the robot")), tools),
    task,
    !task && running && programmePanel(running, running),
    !task && (controls ? waitingList(waiting, controls) : h("fb-next-runs", { ".data": waiting })),
  ];
  const drawn = running
    ? board(running, running, queue.speed)
    : h("div.run-idle", { "aria-hidden": true }, icon("robot"));
  const isFilmed = camera && table.has_camera && (!running || running.robot);
  const picture = isFilmed
    ? h("fb-camera", { ".data": { scene: filmed(running), instead: drawn, closeUp: true } })
    : drawn;
  return layout({ picture, side, sentence: queueSentence(), sign, corner });
}

/** The mission, to draw over the camera's picture. The robot that runs bears the child's name. */
function filmed(running) {
  if (!running) return { game: { features: {}, places: {} }, seats: [], table: {} };
  const [child] = running.children;
  const game = { ...running.scene.game, places: { [child.name]: null } };
  const seats = [...seatsOf([child]), { ...child, player: child.name, robot: running.robot }];
  return { game, seats, table: {} };
}

function queueSentence() {
  const { queue, table } = state;
  if (table.waiting) return say(table.trouble?.say) || waitingWords();
  if (!table.ready) return t("The robots are getting ready…");
  if (queue.running) return sentenceOf(queue.running) || t("Robo is on its way to the start.");
  if (queue.paused) return t("The robots are having a break.");
  return t("Tap the robot button on your tablet to send your programme here.");
}

/** Its data may have `tools`, `sign` and `corner`. It runs the programme when it is asked to. */
class Spotlight extends Live {
  #run = new RunPlayer(() => this.update());
  #seq = null;

  disconnectedCallback() {
    super.disconnectedCallback();
    this.#run.clear();
  }

  view() {
    const { spotlight } = state;
    if (!spotlight) return null;
    if (spotlight.seq !== this.#seq) {
      this.#seq = spotlight.seq;
      if (spotlight.runs) this.#run.play(spotlight);
      else this.#run.clear();
    }
    const { scene, story, verdict } = this.#run;
    const now = { scene: scene ?? { game: spotlight.game }, story, verdict };
    return layout({
      ...this.data,
      picture: board(spotlight, now, SPEED),
      side: [programmePanel(spotlight, now), this.data?.tools],
      sentence: sentenceOf(now) || t("What will this programme do?"),
    });
  }
}
customElements.define("fb-spotlight", Spotlight);
