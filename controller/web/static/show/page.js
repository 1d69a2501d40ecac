// The projector's page: the board view alone.

import { h } from "../core/dom.js";
import { gameTypes } from "../core/games.js";
import { chooseLanguage, say, t } from "../core/language.js";
import { connect, state } from "../core/link.js";
import { Live, languagePicker, offlineBanner } from "../core/page.js";
import { onClicker } from "../facilitator/clicker.js";
import { queueView } from "../missions/run-view.js";
import { gamePoster } from "../pieces/pieces.js";
import { goOnEnter, notices } from "../reading/go.js";
import { cameraTool, tool, voiceNote } from "./buttons.js";
import { isLayingOut, layOutPage, piecesStrip } from "./loose-pieces.js";
import { joinPanel } from "./panels.js";
import { faceTheRoom } from "./room.js";
import { invitation } from "./scene.js";
import { stopButton, stoppedSign } from "./stop.js";
import "./view.js";

let asFacilitator = true;
const hashCode = () => location.hash.replace(/^#(code=)?/, "");

class Projector extends Live {
  #camera = false;
  #drawn = false; // Whether the queue's missions are drawn, rather than filmed.
  #inviting = false;

  changed({ refusal }) {
    if (refusal && asFacilitator && hashCode()) {
      asFacilitator = false;
      connect();
    }
  }

  view() {
    if (state.spotlight || state.queue) return h("main", offlineBanner(), this.#programme());
    if (!state.match) return h("main", offlineBanner(), this.#waiting());
    const parts = isLayingOut() ? [layOutPage(), stoppedSign()] : [this.#game(), piecesStrip()];
    return h("main", offlineBanner(), parts);
  }

  /** The teacher's choice covers the game and the queue. STOP stays at hand. */
  #programme() {
    const sign = stoppedSign();
    const corner = state.table && state.me.role === "facilitator" && stopButton();
    if (state.spotlight) return h("fb-spotlight", { ".data": { sign, corner } });
    const camera = !this.#drawn;
    const toggle = () => {
      this.#drawn = camera;
      this.update();
    };
    const tools = [cameraTool(camera, toggle), this.#inviteTool(), fullScreenTool()];
    return queueView({ camera, tools, task: this.#invitation(), sign, corner });
  }

  #inviteTool() {
    const toggle = () => this.#toggleInviting();
    return invitation(state) && tool("qr", t("Join with a tablet"), toggle, this.#inviting);
  }

  #invitation() {
    const join = invitation(state);
    return this.#inviting && join && joinPanel(join);
  }

  #game() {
    const tools = [
      voiceNote(),
      cameraTool(this.#camera, () => this.#toggleCamera()),
      this.#inviteTool(),
      fullScreenTool(),
    ];
    return h("fb-show", {
      ".data": {
        scene: state,
        camera: state.table.has_camera && (this.#camera || Boolean(state.table.trouble)),
        panel: this.#invitation(),
        below: state.cards?.next && notices(state.cards),
        sign: stoppedSign(),
        corner: state.me.role === "facilitator" && stopButton(),
        tools,
      },
    });
  }

  #waiting() {
    const join = invitation(state);
    return h(
      "div.waiting",
      h("h1", state.refusal ? t("This screen needs the room's code") : (state.classroom?.name ?? t("The game starts soon"))),
      state.refusal && codeForm(),
      join
        ? joinPanel(join)
        : h(
            "div.waiting-posters",
            gameTypes().map(({ name }) => h("span", gamePoster(name))),
          ),
      h("div.row", languagePicker(), fullScreenTool()),
    );
  }

  #toggleCamera() {
    this.#camera = !this.#camera;
    this.update();
  }

  #toggleInviting() {
    this.#inviting = !this.#inviting;
    this.update();
  }
}

function codeForm() {
  const onsubmit = (event) => {
    event.preventDefault();
    location.hash = event.target.elements.code.value.replace(/\s/g, "");
    asFacilitator = false;
    connect();
  };
  return h(
    "form.stack",
    { onsubmit },
    h(
      "div.row",
      h("input", { name: "code", required: true, autocomplete: "off", "aria-label": t("Code") }),
      h("button.go", t("Show the game")),
    ),
    !asFacilitator && h("p.warning", { role: "alert" }, say(state.refusal.say)),
  );
}

function fullScreenTool() {
  const toggle = () =>
    document.fullscreenElement
      ? document.exitFullscreen()
      : document.documentElement.requestFullscreen();
  return document.fullscreenEnabled && tool("projector", t("Full screen"), toggle);
}

await chooseLanguage();
customElements.define("fb-projector", Projector);
// The language is chosen in the facilitator's window.
addEventListener("storage", ({ key }) => key === "floorbots.language" && chooseLanguage());
addEventListener("keydown", goOnEnter);
addEventListener("keydown", onClicker);
faceTheRoom(document.querySelector("fb-projector"), { insists: false });
connect(() => (asFacilitator ? { facilitator: true } : { code: hashCode() }));
