// The ladder, from which a child picks a mission.

import { openPopup } from "../core/dialog.js";
import { h } from "../core/dom.js";
import { say, t } from "../core/language.js";
import { state } from "../core/link.js";
import { act, Live } from "../core/page.js";
import { icon } from "../pieces/pieces.js";
import { missionTitle, stagePicture, stars } from "./pieces.js";

export const openMap = () => openPopup("ladder", t("Missions"), h("fb-ladder"));

class Ladder extends Live {
  view() {
    const close = () => this.parentElement.close();
    const { mission } = state;
    if (!mission) return close();
    const rung = (id, index) =>
      h(
        "button",
        {
          title: missionTitle(id),
          "aria-current": id === mission.id ? "step" : null,
          autofocus: id === mission.id,
          onclick: async () => (await act("mission-open", { mission: id })) && close(),
        },
        h("span.unseen", missionTitle(id)),
        h("b", { "aria-hidden": true }, index + 1),
        stars(mission.stars[id] ?? 0),
      );
    const stage = (it) =>
      h(
        "li",
        { key: it.stage },
        h("h3", stagePicture(it), say(it.title)),
        h("div.rungs", it.missions.map(rung)),
      );
    const offered = state.ladder.filter((it) => [null, it.stage].includes(mission.required_stage));
    const label = t("Close");
    return [
      h(
        "header",
        h("h2", t("Missions")),
        h("button", { "aria-label": label, title: label, onclick: close }, icon("close")),
      ),
      h("ol.plain", offered.map(stage)),
    ];
  }
}
customElements.define("fb-ladder", Ladder);
