// Fetching a camera's pictures, one at a time.

import { h } from "./dom.js";
import { attempt } from "./link.js";
import { pause } from "./page.js";

const asking = new WeakSet();

/** Not an `img`: Chromium keeps each picture that one has shown, a gigabyte in five minutes. */
export function canvasFor({ width, height }, label, props) {
  const meaning = label ? { role: "img", "aria-label": label } : { "aria-hidden": true };
  return h("canvas", { width, height, ...meaning, ...props });
}

export const bytesOf = (base64) => {
  const letters = atob(base64);
  return new Uint8Array(letters.length).map((_, at) => letters.charCodeAt(at));
};

/**
 * Keeps `element.picture` fresh, and paints it on the element's canvas, while the element is on
 * the page and its tab can be seen.
 * `frameMs()` is the least time between two, and `idleMs` the wait while there is none.
 */
export async function keepAsking(element, ask, frameMs, idleMs) {
  if (asking.has(element)) return;
  asking.add(element);
  while (element.isConnected) {
    const beat = pause(frameMs());
    if (!document.hidden) await show(element, (await attempt(ask())).result);
    await (idleMs && (!element.picture || document.hidden) ? pause(idleMs) : beat);
  }
  asking.delete(element);
}

async function show(element, picture) {
  const bitmap = picture && (await decode(picture.jpeg));
  element.picture = bitmap && picture;
  element.update();
  await null; // It has now been drawn, with its canvas.
  if (!bitmap) return;
  const canvas = element.querySelector("canvas");
  canvas?.getContext("2d").drawImage(bitmap, 0, 0, canvas.width, canvas.height);
  bitmap.close();
}

const decode = (jpeg) =>
  createImageBitmap(new Blob([bytesOf(jpeg)], { type: "image/jpeg" })).catch(() => null);
