// <fb-robot-queue>: the teacher's side of "Run it on the robot".

import { askFirst } from "../core/dialog.js";
import { h } from "../core/dom.js";
import { listed, t } from "../core/language.js";
import { state } from "../core/link.js";
import { act, Live } from "../core/page.js";
import { repeatable } from "../core/presses.js";
import { speedPicker } from "../facilitator/bar.js";
import { followLead } from "../facilitator/focus.js";
import { robotsButton } from "../facilitator/robots.js";
import { Trouble } from "../facilitator/trouble.js";
import { queueView } from "../missions/run-view.js";
import { group, iconButton, textButton, tiles } from "../planner/fields.js";
import { tableTile } from "../planner/lesson.js";
import { inSteadyOrder } from "../planner/plan.js";
import { cameraTool } from "../show/buttons.js";

class RobotQueue extends Live {
  #trouble = new Trouble(() => this.update());
  #camera = true;
  #table = null;
  #opening = false;

  view() {
    if (!state.queue) return this.#closed();
    const { paused, running, speed } = state.queue;
    const toggleCamera = () => {
      this.#camera = !this.#camera;
      this.update();
    };
    const corner = h(
      "div.row.queue-controls",
      robotsButton(),
      paused
        ? textButton("play", t("Play"), () => act("play"), { key: "pause", class: "go" })
        : textButton("pause", t("Pause"), () => act("pause"), { key: "pause" }),
      textButton("step", t("Skip"), () => act("queue-skip", { run: running.id }), { disabled: !running }),
      textButton("close", t("Close the queue"), askToClose),
    );
    return queueView({
      camera: this.#camera || Boolean(state.table.trouble),
      tools: [speedPicker(speed), cameraTool(this.#camera, toggleCamera)],
      task: state.table.trouble && this.#trouble.layout().task,
      controls: runControls,
      corner,
    });
  }

  drawn() {
    followLead(this);
  }

  #closed() {
    const tables = state.console.tables.filter((it) => it.name !== "floor");
    const table = tables.find((it) => it.name === this.#table) ?? tables[0];
    const choose = (name) => {
      this.#table = name;
      this.update();
    };
    const inGame = state.match && state.match.phase !== "finished";
    return h(
      "div.class-sheet.stack",
      h("h2", t("Run it on the robot")),
      h("p", t("Children send their programmes from their tablets, and the robots run them one after another. Those who have not had a run go first.")),
      h("p", t("Clear the mat. The missions are drawn on the projector.")),
      group(t("Where do you play?"), tiles("queue-table", inSteadyOrder(tables).map(tableTile), table.name, choose)),
      inGame && h("p.warning", t("The game stops for this. You can continue it afterwards.")),
      textButton("play", this.#opening ? t("Starting…") : t("Open the queue"), () => this.#open(table.name), {
        class: "go big",
        "aria-disabled": this.#opening,
      }),
    );
  }

  async #open(table) {
    if (this.#opening) return;
    this.#opening = true;
    this.update();
    await act("queue-open", { table });
    this.#opening = false;
    this.update();
  }
}
customElements.define("fb-robot-queue", RobotQueue);

function runControls({ id: run, children }, index) {
  const name = listed(children.map((it) => it.name));
  const moveTo = (to) => () => act("queue-move", { run, to });
  return [
    repeatable(iconButton("up", t("Let {name} play earlier", { name }), moveTo(index - 1), { disabled: index === 0 })),
    repeatable(
      iconButton("down", t("Let {name} play later", { name }), moveTo(index + 1), {
        disabled: index + 1 === state.queue.waiting.length,
      }),
    ),
    iconButton("trash", t("Remove {name}", { name }), () => act("queue-skip", { run })),
  ];
}

function askToClose() {
  if (state.queue.waiting.length === 0) return act("queue-close");
  askFirst({
    question: t("Close the queue?"),
    consequence: t("Those who are waiting lose their places."),
    no: t("Back"),
    yes: t("Close the queue"),
    then: () => act("queue-close"),
  });
}
