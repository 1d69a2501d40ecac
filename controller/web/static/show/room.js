// What the pages that a whole room looks at have in common: the facilitator's and the projector's.

import { state, watch } from "../core/link.js";
import { narrate } from "./narrator.js";
import { keepStopAtHand } from "./stop.js";

/** Call once, with the page's component. `insists` is as for `narrate`. */
export function faceTheRoom(page, { insists }) {
  globalThis.speechSynthesis?.addEventListener?.("voiceschanged", () => page.update());
  keepStopAtHand();
  keepScreenOn();
  narrate({ insists });
}

/**
 * With tablets or cards nobody touches the laptop, which would go to sleep in mid-game. Browsers
 * allow this only on the laptop itself, and end it whenever the page is hidden.
 */
function keepScreenOn() {
  let asked = null;
  const follow = () => {
    const isPlaying = state.match && state.match.phase !== "finished";
    const hasPupils = state.classroom?.children.some((it) => it.online);
    if ((isPlaying || state.queue || hasPupils) && !document.hidden) {
      asked ??= navigator.wakeLock?.request("screen").catch(() => null);
    } else {
      asked?.then((lock) => lock?.release());
      asked = null;
    }
  };
  watch(follow);
  document.addEventListener("visibilitychange", follow);
}
