// Python to read, with numbered lines.

import { Component, h } from "../core/dom.js";

/** `marks` has a class by line number, such as "running" or "wrong". */
export function listing(text, marks = {}, props = {}) {
  const line = (words, index) => h("li", { class: marks[index + 1] }, words || " ");
  return h("ol.listing", { dir: "ltr", translate: "no", ...props }, text.split("\n").map(line));
}

/** Scrolls a listing's own box, and never the page, to its marked line. */
export function revealLine(box) {
  const line = box?.querySelector(".running, .wrong") ?? box?.querySelector(".current");
  if (!line) return;
  const lowest = line.offsetTop + 2 * line.offsetHeight - box.clientHeight;
  box.scrollTop = Math.min(line.offsetTop, Math.max(box.scrollTop, lowest));
}

/** Its data is `text` and `marks`. It keeps the marked line in view. */
class Listing extends Component {
  view() {
    return listing(this.data.text, this.data.marks);
  }

  drawn() {
    revealLine(this.firstElementChild);
  }
}
customElements.define("fb-listing", Listing);
