// <fb-python> edits Python, with buttons so that a tablet needs little typing.
//
// Its data is `text`, `onedit(text)`, the `marks` of listing.js, what the code `printed`, whether it
// is `locked`, and the buttons' `statements` and `senses`, as typing.js takes them.

import { Component, h } from "../core/dom.js";
import { t } from "../core/language.js";
import { repeatable } from "../core/presses.js";
import { icon } from "../pieces/pieces.js";
import { listing, revealLine } from "./listing.js";
import * as typing from "./typing.js";

const [MOST_LINES, LONGEST_LINE] = [100, 200]; // The server's limits.
const KEYWORDS = {
  for: "for i in range(3|):",
  while: "while |:",
  if: "if |:",
  elif: "elif |:",
  else: "else:",
};

const fits = (text) => {
  const lines = text.split("\n");
  return lines.length <= MOST_LINES && lines.every((it) => it.length <= LONGEST_LINE);
};

class PythonEditor extends Component {
  #caret = Number.POSITIVE_INFINITY;
  #isTooLong = false;

  get #now() {
    const { text } = this.data;
    return { text, caret: Math.min(this.#caret, text.length) };
  }

  view() {
    const { text, marks, locked, printed } = this.data;
    const follow = ({ target }) => {
      this.#caret = target.selectionStart;
      this.update();
    };
    const field = h("textarea", {
      value: text,
      readonly: locked,
      "aria-label": t("Your Python"),
      dir: "ltr",
      wrap: "off",
      autocapitalize: "none",
      autocomplete: "off",
      autocorrect: "off",
      spellcheck: "false",
      oninput: ({ target }) => this.#edit({ text: target.value, caret: target.selectionStart }),
      onkeydown: (event) => this.#press(event),
      onkeyup: follow,
      onclick: follow,
    });
    const lit = { [typing.lineAt(this.#now)]: !locked && "current", ...marks };
    return [
      h("div.python-box", h("div.python-text", listing(text, lit, { "aria-hidden": true }), field)),
      this.#isTooLong && h("p.warning", { role: "alert" }, t("There is no room for more.")),
      printed && h("pre.python-printed", { tabindex: 0 }, printed),
      !locked && this.#buttons(),
    ];
  }

  drawn() {
    const field = this.querySelector("textarea");
    if (field.value !== this.data.text) field.value = this.data.text;
    revealLine(this.querySelector(".python-box"));
  }

  #buttons() {
    const { statements, senses } = this.data;
    // The text keeps the focus, so a tablet's keyboard neither comes nor goes.
    const key = (content, change, props) =>
      repeatable(
        h(
          "button",
          { onmousedown: (event) => event.preventDefault(), onclick: () => this.#apply(change), ...props },
          content,
        ),
      );
    const words = (kind, add) => (marked) =>
      key(marked.replace("|", ""), (now) => add(now, marked), { class: kind });
    const keyword = ([word, marked]) =>
      key(word, (now) => typing.withStatement(now, marked), { class: "keyword" });
    const tool = (picture, label, change) => key(icon(picture), change, { title: label, "aria-label": label });
    return h(
      "div.python-keys",
      { role: "group", "aria-label": t("Python words"), translate: "no" },
      statements.map(words("statement", typing.withStatement)),
      Object.entries(KEYWORDS).map(keyword),
      key("not", (now) => typing.withSense(now, "not "), { class: "keyword" }),
      senses.map(words("sense", typing.withSense)),
      tool("left", t("Move the line to the left"), typing.outdented),
      tool("right", t("Move the line to the right"), typing.indented),
      tool("trash", t("Take the line out"), typing.withoutLine),
    );
  }

  #press(event) {
    event.stopPropagation(); // The page's own keys lay cards.
    const { value: text, selectionStart: caret, selectionEnd } = event.target;
    if (event.key !== "Enter" || caret !== selectionEnd || this.data.locked) return;
    event.preventDefault();
    this.#caret = caret;
    this.#apply(() => typing.withNewLine({ text, caret }));
  }

  #apply(change) {
    const next = change(this.#now);
    const field = this.querySelector("textarea");
    field.value = next.text;
    field.setSelectionRange(next.caret, next.caret);
    this.#edit(next);
  }

  #edit({ text, caret }) {
    this.#isTooLong = !fits(text);
    if (!this.#isTooLong) {
      this.#caret = caret;
      this.data.text = text;
      this.data.onedit(text);
    }
    this.update();
  }
}
customElements.define("fb-python", PythonEditor);
