// <fb-lessons>: the term's lesson plans, each on one page and started with one click.

import { h } from "../core/dom.js";
import { gameType, gameTypes } from "../core/games.js";
import { listed, say, t } from "../core/language.js";
import { state } from "../core/link.js";
import { act, Live, reporting } from "../core/page.js";
import { fitted } from "../home/quick.js";
import { stageNamed, stagePicture } from "../missions/pieces.js";
import { gameTitle } from "../pieces/pieces.js";
import { loadCatalogue } from "../planner/catalogue.js";
import { textButton } from "../planner/fields.js";
import { recallPlan, teamsFor, usualPlan, withTablesBoard } from "../planner/plan.js";
import { startPlan } from "../planner/start.js";
import { showTab } from "./tab.js";

/** By the lesson's minutes: those of its opening, its stations and its closing question. */
const TIMES = { 40: [5, 30, 5], 60: [8, 45, 7] };

const lessons = () =>
  gameTypes()
    .flatMap(({ name, term }) => term.lessons().map((it) => ({ ...it, game: name })))
    .sort((a, b) => a.number - b.number);

const titleOf = ({ number, title }) => t("Lesson {number}: {title}", { number, title });

class Lessons extends Live {
  #number = 1;
  #starting = false;

  view() {
    const lesson = lessons().find((it) => it.number === this.#number);
    const choice = (it) =>
      h(
        "button",
        { "aria-pressed": it.number === this.#number, onclick: () => this.#show(it.number) },
        stagePicture(stageNamed(it.stages[0])),
        titleOf(it),
      );
    const start = (minutes) =>
      textButton("play", t("Start for {minutes} minutes", { minutes }), () => this.#start(lesson, minutes), {
        class: "go",
        "aria-disabled": this.#starting,
      });
    return h(
      "div.term",
      h(
        "div.stack.unprinted",
        lessons().map(choice),
        Object.keys(TIMES).map(start),
        textButton("print", t("Print"), () => print()),
        state.table && h("p.soft", t("Starting a lesson ends the game or the queue that is open.")),
      ),
      h("div.paper-pages.printed", planPage(lesson)),
    );
  }

  #show(number) {
    this.#number = number;
    this.update();
  }

  async #start(lesson, minutes) {
    if (this.#starting) return;
    this.#starting = true;
    this.update();
    await reporting(startLesson(lesson, TIMES[minutes][1]));
    this.#starting = false;
    this.update();
  }
}
customElements.define("fb-lessons", Lessons);

/** The tablets go to its stage, and its game opens on the usual table, with the class in teams. */
async function startLesson({ game, level, rules = {}, stages }, preset) {
  await loadCatalogue();
  const { entry, tables } = recallPlan(game);
  const usual = { ...usualPlan(game), level, preset, rules, entry, tables, asOne: false };
  const adopted = withTablesBoard(usual);
  const chosen = adopted.level === level ? adopted : usual;
  const plan = await fitted({ ...chosen, players: teamsFor(chosen) });
  if (!plan || !(await startPlan(plan))) return;
  await act("class-stage", { stage: stages[0] });
  await act("settings", { lan: true });
  showTab(null);
}

function planPage(lesson) {
  const { aim, words, opening, atTheGame, question, game } = lesson;
  const stages = listed(lesson.stages.map((it) => say(stageNamed(it).title)));
  const part = (title, index, ...body) =>
    h(
      "tr",
      h("td", h("h3", title), body),
      Object.values(TIMES).map((it) => h("td", t("{minutes} min", { minutes: it[index] }))),
    );
  const station = (name, words) => h("li", h("b", name), " ", words);
  return h(
    "article.paper-page.lesson-plan",
    h("h2", titleOf(lesson)),
    h("h3", t("Aim")),
    h("p", aim),
    h("h3", t("Words")),
    h("p", words),
    h("h3", t("Before the lesson")),
    h("p", t("Choose the class, and tick who is absent. Print the worksheets of {stages} for children with no tablet.", { stages })),
    h(
      "table",
      h("thead", h("tr", h("td"), Object.keys(TIMES).map((minutes) => h("th", t("{minutes} minutes", { minutes }))))),
      h(
        "tbody",
        part(t("Opening"), 0, h("p", opening)),
        part(
          t("Stations"),
          1,
          h("p", t("Press Start now. In each round, the big screen calls the next child of every team to the game.")),
          h(
            "ul",
            station(`${gameTitle(game)}:`, atTheGame),
            station(`${t("Tablets")}:`, t("Children work alone or in pairs on {stages}. Under Class you see who is stuck.", { stages })),
            station(`${t("Worksheets")}:`, t("Children draw their cards. A partner tests them with a finger on the board.")),
          ),
        ),
        part(t("Closing question"), 2, h("p", t("Freeze every screen, and put one child's programme on the projector.")), h("p", h("b", question))),
      ),
    ),
    h("p.soft", gameType(game).rules.credit()),
  );
}
