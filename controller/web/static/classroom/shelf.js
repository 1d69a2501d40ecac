// The class on the first screen: the way to its page, and a lesson that was interrupted.

import { h } from "../core/dom.js";
import { t } from "../core/language.js";
import { state } from "../core/link.js";
import { act } from "../core/page.js";
import { textButton } from "../planner/fields.js";
import { showTab } from "./tab.js";

export function classButton() {
  const { name } = state.classroom;
  const words = name ? t("Class: {name}", { name }) : t("Class and missions");
  return textButton("child", words, () => showTab("children"));
}

/** Continuing a game continues its lesson too, unless the robots' queue came after that game. */
export function interruptedLesson() {
  const { interrupted, name } = state.classroom;
  if (!interrupted || (state.console.interrupted && !interrupted.queue)) return null;
  const title = t("Your lesson with {name} is not finished.", { name });
  const resume = async () => {
    if (await act("lesson-continue")) showTab(interrupted.queue ? "robots" : "children");
  };
  return h(
    "section.shelf.interrupted",
    { "aria-label": title },
    h("div", h("b", title)),
    textButton("play", t("Continue the lesson"), resume, { class: "go" }),
  );
}
