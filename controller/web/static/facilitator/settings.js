// The settings, and the invitation to tablets.

import { h } from "../core/dom.js";
import { gameType } from "../core/games.js";
import { say, t } from "../core/language.js";
import { state } from "../core/link.js";
import { act, languagePicker } from "../core/page.js";
import { hasVoice, isMuted, mute } from "../core/voice.js";
import { icon, nameTag, seatStyle } from "../pieces/pieces.js";
import { noVoiceWords } from "../show/buttons.js";
import { joinPanel } from "../show/panels.js";
import { invitation } from "../show/scene.js";
import { checkButton } from "../wizard/dialogs.js";
import { openCamera } from "./cards.js";
import { closing, openDialog } from "./dialog.js";

const set = (name, value) => act("settings", { [name]: value });

export function openSettings() {
  openDialog(({ close, redraw }) => {
    const { entry, preview, hints, pieces, tables } = state.console;
    const table = tables.find((it) => it.name === state.match.table);
    const { hasCards } = gameType(state.game.name);
    const setSound = (on) => {
      mute(!on);
      redraw();
    };
    return {
      title: t("Settings"),
      body: [
        choice(t("How are programmes entered?"), "entry", entry, [
          ...(hasCards ? [["camera", "camera", t("The camera reads cards")]] : []),
          ["paper", "paper", t("From paper cards")],
          ["pass", "pass", t("Pass the laptop round")],
          ["devices", "tablet", t("On tablets")],
        ]),
        choice(t("How do the robots move?"), "pace", state.match.pace, [
          ["turns", "step", t("One at a time")],
          ["together", "play", t("Together when they can")],
        ]),
        h(
          "div.row",
          toggle("practice", t("Practice runs"), preview, (on) => set("preview", on)),
          toggle("hint", t("Hints"), hints, (on) => set("hints", on)),
          table?.loose_pieces &&
            toggle("grid", t("Say which pieces to move"), pieces, (on) => set("pieces", on)),
          toggle("sound", t("Sound"), !isMuted(), setSound),
        ),
        !hasVoice() && h("p.soft", noVoiceWords()),
        h(
          "div.row",
          h("button", { onclick: closing(close, openTablets) }, icon("qr"), t("Tablets")),
          entry === "camera" &&
            h(
              "button",
              { onclick: closing(close, openCamera) },
              icon("camera"),
              t("The cards' camera"),
            ),
          languagePicker(),
        ),
      ],
    };
  });
}

export function openTablets() {
  openDialog(() => {
    const { lan, join } = state.console;
    const joined = state.seats?.filter((seat) => seat.joined) ?? [];
    return {
      title: t("Tablets"),
      body: [
        h(
          "div.row",
          toggle("tablet", t("Tablets may join"), lan, (on) => set("lan", on)),
        ),
        join.problem && h("p.warning", { role: "alert" }, say(join.problem)),
        checkButton(),
        invitation(state)
          ? joinPanel(join)
          : h("p.soft", t("Tablets and phones must be on the same Wi-Fi as this computer.")),
        joined.length > 0 && h("ul.sheet-lines.plain", joined.map(device)),
      ],
    };
  });
}

function device(seat) {
  const { player, online, sealed } = seat;
  return h(
    "li.row",
    { key: player, style: seatStyle(seat) },
    nameTag(seat),
    h(
      "span.fact",
      icon(online ? "check" : "warning"),
      online ? t("Connected") : t("Not connected"),
    ),
    h("button", { onclick: () => act("free", { player }) }, t("Free the seat of {player}", seat)),
    sealed &&
      h(
        "button",
        { key: "unseal", onclick: () => act("unseal", { player }) },
        icon("eye"),
        t("Show the programme on the tablet of {player}", seat),
      ),
  );
}

function choice(question, name, now, options) {
  const option = ([value, picture, label]) =>
    h(
      "button",
      { "aria-pressed": value === now, onclick: () => set(name, value) },
      icon(picture),
      label,
    );
  return h("fieldset", h("legend", question), h("div.row", options.map(option)));
}

// A button, not a tick box: the space bar is taken.
function toggle(picture, label, on, change) {
  return h(
    "button",
    { role: "switch", "aria-checked": Boolean(on), onclick: () => change(!on) },
    icon(picture),
    label,
    h("span.switch", icon(on ? "check" : "close")),
  );
}
