// The two places where cards lie: the palette that they come from, and a tray of slots.

import { h } from "../core/dom.js";
import { editorOf } from "../core/games.js";
import { t } from "../core/language.js";
import { state } from "../core/link.js";
import { blockFace, blockName, icon } from "../pieces/pieces.js";
import { keyCap, keyFor, keyShortcut } from "./keys.js";

export const mySeat = () => state.seats?.find((it) => it.player === state.you?.player);

export const isModifier = (block) => editorOf().modifiers(state.you).includes(block);

export const faceOf = (block) => blockFace(state.game, block);

export const nameOf = (block) => blockName(state.game, block);

/** A card to lay. `left` is how many there are, or null if nobody counts. */
export function paletteCard({ block, left = null }, { drag, lay, hinted }) {
  const key = keyFor(block);
  const name = nameOf(block);
  return h(
    "button.block",
    {
      key: block,
      class: [left === 0 && "spent", hinted?.includes(block) && "hinted"].filter(Boolean).join(" "),
      "data-block": block,
      "data-repeats": !isModifier(block), // A second tap may take a modifier off again.
      title: name,
      "aria-label": left === null ? name : t("{block}, {count} left", { block: name, count: left }),
      "aria-keyshortcuts": keyShortcut(key),
      ...drag.handle({ block }, () => lay(block)),
    },
    faceOf(block),
    left !== null && h("span.left", String(left)),
    key && key !== block && h("kbd", keyCap(key)),
  );
}

/**
 * A row of `slots`, holding `blocks`. They can be changed if there is a `drag` and a `take(index)`.
 * `marks` gives some indexes one of: idle, wrong, hinted, running, gap. With `toEnd`, the last slot
 * is a button.
 */
export function tray(options) {
  const { name, label, blocks, slots = blocks.length, marks = {}, drag, take, toEnd } = options;
  const here = (spot, index) => spot?.tray === name && spot.index === index;
  const slot = (_, index) => {
    const block = blocks[index];
    const mark = marks[index];
    const classes = [mark, drag && here(drag.over, index) && "over"];
    if (drag && here(drag.held, index)) classes.push("lifted");
    return h(
      "li.slot",
      {
        "data-slot": index,
        class: classes.filter(Boolean).join(" "),
        "aria-current": mark === "running" ? "step" : null,
      },
      block ? laid(block, index, mark) : empty(index),
      block && BADGES[mark] && h("span.badge", icon(BADGES[mark])),
    );
  };
  const empty = (index) =>
    toEnd && index + 1 === slots
      ? h("button.number", { "aria-label": t("Lay the next card at the end"), onclick: toEnd })
      : h("span.number", { "aria-hidden": true }, `${index + 1}`);
  const laid = (block, index, mark) => {
    const title = describe(nameOf(block), mark);
    if (!take) return h("span.lying", { role: "img", "aria-label": title, title }, faceOf(block));
    return h(
      "button.lying",
      {
        title,
        "aria-label": t("Take back card {slot}: {block}", { slot: index + 1, block: title }),
        ...drag.handle({ block, tray: name, index }, () => take(index)),
      },
      faceOf(block),
    );
  };
  return h(
    "ol.tray.plain",
    {
      "aria-label": label,
      "data-tray": take && name,
      "data-long": slots > SHORT_TRAY,
      tabindex: !take && slots > SHORT_TRAY ? 0 : null,
    },
    Array.from({ length: slots }, slot),
  );
}

const SHORT_TRAY = 5; // More cards than this do not fit across a phone at their full size.
const BADGES = { idle: "battery", wrong: "close", hinted: "hint", running: "play" };

function describe(block, mark) {
  if (mark === "idle") return t("{block} (will not run)", { block });
  if (mark === "wrong") return t("{block} (goes wrong)", { block });
  return block;
}

/** Scrolls a long tray to the card that matters: a marked one, or else the last. */
export function revealSlot(host) {
  const tray = host.querySelector(".tray[data-long]");
  const slot = tray?.querySelector(".running, .wrong, .hinted, .gap") ?? tray?.lastElementChild;
  if (slot) tray.scrollTop = slot.offsetTop - (tray.clientHeight - slot.offsetHeight) / 2;
}
