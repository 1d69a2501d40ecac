// <fb-worksheets>: a stage's missions on paper, for children with no device, and an answer key.

import { h } from "../core/dom.js";
import { editorOf, playOf } from "../core/games.js";
import { say, t } from "../core/language.js";
import { send, state } from "../core/link.js";
import { Live, reporting } from "../core/page.js";
import { missionTitle, ROBO, stageNamed, stagePicture, stars } from "../missions/pieces.js";
import "../pieces/board.js";
import { blockFace, blockName, seatBlock } from "../pieces/pieces.js";
import { menu, textButton } from "../planner/fields.js";
import { listing } from "../python/listing.js";

const ON_A_PAGE = 3;
const SPARE_BOXES = 2; // As many as still earn two stars.
const SEATS = [{ player: ROBO, colour: "blue", emblem: 0 }];

const boxes = (count) => h("div.answer-boxes", Array.from(Array(count), () => h("span")));
const cards = (game, blocks) => h("div.seat-cards", blocks.map((it) => seatBlock(game, it)));
const board = (game, marks) => h("fb-board", { ".data": { game, seats: SEATS, marks } });

class Worksheets extends Live {
  #shown = null;

  connectedCallback() {
    super.connectedCallback();
    this.#load(state.classroom.stage_for_all ?? state.ladder[0].stage);
  }

  view() {
    if (!this.#shown) return null;
    const { stage, missions } = this.#shown;
    const options = state.ladder.map((it) => [it.stage, say(it.title)]);
    const pages = Array.from(Array(Math.ceil(missions.length / ON_A_PAGE)), (_, page) =>
      missions.slice(page * ON_A_PAGE, (page + 1) * ON_A_PAGE),
    );
    return [
      h(
        "div.row.unprinted",
        menu(options, stage.stage, (name) => this.#load(name), { "aria-label": t("Stage") }),
        textButton("print", t("Print"), () => print(), { class: "go" }),
        h("span.soft", t("The last page is the answer key.")),
      ),
      h("div.paper-pages.printed", { key: stage.stage }, pages.map((it) => sheet(stage, it)), answerKey(stage, missions)),
    ];
  }

  async #load(name) {
    const { result: missions } = await reporting(send("worksheets", { stage: name }));
    if (missions) this.#shown = { stage: stageNamed(name), missions };
    this.update();
  }
}
customElements.define("fb-worksheets", Worksheets);

function sheet(stage, missions) {
  const { game, you, python, asks_for_cell: asksForCell } = missions.at(-1);
  const offered = new Set(missions.flatMap((it) => [...it.you.palette, ...it.answer.palette].map(({ block }) => block)));
  const legend = (block) => h("span", blockFace(game, block), blockName(game, block));
  return h(
    "article.paper-page.worksheet",
    h("header", h("h2", stagePicture(stage), say(stage.title)), h("p.name-line", t("Name"))),
    h("p", say(stage.on_paper)),
    python.only && h("p.python-legend", [...python.commands, ...python.senses].map((it) => `${it}()`).join("  ")),
    !python.only && !asksForCell && you.draft.length === 0 && h("div.card-legend", [...offered].map(legend)),
    missions.map(python.only ? codeTask : task),
  );
}

function task({ id, game, you, answer, best, note, asks_for_cell: asksForCell }) {
  return h(
    "section.worksheet-task",
    board(game),
    h(
      "div",
      h("h3", missionTitle(id)),
      note && h("p", say(note)),
      h("div.row", playOf({ game }).standing({ game }, ROBO)),
      you.draft.length > 0 && cards(game, you.draft),
      !asksForCell && [
        editorOf({ game }).worksheetRows(you, boxes),
        boxes(answer.draft.flatMap(editorOf({ game }).cardsIn).length + SPARE_BOXES),
        h("p.row", stars(3), t("Three stars for {count} cards", { count: best })),
      ],
    ),
  );
}

function codeTask({ id, python }) {
  return h(
    "section.worksheet-code",
    h("h3", missionTitle(id)),
    h("div.code-boards", python.boards.map((it) => board(it))),
    h("div.writing-lines"),
  );
}

function answerKey(stage, missions) {
  const inCode = ({ id, best_code: code }) => h("section", h("h3", missionTitle(id)), listing(code));
  const answer = ({ id, solved_game: game, answer: you, cell }) =>
    h(
      "section.worksheet-task",
      board(game, cell ? [cell] : []),
      h(
        "div",
        h("h3", missionTitle(id), cell && `: ${cell}`),
        cards(game, you.draft),
        playOf({ game }).equipment({ game: { players: { [ROBO]: you } }, match: {} }, ROBO),
      ),
    );
  const [{ cell, python }] = missions;
  return h(
    "article.paper-page.worksheet.answer-key",
    h("header", h("h2", t("Answer key: {stage}", { stage: say(stage.title) }))),
    !cell && !python.only && h("p", t("Other answers with the same number of cards are just as good.")),
    python.only ? h("div.code-answers", missions.map(inCode)) : missions.map(answer),
  );
}
