// Something the server keeps and this device edits, so that a tap shows at once and none is lost.

import { attempt, send, state } from "../core/link.js";
import { pause } from "../core/page.js";

const RETRY_MS = 300;
const PASSING = new Set(["offline", "too-fast"]);

/**
 * Edits are functions from value to value, sent one at a time. One that is refused is left out,
 * and those behind it still count. Without a connection they wait.
 */
export class Draft {
  #edits = [];
  #agreed = null;
  #sending = Promise.resolve();

  /** `kept()` is the server's value, and `command(value)` gives the arguments of `send`. */
  constructor({ kept, command, changed, refused }) {
    Object.assign(this, { kept, command, changed, refused });
  }

  get value() {
    return this.pending ? this.#edits.reduce((it, edit) => edit(it), this.#agreed) : this.kept();
  }

  get pending() {
    return this.#edits.length > 0;
  }

  edit(edit) {
    const idle = !this.pending;
    this.#edits.push(edit);
    if (idle) {
      this.#agreed = this.kept();
      this.#sending = this.#sendAll(this.#edits);
    }
    this.changed();
  }

  /** Resolves when the server has answered every edit: to whether it took them all. */
  async settled() {
    return this.pending ? this.#sending : true;
  }

  /** For when the seat or the round has changed under the edits that are still waiting. */
  abandon() {
    this.#edits = [];
  }

  async #sendAll(edits) {
    let allTaken = true;
    while (edits === this.#edits && edits.length) {
      const value = edits[0](this.#agreed);
      const refusal = state.online ? await refusalOf(...this.command(value)) : { code: "offline" };
      if (edits !== this.#edits) break;
      if (PASSING.has(refusal?.code)) {
        await pause(RETRY_MS);
        continue;
      }
      edits.shift();
      this.#agreed = refusal ? this.kept() : value;
      allTaken &&= !refusal;
      if (refusal) this.refused(refusal);
      this.changed();
    }
    return allTaken && edits === this.#edits;
  }
}

const refusalOf = async (command, args) => (await attempt(send(command, args))).refusal;

export const without = (blocks, index) => blocks.filter((_, at) => at !== index);

/** Where there is no room, the block takes the place of the one at `index`. */
export function inserted(blocks, index, block, slots) {
  const full = blocks.length >= slots;
  return [...blocks.slice(0, index), block, ...blocks.slice(full ? index + 1 : index)];
}
