// Tapping and dragging cards, with fingers or a mouse.

import { h } from "../core/dom.js";

const SLOP_PX = 10; // A guess at how far a small finger slides during a tap.
const ECHO_MS = 500; // A click this soon after a pointer was lifted is the same tap.

let liftedAt = -Infinity;

/**
 * A *card* is `{block}`, with its `tray` and `index` if it is laid. It is dropped on a slot,
 * `{tray, index}`, or on null. Trays carry `data-tray`, and their slots `data-slot`.
 */
export class Drag {
  held = null;
  over = null;
  #host;
  #drop;

  constructor(host, drop) {
    this.#host = host;
    this.#drop = drop;
  }

  /** Taps come from the pointer, since browsers send no click while a second finger is down. */
  handle(card, tap) {
    return {
      onpointerdown: (down) => down.button === 0 && this.#follow(down, card, tap),
      onclick: (click) => (!click.detail || click.timeStamp - liftedAt > ECHO_MS) && tap(),
      ontouchend: (touch) => touch.cancelable && touch.preventDefault(),
      oncontextmenu: (menu) => menu.preventDefault(),
    };
  }

  /** The card under the finger. */
  ghost(face) {
    return this.held && h("div.held", { key: "held", "aria-hidden": true }, face(this.held.block));
  }

  #follow(down, card, tap) {
    const home = down.currentTarget.getBoundingClientRect();
    const listening = new AbortController();
    const on = (type, listener) =>
      addEventListener(type, (it) => it.pointerId === down.pointerId && listener(it), {
        signal: listening.signal,
      });
    const letGo = () => {
      listening.abort();
      if (this.held === card) this.#show(null, null);
    };
    on("pointermove", (move) => {
      const far = Math.hypot(move.x - down.x, move.y - down.y) > SLOP_PX;
      if (this.held === card || (far && !this.held)) this.#carry(card, move);
    });
    on("pointercancel", letGo);
    on("pointerup", (up) => {
      const carried = this.held === card;
      liftedAt = up.timeStamp;
      letGo();
      if (!carried || (!card.tray && holds(home, up))) tap();
      else this.#drop(card, this.#slotAt(up));
    });
  }

  #carry(card, pointer) {
    const box = this.#host.getBoundingClientRect();
    this.#host.style.setProperty("--held-x", `${pointer.x - box.x}px`);
    this.#host.style.setProperty("--held-y", `${pointer.y - box.y}px`);
    this.#show(card, this.#slotAt(pointer));
  }

  #show(held, over) {
    const same = held === this.held && JSON.stringify(over) === JSON.stringify(this.over);
    Object.assign(this, { held, over });
    if (!same) this.#host.update();
  }

  /** Anywhere on a tray counts, as its nearest slot. */
  #slotAt(pointer) {
    const tray = document.elementFromPoint(pointer.x, pointer.y)?.closest("[data-tray]");
    if (!this.#host.contains(tray ?? null)) return null;
    const distances = [...tray.querySelectorAll("[data-slot]")].map((slot) => {
      const { x, y, width, height } = slot.getBoundingClientRect();
      return Math.hypot(x + width / 2 - pointer.x, y + height / 2 - pointer.y);
    });
    return { tray: tray.dataset.tray, index: distances.indexOf(Math.min(...distances)) };
  }
}

const holds = (box, { x, y }) => x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;
