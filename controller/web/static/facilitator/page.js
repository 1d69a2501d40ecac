// The facilitator's page: the way into a game, and then the board view with its controls.

import { h } from "../core/dom.js";
import { editorOf } from "../core/games.js";
import { chooseLanguage, say } from "../core/language.js";
import { connect, state } from "../core/link.js";
import { Live, act, offlineBanner, onEnter } from "../core/page.js";
import "../classroom/page.js";
import { currentTab } from "../classroom/tab.js";
import "../home/home.js";
import { goOnEnter } from "../reading/go.js";
import { cameraTool, voiceNote } from "../show/buttons.js";
import { isLayingOut, layOutPage, piecesStrip } from "../show/loose-pieces.js";
import { faceTheRoom } from "../show/room.js";
import { stoppedSign } from "../show/stop.js";
import "../show/view.js";
import "../wizard/wizard.js";
import { bar, layOutControls } from "./bar.js";
import { Cards } from "./cards.js";
import { onClicker } from "./clicker.js";
import { Correction } from "./correction.js";
import { Entry } from "./entry.js";
import { followLead } from "./focus.js";
import { Replay } from "./replay.js";
import { Review, mayVouch, outcomePage, vouchPanel } from "./requests.js";
import { warnOfRobots } from "./robots.js";
import { Summary } from "./summary.js";
import { Trouble } from "./trouble.js";

/**
 * Whatever needs the facilitator has a `layout()`, which gives data for fb-show, or a `page` to
 * show in its place, and perhaps `controls` for the bar.
 */
class Console extends Live {
  #redraw = () => this.update();
  #entry = new Entry(this.#redraw);
  #cards = null; // While the camera reads programmes or an outcome.
  #moment = null;
  #trouble = null;
  #question = null; // What the game asks: an outcome, or what to do after a mistake.
  #asked = null;
  #errand = null; // What the facilitator chose to do: a correction, the replay or the summary.
  #occasion = null;
  #camera = false;

  changed() {
    const { match, table } = state;
    const occasion = match && `${match.id} ${match.phase === "finished"}`;
    if (occasion !== this.#occasion) this.#errand = null;
    this.#occasion = occasion;
    const keep = (job, Job) => (Job ? (job instanceof Job ? job : new Job(this.#redraw)) : null);
    const reviewing = match?.phase === "review";
    const Question = match?.outcome ? editorOf().OutcomeQuestion : reviewing && Review;
    const asked = match && `${match.id} ${state.game.round} ${match.outcome?.player}`;
    if (asked !== this.#asked) this.#question = null;
    this.#asked = asked;
    this.#trouble = keep(this.#trouble, table?.trouble && Trouble);
    this.#question = keep(this.#question, Question);
    this.#entry.follow();
    this.#followCards();
    this.#cards?.follow();
    warnOfRobots();
  }

  #followCards() {
    const { cards, match, game } = state;
    const reading = cards && (match?.phase === "programming" || awaitsOutcomePage());
    const moment = reading && `${match.id} ${game.round} ${match.phase}`;
    if (moment === this.#moment) return;
    this.#moment = moment;
    this.#cards = reading ? new Cards(this.#redraw, (player) => this.#entry.open(player)) : null;
  }

  onKey(event) {
    if (state.match && currentTab()) return onClicker(event);
    if (!state.match || document.querySelector("dialog[open]")) return;
    this.#errand?.onKey?.(event);
    if (event.key === "Escape") this.#begin(null);
    // These cover whatever Enter would confirm.
    if (this.#errand || this.#trouble || isLayingOut()) return;
    const busy = this.#entry.isOpen || this.#cards?.placing;
    if (mayVouch() || !busy) onClicker(event);
    if (mayVouch()) onEnter(event, () => act("vouch"));
    else if (!busy) goOnEnter(event);
  }

  view() {
    if (state.refusal) return h("main", h("p.warning", { role: "alert" }, say(state.refusal.say)));
    if (!state.me) return null;
    if (currentTab() && !state.wizard) return [offlineBanner(), h("fb-classroom")];
    const before = h(state.wizard ? "fb-wizard" : "fb-home");
    return [offlineBanner(), state.match ? this.#game() : before];
  }

  drawn() {
    followLead(this);
  }

  #game() {
    const actions = {
      correctPosition: () => this.#correctPosition(),
      replay: () => this.#begin(Replay),
      summary: () => this.#begin(Summary),
    };
    const { page, controls, ...data } = this.#layout(actions);
    const camera = this.#camera && state.table.has_camera && !data.board && !data.scene;
    const tools = !data.scene && [
      voiceNote(),
      cameraTool(this.#camera, () => this.#toggleCamera()),
    ];
    const sign = stoppedSign();
    return h(
      "div.console",
      { class: sign && "is-stopped" },
      h(
        "main",
        page
          ? [page, sign]
          : h("fb-show", {
              ".data": { scene: state, camera, tools, sign, ...data },
              ondrawn: () => followLead(this),
            }),
        !this.#errand && piecesStrip(),
      ),
      bar(actions, controls),
    );
  }

  #layout(actions) {
    const asking = this.#errand ?? this.#trouble;
    if (asking) return asking.layout();
    if (isLayingOut()) return { page: layOutPage(), controls: layOutControls(actions) };
    if (mayVouch()) return { panel: vouchPanel() };
    if (this.#question) return this.#question.layout();
    if (this.#cards && !this.#entry.isOpen) return this.#cards.layout();
    if (awaitsOutcomePage()) return { page: outcomePage() };
    return this.#entry.layout();
  }

  #begin(Errand) {
    this.#errand = Errand && new Errand(this.#redraw, () => this.#begin(null));
    this.update();
  }

  #correctPosition() {
    if (state.match.phase === "running") act("pause");
    this.#begin(Correction);
  }

  #toggleCamera() {
    this.#camera = !this.#camera;
    this.update();
  }
}

const awaitsOutcomePage = () => Boolean(state.match?.outcome && editorOf().outcomePage);

await chooseLanguage();
customElements.define("fb-console", Console);
const page = document.querySelector("fb-console");
addEventListener("keydown", (event) => page.onKey(event));
document.addEventListener("class-tab", () => page.update());
faceTheRoom(page, { insists: true });
connect(() => ({ facilitator: true }));
