// The top of a player's page: who this is, the score, and who else is ready.

import { openPopup } from "../core/dialog.js";
import { h } from "../core/dom.js";
import { editorOf } from "../core/games.js";
import { t } from "../core/language.js";
import { state } from "../core/link.js";
import { Live, languagePicker } from "../core/page.js";
import { isMuted, mute } from "../core/voice.js";
import { mySeat } from "../editor/cards.js";
import { openMap } from "../missions/map.js";
import { childTags, missionTitle, numberOf, stageOf, stagePicture } from "../missions/pieces.js";
import { missionGoal, pythonFlip } from "../missions/work.js";
import { gameTitle, icon, nameTag, robot, scoreMarks, seatStyle } from "../pieces/pieces.js";
import { openSeatCode } from "../python/seat.js";
import { showRules } from "../rules/rules.js";
import { clockWords } from "../show/words.js";
import { leaveSeat } from "./entrance.js";

const HURRY_S = 20;

const tool = (name, label, onclick, props) =>
  h("button.tool", { title: label, "aria-label": label, onclick, ...props }, icon(name));

export const plainHeader = () => h("header", h("p.who.brand", "floorbots"), languagePicker());

function soundTool(redraw) {
  const toggle = () => {
    mute(!isMuted());
    redraw();
  };
  const props = { role: "switch", "aria-checked": !isMuted() };
  return tool(isMuted() ? "mute" : "sound", t("Sound"), toggle, props);
}

export function missionHeader({ redraw, leave }) {
  const { id, children } = state.mission;
  const label = t("{mission}. Choose another mission", { mission: missionTitle(id) });
  const openMenu = () => openPopup("menu", t("More"), h("fb-player-menu", { ".leaveMissions": leave }));
  return h(
    "header",
    h("div.who", h("h1", { tabindex: -1 }, childTags(children))),
    missionGoal(),
    pythonFlip(),
    h(
      "button.mission-pick",
      { "aria-label": label, title: label, onclick: openMap },
      stagePicture(stageOf(id)),
      numberOf(id),
      icon("grid"),
    ),
    soundTool(redraw),
    tool("settings", t("More"), openMenu),
  );
}

export function gameHeader({ redraw, chooseSeat, toMissions }) {
  const { game } = state;
  const seat = mySeat();
  const openMenu = () =>
    openPopup("menu", t("More"), h("fb-player-menu", { ".chooseSeat": chooseSeat, ".toMissions": toMissions }));
  return h(
    "header",
    h(
      "div.who",
      h("h1", { tabindex: -1 }, seat ? nameTag(seat) : gameTitle(game.name)),
      seat && scoreMarks(game, game.players[seat.player].score),
    ),
    tool("help", t("Rules"), () => showRules(game)),
    soundTool(redraw),
    tool("settings", t("More"), openMenu),
  );
}

/** The round, the clocks, and while programmes are written who has finished theirs. */
export function roundBar() {
  const { game, match, seats, clock } = state;
  const peer = (seat) => {
    const { player } = seat;
    const label = seat.ready
      ? t("{player} is ready", { player })
      : t("{player} is thinking", { player });
    return h(
      "li",
      { key: player, style: seatStyle(seat), class: seat.ready && "ready" },
      h(
        "span",
        { role: "img", "aria-label": label, title: label },
        robot(seat),
        seat.ready && h("b", icon("check")),
      ),
    );
  };
  return h(
    "div.round",
    h("p", t("Round {round}", { round: game.round })),
    match.phase === "programming" && h("ul.peers.plain", seats.map(peer)),
    timer("timer", t("Time left for programming"), clock?.programming_s) ??
      timer("flag", t("Time left in the game"), clock?.game_s),
  );
}

function timer(picture, label, seconds) {
  if (seconds == null) return null;
  return h(
    "p.clock",
    { role: "timer", "aria-label": label, title: label, class: seconds <= HURRY_S && "hurry" },
    icon(picture),
    clockWords(seconds),
  );
}

class Menu extends Live {
  view() {
    const change = async () => {
      if (!state.you || (await leaveSeat())) this.chooseSeat();
    };
    const item = (picture, label, onclick) => h("button", { onclick }, icon(picture), label);
    const inGame = () => [
      item("robot", state.you ? t("This is not my robot") : t("Choose a robot"), change),
      state.you && editorOf().python && item("computer", t("Play with Python"), openSeatCode),
      item("flag", t("Missions"), this.toMissions),
    ];
    const { leaveMissions } = this;
    return h(
      "form.stack",
      { method: "dialog" },
      languagePicker(),
      leaveMissions ? item("child", t("Leave the missions"), leaveMissions) : inGame(),
      h("button.go", { autofocus: true }, icon("play"), leaveMissions ? t("Back") : t("Back to the game")),
    );
  }
}

customElements.define("fb-player-menu", Menu);
