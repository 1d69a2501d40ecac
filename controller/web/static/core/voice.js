// Speaking, with this device's own voices only: the others send the words to their makers.

import { language } from "./language.js";
import { recall, remember } from "./remembered.js";

const synthesis = globalThis.speechSynthesis;
const RATE = 0.9; // A guess at what four-year-olds can follow.

synthesis?.getVoices(); // Some browsers start loading them only when asked.

const voice = () =>
  synthesis?.getVoices().find((it) => it.localService && it.lang.startsWith(language()));

export const hasVoice = () => Boolean(voice());
export const isMuted = () => recall("muted", false);

export const hush = () => synthesis?.cancel();

export function mute(muted) {
  remember("muted", muted);
  hush();
}

/** Cuts off whatever is being said, unless `after`. What was `asked` for is said even if muted. */
export function speak(text, { after = false, asked = false } = {}) {
  if ((isMuted() && !asked) || !hasVoice()) return;
  if (!after) synthesis.cancel();
  const words = new SpeechSynthesisUtterance(text);
  synthesis.speak(Object.assign(words, { voice: voice(), lang: voice().lang, rate: RATE }));
}
