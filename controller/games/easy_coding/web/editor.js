// What the players of Easy Coding enter, on a tablet or on the laptop.

import { h } from "/static/core/dom.js";
import { USUAL } from "/static/core/games.js";
import { cellsOf } from "/static/core/grid.js";
import { say, t } from "/static/core/language.js";
import { state, watch } from "/static/core/link.js";
import { act, Live } from "/static/core/page.js";
import { recall, remember } from "/static/core/remembered.js";
import { speak } from "/static/core/voice.js";
import { speech } from "/static/editor/panels.js";
import { followShape } from "/static/editor/shape.js";
import "/static/pieces/board.js";
import { icon } from "/static/pieces/pieces.js";
import { animalName, lostAnimal, MOST_VIA, NAME, pictureOf, withMissionLaid } from "./game.js";

const NUMBER_KEYS = Object.fromEntries([..."23456789"].map((digit) => [digit, digit]));

export const keys = { up: "Up", down: "Down", ...USUAL.editor.keys, ...NUMBER_KEYS };
export const readsAloud = true;
export const trayGrows = true;
export const mishaps = ["failed"];
export const successes = ["arrived"];
export const spokenOnDevice = ["arrived", "failed", "laid-nothing", "rosette-earned"];

export const modifiers = (you) => (you.numbers ?? []).map(String);

/** The number that an arrow already has comes off again. */
export function modified(block, number) {
  const [arrow, had] = block.split(" ");
  return had === number ? arrow : `${arrow} ${number}`;
}

export const modifierTooEarly = () => t("First tap an arrow, then a number.");

export const cardsIn = (block) => block.split(" ");

/** The arrows lie round the animal that they look for. */
export function palette(arrows, numbers) {
  const { game } = state;
  const label = { role: "img", "aria-label": animalName(game) };
  const compass = h("div.compass", arrows, h("span.animal", label, pictureOf(lostAnimal(game))));
  return { class: "arrows", content: [compass, numbers.length > 0 && h("div.numbers", numbers)] };
}

/** Everyone starts on the same cell, each alone on the board. */
export const placesWhileWriting = ({ mission, places }, player) =>
  mission ? { [player]: `${mission.start} ${mission.facing ?? "north"}` } : places;

export function gauges() {
  const { match, you } = state;
  if (match.phase !== "programming" || !you.numbers?.length) return null;
  return h("p.gauges.cost", t("Cards laid: {count}", { count: you.cost }));
}

export function advice(blocks) {
  const failed = blocks.length > 0 && failure(state.you.player, blocks);
  if (failed) return failed;
  return state.game.mission?.via.length
    ? { text: t("Tap the arrows. Go over every stepping stone to the animal.") }
    : { text: t("Tap the arrows to show the robot the way to the lost animal.") };
}

export const verdict = (player, blocks) =>
  state.game.players[player].success
    ? { text: t("You found the animal!"), tone: "good" }
    : failure(player, blocks);

/** If the cards only ran out, the last one is no more to blame than any other. */
export const slotAtFault = ({ why, slot }) => (["edge", "obstacle"].includes(why) ? slot : null);

// Where each player's last run failed. The story forgets that when the programmes are given back
// to be mended, which is just when a child needs it.

function knownFailures() {
  const { id, runs } = recall("failures", {});
  return new Map(id === state.match.id ? runs : []);
}

watch(({ story }) => {
  if (!story || state.game.name !== NAME) return;
  const runs = knownFailures();
  for (const { event, say: phrase } of story) {
    if (event.type === "round-began" || event.type === "mission-began") runs.clear();
    if (event.type !== "failed" && event.type !== "laid-nothing") continue;
    const { blocks } = state.seats.find((it) => it.player === event.player);
    runs.set(event.player, { phrase, slot: slotAtFault(event), blocks });
  }
  remember("failures", { id: state.match.id, runs: [...runs] });
});

