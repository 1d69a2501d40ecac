// What the players of Polygon enter, on a tablet or on the laptop.

import { openPopup } from "/static/core/dialog.js";
import { h } from "/static/core/dom.js";
import { USUAL } from "/static/core/games.js";
import { say, t } from "/static/core/language.js";
import { state } from "/static/core/link.js";
import { act, Live } from "/static/core/page.js";
import { faceOf, nameOf, paletteCard, tray } from "/static/editor/cards.js";
import { Draft, hasUnsent, inserted, without } from "/static/editor/draft.js";
import { Drag } from "/static/editor/drag.js";
import { keyFor, keyOf } from "/static/editor/keys.js";
import { icon, seatBlock } from "/static/pieces/pieces.js";
import { bays, energyBar, FUNCTIONS, NAME, sensorFace, sensorName, SENSORS } from "./game.js";

const SLOTS = { alpha: 3, beta: 3, event: 2 };
const PARTS = Object.keys(SLOTS);

export const keys = {
  ...USUAL.editor.keys,
  wait: "1",
  collect: "2",
  "unload a": "3",
  "unload b": "4",
  "unload c": "5",
  laser: "6",
  alpha: "7",
  beta: "8",
};
export const mishaps = [
  "blocked",
  "nothing-to-collect",
  "bays-full",
  "bay-empty",
  "laser-failed",
  "programme-cut",
];
export const successes = ["scored"];

export const python = {
  example: [
    "def play(view):",
    '    if view["on_item"]:',
    '        return ["collect"]',
    '    if view["obstacle_ahead"]:',
    '        return ["right"]',
    '    return ["forward"]',
  ].join("\n"),
  statements: [
    ...["forward", "backward", "left", "right", "collect", "unload a"].map((it) => `return ["${it}"|]`),
    "print(view)",
  ],
  senses: ["on_item", "on_goal", "carrying", "obstacle_ahead", "opponent_in_view"].map((it) => `view["${it}"]`),
};

/** The bays and the battery, and what the programme that is being written would cost. */
export function gauges(game) {
  const { match, you } = state;
  const writing = match.phase === "programming";
  const { energy, bays: load } = game.players[you.player];
  const change = writing && game === state.game ? you.energy?.change : 0;
  const battery = () =>
    h("p.battery", energyBar(energy, change), writing && h("small", energyCost(you.energy?.change)));
  return load && h("div.gauges", bays(load), energy !== null && battery());
}

function energyCost(change) {
  if (change < 0) return t("Uses {count} energy", { count: -change });
  return change > 0 ? t("Gains {count} energy", { count: change }) : t("Uses no energy");
}

export function advice() {
  const warning = state.you.energy?.warning;
  return warning && { text: say(warning), tone: "bad" };
}

export function worksheetRows({ parts = [], sensors }, boxes) {
  const sign = (part) =>
    part === "event"
      ? sensors.map((it) => seatBlock({ name: NAME }, it))
      : seatBlock({ name: NAME }, part);
  return parts.map((part) => h("div.row", sign(part), icon("right"), boxes(SLOTS[part])));
}

export const sideButton = (opened) => workshopDoor(() => opened(openWorkshop()));

export function restore(opened) {
  if (hasUnsent("functions")) opened(openWorkshop());
}

export async function mayHandIn(ask, opened) {
  const { you } = state;
  if (!you.may_equip || isEquipped(you) || mayChange()) return true;
  const answer = await ask({
    picture: FUNCTIONS.map(faceOf),
    question: t("You can build functions only now. Do you want to?"),
    back: t("Build functions"),
    on: t("Play without"),
  });
  if (answer === "back") opened(openWorkshop());
  return answer === "on";
}

/** The functions that somebody else built in secret are replaced too. */
export const unseal = ({ may_equip: mayEquip, alpha, beta, event }) =>
  !mayEquip || act("equip", { alpha, beta, event });

// Level 3: the two functions and the event, which are built in round 1 and usually fixed.

const mayChange = () => state.game.rules.change_functions;

/** A mission offers only some. */
const offeredParts = () => state.you.parts ?? PARTS;
const offeredSensors = () => state.you.sensors ?? SENSORS;

const isEquipped = (you) => PARTS.some((part) => you[part]);

const openWorkshop = () =>
  openPopup("workshop", t("Functions and event"), h("fb-workshop.card-dialog"));

/** The button that opens the workshop, and shows what has been built. */
function workshopDoor(open) {
  const { you } = state;
  if (!you.may_equip && !isEquipped(you)) return null;
  const built = (sign, blocks) => h("span.built", sign, "=", blocks.map(faceOf));
  const inviting = !isEquipped(you);
  const functions = FUNCTIONS.filter((it) => offeredParts().includes(it));
  return h(
    "button.door",
    {
      class: inviting && "inviting",
      "aria-label": inviting ? null : t("Functions and event"),
      onclick: open,
    },
    inviting && [
      h("span.signs", functions.length > 0 ? functions.map(faceOf) : offeredSensors().map(sensorFace)),
      h("span", functions.length > 0 ? t("First build your functions!") : t("First choose an event!")),
    ],
    FUNCTIONS.map((part) => you[part] && built(faceOf(part), you[part])),
    you.event && built(sensorFace(you.event.when), you.event.do),
    you.may_equip && icon("pencil"),
  );
}

