// Fetching a camera's pictures, one at a time.

import { attempt } from "./link.js";
import { pause } from "./page.js";

const asking = new WeakSet();

/**
 * Keeps `element.picture` fresh while the element is on the page and its tab can be seen.
 * `frameMs()` is the least time between two, and `idleMs` the wait while there is none.
 */
export async function keepAsking(element, ask, frameMs, idleMs) {
  if (asking.has(element)) return;
  asking.add(element);
  while (element.isConnected) {
    const beat = pause(frameMs());
    if (!document.hidden) {
      element.picture = (await attempt(ask())).result;
      element.update();
    }
    await (idleMs && (!element.picture || document.hidden) ? pause(idleMs) : beat);
  }
  asking.delete(element);
}
