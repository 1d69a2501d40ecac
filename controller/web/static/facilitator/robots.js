// How each robot is: its radio, its battery, and whether the camera sees it.

import { h } from "../core/dom.js";
import { listed, t } from "../core/language.js";
import { state } from "../core/link.js";
import { icon, robot, seatStyle } from "../pieces/pieces.js";
import { seatOf } from "../show/scene.js";
import { openDialog } from "./dialog.js";

const LOW_BATTERY_PERCENT = 20; // A guess at what still lasts a lesson.

const isFlat = (it) => it.battery_percent != null && it.battery_percent <= LOW_BATTERY_PERCENT;
const needsHelp = (it) => it.link === "down" || it.tracking === "lost" || isFlat(it);

export function robotsButton() {
  const { robots, ready, trouble } = state.table;
  if (robots.length === 0) return null;
  const wrong = (ready || trouble) && robots.some(needsHelp);
  return h(
    "button",
    { key: "robots", class: wrong && "alarm", onclick: openRobots },
    icon(wrong ? "warning" : "robot"),
    h("span.label", wrong ? t("Check the robots") : t("Robots")),
  );
}

const warned = new Set();

/** Call after every change of state. A warning is given once, however many games follow. */
export function warnOfRobots() {
  const news = warnings().filter(({ key }) => !warned.has(key));
  if (news.length === 0) return;
  news.forEach(({ key }) => warned.add(key));
  if (document.querySelector("dialog .before-play")) return;
  openDialog(({ close }) => ({
    title: t("Before you play"),
    body: h(
      "div.stack.before-play",
      warnings(),
      h("button.go", { autofocus: true, onclick: close }, icon("check"), t("I understand")),
    ),
  }));
}

function warnings() {
  const warning = (key, words) => {
    const robots = listed((state.table?.robots ?? []).filter((it) => it[key]).map((it) => it.name));
    return robots && h("p.warning", { key }, h("strong", robots), h("br"), words);
  };
  return [
    warning(
      "drives_on",
      t("This kind of robot drives on if its connection breaks. Play on the floor, not a table."),
    ),
    warning(
      "drifts",
      t("With no camera, a robot slowly drifts off its cells. Put it straight between rounds."),
    ),
    warning(
      "seen_late",
      t("The camera's picture comes late, so robots move a little and then wait for it. A camera on a cable would be quicker."),
    ),
  ].filter(Boolean);
}

function openRobots() {
  openDialog(() => ({
    title: t("Robots"),
    body: [
      warnings(),
      !state.table.has_camera &&
        h(
          "p",
          t("There is no camera, so please check yourself that everyone is in the right place."),
        ),
      h("ul.sheet-lines.plain", state.table.robots.map(line)),
    ],
  }));
}

function line(it) {
  const seat = seatOf(state, it.players[0]);
  const fact = (picture, words, bad) =>
    h("span.fact", { class: bad && "bad" }, icon(bad ? "warning" : picture), words);
  const links = { connecting: t("Connecting…"), up: t("Connected"), down: t("Not connected") };
  const lost = it.tracking === "lost";
  return h(
    "li.row",
    { key: it.name, style: seat && seatStyle(seat) },
    h("span.line-face", seat ? robot(seat) : icon("robot")),
    h(
      "div.line-name",
      h("strong", listed(it.players)),
      h("p.soft", [it.name, it.model, it.simulated && t("pretend")].filter(Boolean).join(" · ")),
    ),
    it.link && fact("link", links[it.link], it.link === "down"),
    it.battery_percent != null &&
      fact(
        "battery",
        t("Battery {percent}%", { percent: Math.round(it.battery_percent) }),
        isFlat(it),
      ),
    it.tracking && fact("eye", lost ? t("Not in view") : t("In view"), lost),
  );
}