class Workshop extends Live {
  /** Where a tapped card goes. */
  #part = offeredParts()[0];
  #problem = null;
  #drag = new Drag(this, (card, slot) => this.#drop(card, slot));
  // The server keeps a sensor only once it has a reaction.
  #when = state.you.event?.when ?? SENSORS[0];
  #kit = new Draft({
    name: "functions",
    kept: () => ({
      alpha: state.you?.alpha ?? [],
      beta: state.you?.beta ?? [],
      event: state.you?.event?.do ?? [],
      when: state.you?.event?.when ?? null,
    }),
    command: ({ alpha, beta, event, when }) => [
      "equip",
      {
        alpha: alpha.length ? alpha : null,
        beta: beta.length ? beta : null,
        event: event.length ? { when, do: event } : null,
      },
    ],
    changed: () => this.update(),
    refused: (refusal) => (this.#problem = say(refusal.say)),
  });
  #onKey = (event) => this.#press(event);

  connectedCallback() {
    super.connectedCallback();
    document.addEventListener("keydown", this.#onKey);
    this.#kit.restore();
    this.#when = this.#kit.value.when ?? this.#when;
  }

  disconnectedCallback() {
    super.disconnectedCallback();
    document.removeEventListener("keydown", this.#onKey);
  }

  view() {
    if (!state.you) return null;
    const open = state.you.may_equip;
    const onlyOnce = open
      ? t("Build them now. After round 1 they stay the same.")
      : t("These stay the same for the whole game.");
    const note = mayChange() ? t("You can change them again later.") : onlyOnce;
    const cutOff = !state.online || state.silent;
    const status = cutOff ? t("The connection is lost. Trying again…") : note;
    return [
      h("h2", t("Functions and event")),
      offeredParts().map((part) => this.#bench(part, open)),
      open && offeredParts().includes("event") && this.#sensors(),
      open && this.#palette(),
      h(
        "footer",
        h("p", { role: "status", class: this.#problem && "warning" }, this.#problem ?? status),
        h("button.go", { autofocus: true, onclick: () => this.#close() }, icon("check"), t("Done")),
      ),
      this.#drag.ghost(faceOf),
    ];
  }

  #bench(part, open) {
    const name = part === "event" ? t("Event") : nameOf(part);
    const sign = [
      part === "event" ? sensorFace(this.#when) : faceOf(part),
      h("span", part === "event" ? [h("small", name), " ", sensorName(this.#when)] : name),
    ];
    const chosen = open && part === this.#part;
    return h(
      "section.bench",
      { class: chosen && "chosen", onclick: () => this.#choose(part) },
      open ? h("button.sign", { "aria-pressed": chosen }, sign) : h("p.sign", sign),
      tray({
        name: part,
        label: name,
        blocks: this.#kit.value[part],
        slots: SLOTS[part],
        drag: this.#drag,
        take: open && ((index) => this.#edit(part, (it) => without(it, index))),
      }),
    );
  }

  #sensors() {
    const choose = (when) => {
      this.#when = when;
      this.#edit("event", (it) => it);
    };
    const button = (when) =>
      h(
        "button",
        {
          title: sensorName(when),
          "aria-label": sensorName(when),
          "aria-pressed": when === this.#when,
          onclick: () => choose(when),
        },
        sensorFace(when),
      );
    const label = t("When does your robot react?");
    return h("div.sensors", { role: "group", "aria-label": label }, offeredSensors().map(button));
  }

  #palette() {
    const how = { drag: this.#drag, lay: (block) => this.#lay(block) };
    return h(
      "div.palette",
      { role: "group", "aria-label": t("Cards") },
      this.#blocks().map((block) => paletteCard({ block }, how)),
    );
  }

  #blocks() {
    return state.you.palette.map((it) => it.block).filter((it) => !FUNCTIONS.includes(it));
  }

  #choose(part) {
    this.#part = part;
    this.update();
  }

  #edit(part, edit) {
    this.#problem = null;
    this.#part = part;
    const when = this.#when;
    this.#kit.edit((kit) => {
      const built = { ...kit, [part]: edit(kit[part]) };
      return { ...built, when: built.event.length ? when : null };
    });
  }

  #lay(block) {
    if (this.#kit.value[this.#part].length < SLOTS[this.#part]) {
      return this.#edit(this.#part, (it) => [...it, block]);
    }
    this.#problem = t("This row is full. Choose another row, or take a card back.");
    this.update();
  }

  #drop(card, slot) {
    if (card.tray) this.#edit(card.tray, (it) => without(it, card.index));
    if (slot) this.#edit(slot.tray, (it) => inserted(it, slot.index, card.block, SLOTS[slot.tray]));
  }

  #press(event) {
    const key = state.you?.may_equip && keyOf(event, this);
    const block = key && this.#blocks().find((it) => keyFor(it) === key);
    if (!block && key !== "Backspace") return;
    event.preventDefault();
    if (event.repeat) return;
    if (block) this.#lay(block);
    else this.#edit(this.#part, (it) => it.slice(0, -1));
  }

  async #close() {
    if (await this.#kit.settled()) this.closest("dialog").close();
  }
}

customElements.define("fb-workshop", Workshop);
