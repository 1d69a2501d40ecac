// When the game asks for something new, the keyboard goes there.

/** Props for the element that should get the focus when it appears. */
export const lead = { "data-lead": true, tabindex: -1 };

/** The same for a button, which stays in the tab order. */
export const leadButton = { "data-lead": true };

const led = new WeakSet();

export function followLead(page) {
  const element = page.querySelector("[data-lead]");
  if (!element || led.has(element) || document.querySelector("dialog[open]")) return;
  led.add(element);
  element.focus({ preventScroll: true });
}
