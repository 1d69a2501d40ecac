// A mission's Python while it is typed. This device has the newest text, and the server follows.

import { attempt, send, state } from "../core/link.js";

const SEND_AFTER_MS = 300;

export class CodeDraft {
  /** `{mission, text}`, until the server has it. */
  #unsent = null;
  #timer = 0;

  get text() {
    return this.#unsent?.mission === state.mission.id ? this.#unsent.text : state.you.code;
  }

  edit(text) {
    if (this.#unsent?.mission !== state.mission.id) this.settled();
    this.#unsent = { mission: state.mission.id, text };
    this.#timer ||= setTimeout(() => this.settled(), SEND_AFTER_MS);
  }

  /** Back to what the mission gives, or to what the child's cards say. */
  async startAgain() {
    this.#unsent = null;
    await attempt(send("mission-code", { mission: state.mission.id, lines: null }));
  }

  /** Resolves to whether the server has every edit. If not, it tries again by itself. */
  async settled() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    const sent = this.#unsent;
    if (!sent) return true;
    const lines = sent.text.split("\n");
    const { refusal } = await attempt(send("mission-code", { mission: sent.mission, lines }));
    const mayPass = refusal && state.mission?.id === sent.mission;
    if (mayPass) this.#timer ||= setTimeout(() => this.settled(), SEND_AFTER_MS);
    else if (this.#unsent === sent) this.#unsent = null;
    return !refusal;
  }
}
