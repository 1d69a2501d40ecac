// The lid of each game's box: a scene of 400 by 300 units, made from the game's own pieces.

import { h } from "../core/dom.js";
import { drawFeature, scaled } from "./features.js";
import { portrait, sprite } from "./sprites.js";

const RED = { player: "red", colour: "red", emblem: 0 };
const BLUE = { player: "blue", colour: "blue", emblem: 1 };
const PURPLE = { player: "purple", colour: "purple", emblem: 2 };

const at = (name, x, y, size, tiltDeg = 0) =>
  sprite(name, { x, y, size, transform: `rotate(${tiltDeg} ${x} ${y})` });
const land = (d, fill) => h("path.land", { d, fill });
const sky = (fill) => h("rect", { width: 400, height: 300, fill });
const owned = (kind, seat) => drawFeature({ kind, detail: seat.player }, [seat]);

// prettier-ignore
const STARS = [[30, 36, 20], [96, 74, 12], [150, 26, 16], [236, 40, 12], [376, 112, 14]];

const SCENES = {
  polygon: () => [
    sky("#4b3b9a"),
    STARS.map(([x, y, size]) => at("things#sparkle", x, y, size * 1.4)),
    at("things#planet", 326, 56, 104),
    land("M-10 205Q200 105 410 205V310H-10Z", "#a5dc7c"),
    at("things#tree", 62, 142, 108, -12),
    at("things#bin-recycling", 332, 170, 92, 11),
    scaled(portrait(RED), 196, 160, 176),
    at("things#flower", 280, 150, 62, 14),
    at("things#flower", 52, 248, 66, -8),
    at("things#organic", 116, 256, 52, -14),
    at("things#recycling", 290, 256, 60, 24),
    at("things#coin", 354, 254, 54),
  ],
  "easy-coding": () => [
    sky("#c9ecfb"),
    at("things#sun", 352, 46, 84),
    at("robots#cloud", 236, 42, 72),
    land("M-10 150Q90 95 210 140T410 120V310H-10Z", "#bfe79b"),
    at("things#bush", 366, 128, 78),
    land("M-10 200Q200 150 410 200V310H-10Z", "#a5dc7c"),
    scaled(portrait(BLUE), 84, 128, 150),
    at("animals#lamb", 216, 138, 104, -5),
    at("animals#piglet", 314, 176, 104, 7),
    at("animals#duckling", 340, 254, 80),
    at("blocks#arrow-right", 62, 250, 70, -6),
    at("blocks#arrow-up", 142, 246, 70, 3),
    at("blocks#arrow-left", 222, 250, 70, -3),
  ],
  "program-people": () => [
    sky("#ffd9b0"),
    land("M-10 160H410V310H-10Z", "#f6ecdb"),
    h("path.tiles", {
      d: "M0 196H400M0 244H400M60 160-10 300M153 160 130 300M247 160 270 300M340 160 410 300",
    }),
    at("things#chair", 346, 138, 104),
    at("blocks#forward-2", 50, 56, 68, -10),
    at("blocks#right", 76, 126, 68, 7),
    h("g", { color: "var(--purple)" }, at("robots#child", 200, 150, 230)),
    at("things#platform", 326, 244, 100),
    scaled(owned("token", PURPLE), 326, 234, 58),
    scaled(owned("cube", RED), 66, 242, 76),
    at("things#sparkle", 318, 50, 44),
  ],
};

export function gamePoster(gameName) {
  const frame = { viewBox: "0 0 400 300", preserveAspectRatio: "xMidYMid slice" };
  return h("svg.game-poster", { ...frame, "aria-hidden": true }, SCENES[gameName]());
}
