// Each robot calibrates itself under the camera.

import { h } from "../core/dom.js";
import { say, t } from "../core/language.js";
import { act } from "../core/page.js";
import { textButton } from "../planner/fields.js";
import { goodNews, markOf, question, roll, row } from "./parts.js";
import { pictures } from "./picture.js";

export function calibratingStep({ cameras, robots, busy, ready }) {
  const doubtful = !busy && robots.find((it) => it.front_in_doubt);
  const done = robots.every((it) => it.status === "done");
  const finished = done && !busy && !doubtful;
  return {
    title: finished ? t("Your robots know how to drive") : t("Each robot takes a test drive"),
    picture: pictures(
      cameras,
      robots.map((it) => markOf(it, it === doubtful)),
    ),
    task: [
      busy && h("p", t("Keep hands off the mat. There is nothing for you to do.")),
      doubtful && whereIsTheArrow(doubtful),
      finished && goodNews(t("No robot is perfect. That is fine: I will allow for it.")),
      roll(robots.map(testDriveRow)),
    ],
    next: ready && !done && { words: t("Skip the test drive"), quiet: true },
  };
}

export function testDriveRow(it) {
  const notes = it.notes.map(say);
  if (it.status === "done") return row(it, { words: notes, sign: "check" });
  if (it.status === "waiting") return row(it, { words: t("Waiting for its turn.") });
  const more = h("progress", { max: 1, ".value": it.share, "aria-label": say(it.name) });
  return row(it, { words: notes, more });
}

function whereIsTheArrow({ tag, name }) {
  const answer = (front) => () => act("wizard-front", { tag, arrow_at_front: front });
  return question(
    tag,
    t("Look at {robot}. Does the arrow on its tag point to its front?", { robot: say(name) }),
    h(
      "div.row",
      textButton("up", t("Yes, to its front"), answer(true)),
      textButton("down", t("No, to its back"), answer(false)),
    ),
  );
}
