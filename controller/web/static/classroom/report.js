// <fb-report>: a row for each child and a column for each stage, to read, print or download.

import { h } from "../core/dom.js";
import { download } from "../core/download.js";
import { language, say, t } from "../core/language.js";
import { send, state } from "../core/link.js";
import { Live, reporting } from "../core/page.js";
import { stagePicture } from "../missions/pieces.js";
import { menu, textButton } from "../planner/fields.js";
import { noClassYet } from "./register.js";

const FRESH_MS = 2000; // During a lesson it is asked for again at most so often.

const weekWords = (monday) =>
  t("Week of {date}", {
    date: new Date(`${monday}T12:00`).toLocaleDateString(language(), { dateStyle: "medium" }),
  });

class Report extends Live {
  #week = null;
  #report = null;
  #timer = 0;

  connectedCallback() {
    super.connectedCallback();
    this.#load();
  }

  changed({ classroom }) {
    if (classroom) this.#timer ||= setTimeout(() => this.#load(), FRESH_MS);
  }

  view() {
    const { name } = state.classroom;
    if (!name) return noClassYet();
    if (!this.#report) return null;
    const { weeks, rows } = this.#report;
    const stages = state.ladder.filter(({ stage }) => rows.some((it) => it.stages[stage]));
    const choose = (week) => {
      this.#week = week;
      this.#load();
    };
    const options = [[null, t("All weeks")], ...weeks.map((it) => [it, weekWords(it)])];
    const heading = (stage) => h("th", { scope: "col" }, stagePicture(stage), say(stage.title));
    const row = (child) =>
      h(
        "tr",
        { key: child.id },
        h("th", { scope: "row" }, h("bdi", child.name)),
        stages.map((it) => cell(child.stages[it.stage], it.missions.length)),
      );
    return [
      h(
        "div.row.unprinted",
        menu(options, this.#week, choose, { "aria-label": t("Weeks") }),
        textButton("print", t("Print"), () => print()),
        textButton("save", t("Save for a spreadsheet"), () => this.#save()),
      ),
      h(
        "table.class-report.printed",
        h("caption", h("bdi", name), " · ", this.#week ? weekWords(this.#week) : t("All weeks")),
        h("thead", h("tr", h("th", { scope: "col" }, t("Child")), stages.map(heading))),
        h("tbody", rows.map(row)),
      ),
      stages.length === 0 && h("p", t("Nobody has tried a mission yet.")),
    ];
  }

  async #load() {
    this.#timer = 0;
    if (!this.isConnected || !state.classroom.name || !state.online) return;
    this.#report = (await reporting(send("class-report", { week: this.#week }))).result;
    this.update();
  }

  async #save() {
    const { result } = await reporting(send("class-csv", { week: this.#week, language: language() }));
    if (result) download(`${state.classroom.name}.csv`, result);
  }
}
customElements.define("fb-report", Report);

function cell(result, missions) {
  if (!result) return h("td");
  const { solved, tried, first_try: firstTry, stars, hints } = result;
  return h(
    "td",
    { class: solved === missions ? "all-solved" : 2 * firstTry < tried && "found-hard" },
    h("b", t("{solved} of {missions} solved", { solved, missions })),
    h("span", t("Stars: {count}", { count: stars })),
    h("span", t("First try: {count} of {tried}", { count: firstTry, tried })),
    hints > 0 && h("span", t("Hints: {count}", { count: hints })),
    result.say && h("em", say(result.say)),
  );
}
