// The form's questions about the lesson: which level, how long, where, and with what.

import { h } from "../core/dom.js";
import { formOf, gameType } from "../core/games.js";
import { listed, say, t } from "../core/language.js";
import { state } from "../core/link.js";
import { act } from "../core/page.js";
import { icon } from "../pieces/pieces.js";
import { checkButton } from "../wizard/dialogs.js";
import { offerFor } from "./catalogue.js";
import { group, problem, tiles } from "./fields.js";
import { minutesLeft } from "./from-class.js";
import { inSteadyOrder, onTable, tableOf, withBoard, withLevel } from "./plan.js";

export function levelGroup(plan, change) {
  const { levels } = offerFor(plan);
  const { boardKind, levelTile } = formOf(plan);
  const choose = (level) => {
    const keepsBoard = plan.board && boardKind(level) === boardKind(plan.level);
    change(withLevel(keepsBoard ? plan : withBoard(plan, null), level));
  };
  const options = levels.filter(Boolean).map((value) => ({ value, ...levelTile(value) }));
  return options.length > 0 && group(t("Level"), tiles("level", options, plan.level, choose));
}

export function timeGroup(plan, change) {
  const lessons = offerFor(plan).lessons.filter((it) => it.level === plan.level && it.preset);
  const options = [
    ...lessons.map(({ preset: value }) => ({
      value,
      title: t("{minutes} minutes", { minutes: value }),
    })),
    { value: null, title: t("No time limit") },
  ];
  const choose = (preset, finishAt = null) => {
    const { minutes: _, ...rules } = plan.rules;
    change({ ...(!plan.board && withBoard(plan, null)), preset, rules, finishAt });
  };
  const finishAt = ({ target }) => {
    const at = target.value ? new Date().setHours(...target.value.split(":"), 0, 0) : null;
    const minutes = minutesLeft({ finishAt: at });
    const fitting = lessons.findLast((it) => it.preset <= minutes) ?? lessons[0];
    choose(minutes === null ? plan.preset : fitting.preset, at);
  };
  const minutes = minutesLeft(plan);
  const isToday = new Date(plan.finishAt).toDateString() === new Date().toDateString();
  const time = isToday ? new Date(plan.finishAt).toTimeString().slice(0, 5) : "";
  const leftWords = () =>
    minutes === null
      ? t("That time is not in the next few hours, so the game takes the time chosen above.")
      : t("That is in {minutes} minutes. The clock runs on during pauses.", { minutes: Math.round(minutes) });
  return group(
    t("How long will you play?"),
    tiles("preset", options, minutes === null ? plan.preset : undefined, (it) => choose(it)),
    lessons.length > 0 &&
      h("label.rule.finish-at", t("Or finish at"), h("input", { type: "time", value: time, onchange: finishAt })),
    time && h("p.note", leftWords()),
  );
}

export function tableTile({ name, title: saved, robots }) {
  const [title, note, picture] = {
    file: [saved ?? t("Our robots"), listed((robots ?? []).map((it) => it.name)), "robot"],
    simulated: [t("Pretend robots"), t("With a pretend mat and camera"), "camera"],
    screen: [t("On the screen"), t("Only the board, nothing to set up"), "screen"],
    floor: [t("On the floor"), t("Children or a toy, with no camera"), "child"],
  }[robots ? "file" : name];
  return { value: name, title, note, picture: icon(picture) };
}

export function tableGroup(plan, change, refusal) {
  const options = inSteadyOrder(state.console.tables).map(tableTile);
  const choose = async (name) => {
    const isSaved = state.console.tables.find((it) => it.name === name).title;
    if (isSaved) await act("choose-table", { table: name });
    change(onTable(plan, name));
  };
  return group(
    t("Where do you play?"),
    tiles("table", options, tableOf(plan).name, choose),
    sharesRobots(plan) && h("p.note", sharingWords()),
    problem(refusal),
  );
}

const sharesRobots = (plan) =>
  gameType(plan.game).oneAtATime &&
  !plan.asOne &&
  plan.players.length > tableOf(plan).robots?.length;

export const sharingWords = () =>
  t("Programmes run one at a time, so players can share robots. One is enough.");

function cameraNotes(plan, change) {
  return [
    h(
      "p.note",
      t("You need the printed cards, a panel for each player, and the GO card."),
      " ",
      t("Panels lie beside the mat, or are held up to this laptop's camera. No picture is kept."),
    ),
    formOf(plan).cameraControls(plan, change),
  ];
}

export function entryTiles(name, plan, choose) {
  const options = [
    ["paper", t("Paper cards"), t("All lay cards at once, and you tap them in"), "paper"],
    ["camera", t("The camera reads cards"), t("All lay cards at once, and nobody types"), "camera"],
    ["pass", t("Pass the laptop"), t("One at a time, while the others look away"), "pass"],
    ["devices", t("Tablets"), t("Each joins with a QR code"), "tablet"],
  ].map(([value, title, note, picture]) => ({ value, title, note, picture: icon(picture) }));
  const offered = options.filter((it) => it.value !== "camera" || gameType(plan.game).hasCards);
  return tiles(name, offered, plan.entry, choose);
}

export function entryGroup(plan, choose, change) {
  const trouble = state.console.join?.problem;
  return group(
    t("How do the children programme?"),
    entryTiles("entry", plan, choose),
    plan.entry === "camera" && cameraNotes(plan, change),
    plan.entry === "devices" && [
      h(
        "p.note",
        t("This opens the game to your network: anyone there with its code can watch or join."),
        " ",
        t("Only this laptop can steer robots or see the camera. If a firewall asks, allow it."),
      ),
      state.console.lan && trouble && h("p.warning", icon("warning"), h("span", say(trouble))),
      h("p", checkButton()),
    ],
  );
}
