// The class on the first screen: the way to its page, and a lesson that was interrupted.

import { h } from "../core/dom.js";
import { t } from "../core/language.js";
import { state } from "../core/link.js";
import { act } from "../core/page.js";
import { textButton } from "../planner/fields.js";
import { showTab } from "./tab.js";

/** While the teacher has taken over the tablets or the projector, it gives them back. */
export function takeOverButton() {
  const alarm = (picture, words, command, args) =>
    textButton(picture, words, () => act(command, args), { class: "alarm" });
  if (state.classroom.frozen) return alarm("eye", t("Unfreeze"), "class-freeze", { frozen: false });
  return state.spotlight && alarm("projector", t("Back to the board"), "class-show", { child: null });
}

export function classButton() {
  const { name, frozen } = state.classroom;
  if (frozen) return takeOverButton();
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
