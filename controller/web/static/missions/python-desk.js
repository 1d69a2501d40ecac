// A mission's page while its child writes Python.

import { askFirst } from "../core/dialog.js";
import { h } from "../core/dom.js";
import { playOf } from "../core/games.js";
import { t } from "../core/language.js";
import { state } from "../core/link.js";
import { icon } from "../pieces/pieces.js";
import "../python/editor.js";
import { ROBO } from "./pieces.js";

const call = (name) => `${name}()`;

/** `work` is the data of <fb-editor>, with the `draft`, `askForHint`, and the board that is `shown`. */
export function pythonDesk(work) {
  const { board, overBoard, advice, locked, draft, edited, shown } = work;
  const { commands, senses } = state.mission.python;
  const onedit = (text) => {
    draft.edit(text);
    edited();
  };
  const words = { statements: commands.map(call), senses: senses.map(call) };
  const { lines: marks, printed, tone, text } = advice;
  return h(
    "div.python-desk",
    { key: state.mission.id },
    h(
      "div.python-view",
      h("fb-board", { key: `${shown} ${work.runs}`, ".data": board }), // Each run begins at once.
      overBoard,
      h("div.row", playOf(board).standing(board, ROBO), boardPicker(work)),
    ),
    h("p", { role: "status", class: tone }, text),
    h("fb-python", { ".data": { text: draft.text, onedit, marks, printed, locked, ...words } }),
    actions(work),
  );
}

function boardPicker({ shown, show }) {
  const choice = (_, index) => {
    const label = t("Board {number}", { number: index + 1 });
    const props = { "aria-pressed": index === shown, "aria-label": label, onclick: () => show(index) };
    return h("button", props, index + 1);
  };
  return state.mission.python.boards.map(choice);
}

function actions({ locked, draft, edited, askForHint, main, more }) {
  const button = ({ picture, label, act, isBusy }, props) =>
    h("button", { onclick: async () => !isBusy && (await draft.settled()) && act(), ...props }, icon(picture), label);
  const startAgain = () =>
    askFirst({
      question: t("Throw your Python away?"),
      no: t("No, keep it"),
      yes: t("Yes, start again"),
      then: async () => {
        await draft.startAgain();
        edited();
      },
    });
  return h(
    "div.python-actions",
    !locked && button({ picture: "undo", label: t("Start again"), act: startAgain }),
    !locked && state.console.hints && button({ picture: "hint", label: t("Hint"), act: askForHint }),
    more && button(more, { "aria-pressed": more.isOn }),
    main && button(main, { key: "main", class: "main go", "aria-disabled": main.isBusy }),
  );
}
