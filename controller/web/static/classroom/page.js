// <fb-classroom>: the teacher's page for the whole class. It opens before or during a game.

import { h } from "../core/dom.js";
import { t } from "../core/language.js";
import { state } from "../core/link.js";
import { act, Live, reporting } from "../core/page.js";
import { barButton } from "../facilitator/bar.js";
import { openProjector } from "../facilitator/menu.js";
import { mayVouch } from "../facilitator/requests.js";
import { openTablets } from "../facilitator/settings.js";
import { icon } from "../pieces/pieces.js";
import { catalogue, loadCatalogue } from "../planner/catalogue.js";
import { stopButton, stoppedSign } from "../show/stop.js";
import { chooseClass } from "./choose.js";
import "./children.js";
import "./lessons.js";
import "./register.js";
import "./report.js";
import "./robots.js";
import { currentTab, showTab } from "./tab.js";
import "./worksheets.js";

/** By name: its picture, its title and its element. */
const tabs = () => ({
  children: ["tablet", t("Missions"), "fb-children"],
  robots: ["robot", t("Robots"), "fb-robot-queue"],
  lessons: ["flag", t("Lessons"), "fb-lessons"],
  worksheets: ["paper", t("Worksheets"), "fb-worksheets"],
  register: ["child", t("Register"), "fb-register"],
  report: ["trophy", t("Report"), "fb-report"],
});

class Classroom extends Live {
  #redraw = () => this.update();

  async connectedCallback() {
    super.connectedCallback();
    document.addEventListener("class-tab", this.#redraw);
    if (!catalogue.games) await reporting(loadCatalogue());
  }

  disconnectedCallback() {
    super.disconnectedCallback();
    document.removeEventListener("class-tab", this.#redraw);
  }

  view() {
    const { name } = state.classroom;
    // Trouble with the queue's robots must not go unseen behind another tab.
    const now = state.queue && state.table.trouble ? "robots" : currentTab();
    const tab = ([key, [picture, title]]) =>
      h(
        "button",
        { key, "aria-pressed": key === now, title, onclick: () => showTab(key) },
        icon(picture),
        h("span.label", title),
      );
    const sign = stoppedSign();
    return h(
      "div.console.class-page",
      { class: sign && "is-stopped" },
      h(
        "header",
        h("h1", h("bdi", name ?? t("No class"))),
        h("button", { onclick: chooseClass }, name ? t("Next class") : t("Choose a class")),
        h("nav", { "aria-label": t("Class") }, Object.entries(tabs()).map(tab)),
      ),
      h("main", h((tabs()[now] ?? tabs().children)[2], { key: name ?? "" }), sign),
      h(
        "nav.bar",
        { "aria-label": t("Controls") },
        h("div.bar-controls", controls()),
        state.table && stopButton(),
      ),
    );
  }
}
customElements.define("fb-classroom", Classroom);

function controls() {
  const { classroom, match, queue, table } = state;
  const { frozen } = classroom;
  const isWanted = match && (table.trouble || mayVouch() || ["outcome", "review"].includes(match.phase));
  const leave = () => showTab(null);
  return [
    match && barButton("left", t("Back to the game"), leave, { class: isWanted && "alarm" }),
    !match && !queue && barButton("home", t("Back to the games"), leave),
    barButton("qr", t("Tablets"), openTablets),
    barButton("projector", t("Open the projector window"), openProjector),
    h("span.bar-gap"),
    barButton("eye", t("Freeze every screen"), () => act("class-freeze", { frozen: !frozen }), {
      "aria-pressed": frozen,
    }),
  ];
}
