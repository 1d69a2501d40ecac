// Shows a run that the server has worked out, one scene after another.

const STEP_MS = 600; // A little longer than the board's animation of a move, at this speed.
export const SPEED = 1.25;
const CARD_MS = 120; // For a card to light up before the robot sets off.

let lastSeq = 0;

/** What the robot does not act, such as paying energy, keeps nobody waiting. */
const lengthMs = ({ entry, is_acted: isActed }) => (entry ? isActed * STEP_MS : CARD_MS);

export class RunPlayer {
  /** The run's `verdict`, once all of it has been shown. */
  verdict = null;
  /** The scene that is being shown, or null before the first. */
  scene = null;
  /** For the board, which draws the effects of entries that are new to it. */
  story = [];
  #timer = 0;
  #changed;

  constructor(changed) {
    this.#changed = changed;
  }

  get isPlaying() {
    return this.#timer !== 0;
  }

  play({ scenes, verdict }, { glidesBack = true } = {}) {
    const hasMoved = glidesBack && this.scene !== null;
    this.clear();
    const show = (index) => {
      const scene = scenes[index];
      if (scene?.entry) this.story = [...this.story, { ...scene.entry, seq: ++lastSeq }];
      this.scene = scene ?? this.scene;
      this.verdict = scene ? null : verdict;
      this.#timer = scene ? setTimeout(show, lengthMs(scene), index + 1) : 0;
      this.#changed();
    };
    // A robot that has run before first glides back to its start.
    this.#timer = setTimeout(show, hasMoved ? STEP_MS : 0, 0);
  }

  clear() {
    clearTimeout(this.#timer);
    [this.verdict, this.scene, this.story, this.#timer] = [null, null, [], 0];
    this.#changed();
  }
}