/** As advice, if `blocks` are what this player failed with. Otherwise null. */
function failure(player, blocks) {
  const run = knownFailures().get(player);
  if (!run || String(run.blocks ?? []) !== String(blocks ?? [])) return null;
  return { text: say(run.phrase), tone: "hint", marks: run.slot && { [run.slot - 1]: "wrong" } };
}

export const nextPicture = ({ game }) => pictureOf(lostAnimal(game));

// Placing a mission: the animal, the start, then cells to pass through.

export const outcomePage = "fb-mission";

export const outcomeNews = (outcome) => t("{player} is hiding the animal.", outcome);

const featureOn = (cell, kind) => state.game.features[cell]?.find((it) => it.kind === kind);
const bandOf = (cell) => featureOn(cell, "band")?.detail;

class Mission extends Live {
  /** The goal, the start, and then the pass-through cells. */
  #cells = [];
  #task = null;
  #spoken = null;

  get #expected() {
    return state.match?.outcome?.kind === "mission" ? state.match.outcome.expected : null;
  }

  view() {
    if (!this.#expected) return null;
    const task = `${state.match.id} ${state.game.round}`;
    if (task !== this.#task) [this.#task, this.#cells, this.#spoken] = [task, [], null];
    const [goal, start, ...via] = this.#cells;
    const { feature, text } = this.#step();
    const data = {
      game: withMissionLaid(state.game, { goal, start, via }),
      seats: state.seats,
      marks: start ? [] : cellsOf(state.game.size).filter((cell) => this.#fits(cell)),
      pick: (cell) => this.#pick(cell),
      pickable: (cell) => this.#fits(cell),
    };
    const button = (props, picture, label) => h("button", props, icon(picture), h("span", label));
    return h(
      "div.desk",
      h("div.view", h("fb-board", { ".data": data })),
      h(
        "div.work",
        h("div.next", pictureOf(feature)),
        speech({ text }, true),
        h(
          "div.actions",
          button(
            { disabled: !goal, onclick: () => this.#set(this.#cells.slice(0, -1)) },
            "undo",
            t("Take back"),
          ),
          button({ onclick: () => act("mission", this.#expected) }, "dice", t("Choose for me")),
          button(
            {
              class: "main go",
              disabled: !start,
              onclick: () => act("mission", { goal, start, via }),
            },
            "check",
            t("Done"),
          ),
        ),
      ),
    );
  }

  drawn() {
    followShape(this);
    const text = this.#expected && this.#step().text;
    if (text && text !== this.#spoken) speak(text, { after: !this.#spoken });
    this.#spoken = text;
  }

  #step() {
    const [goal, start, ...via] = this.#cells;
    if (!goal) {
      return {
        feature: lostAnimal(state.game),
        text: t("Where is the lost animal? Tap a marked cell."),
      };
    }
    if (!start) {
      const text = t("Where does the robot start? Tap a marked cell.");
      return { feature: { kind: "start" }, text };
    }
    if (via.length < this.#expected.via.length) {
      const text = t("Tap a cell for a stepping stone.");
      return { feature: { kind: "via" }, text };
    }
    return { feature: lostAnimal(state.game), text: t("All set? Tap the green tick.") };
  }

  /** The game's own choice shows which band each card belongs on. */
  #fits(cell) {
    const [goal, start, ...via] = this.#cells;
    if (featureOn(cell, "obstacle") || cell === goal || cell === start) return false;
    if (start) return via.includes(cell) || via.length < MOST_VIA[state.game.level];
    return bandOf(cell) === bandOf(goal ? this.#expected.start : this.#expected.goal);
  }

  #pick(cell) {
    const cells = this.#cells;
    this.#set(cells.includes(cell) ? cells.filter((it) => it !== cell) : [...cells, cell]);
  }

  #set(cells) {
    this.#cells = cells;
    this.update();
  }
}

customElements.define("fb-mission", Mission);
