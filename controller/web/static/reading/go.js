// Saying "go" on the screen or by a key, which does what the GO card does.

import { h } from "../core/dom.js";
import { playOf } from "../core/games.js";
import { say } from "../core/language.js";
import { state } from "../core/link.js";
import { act, onEnter } from "../core/page.js";
import { icon } from "../pieces/pieces.js";
import { awaitsGo, nextWords } from "./words.js";

/** Too early, it shows what is still waited for. */
const go = () => act("cards-confirm", { next: state.cards.next });

export function goOnEnter(event) {
  if (awaitsGo(state) && state.me.role === "facilitator") onEnter(event, go);
}

export function goButton(props) {
  const { next, wait } = state.cards;
  return h(
    "button.go.big.vouch",
    {
      key: `${next} ${Boolean(wait)}`,
      "aria-keyshortcuts": "Enter",
      "aria-disabled": Boolean(wait),
      onclick: go,
      ...(!wait && props),
    },
    icon(next === "reveal" ? "eye" : "play"),
    nextWords(state.cards),
    h("kbd", { "aria-hidden": true }, "↵"),
  );
}

/** What there is to say of the picture as a whole. */
export function notices(cards) {
  const { problem, notices: others } = cards;
  const line = (tone) => (it) =>
    it && h("p.remark", { class: tone }, icon("camera"), h("span", say(it)));
  const lines = [line("bad")(problem), [...others, playOf().cardsNotice(cards)].map(line("note"))];
  return h("div.remarks.of-picture", { "aria-live": "polite" }, lines);
}
