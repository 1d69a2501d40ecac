// Whether the laptop shows the class's page, and which of its tabs. A reload comes back to it.

import { state } from "../core/link.js";
import { recall, remember } from "../core/remembered.js";

/** Null while the page is closed. It cannot be closed while the robots take programmes. */
export const currentTab = () => recall("class-tab") ?? (state.queue ? "robots" : null);

export function showTab(tab) {
  remember("class-tab", tab);
  document.dispatchEvent(new Event("class-tab"));
}
