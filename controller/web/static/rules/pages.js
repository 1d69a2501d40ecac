// The rules of each game and level: a picture and a sentence or two a page.

import { h } from "../core/dom.js";
import { t } from "../core/language.js";
import "../pieces/board.js";
import * as pieces from "../pieces/pieces.js";

const ME = { player: "1", colour: "red", emblem: 0 };
const YOU = { player: "2", colour: "blue", emblem: 1 };
const WASTES = ["organic", "paper", "residual", "recycling"];

/** Each page is `{title, words, picture}`. */
export function pagesOf(gameName, level) {
  const write = { polygon, "easy-coding": easyCoding, "program-people": programPeople }[gameName];
  return write(level, kit(gameName, level))
    .filter(Boolean)
    .map(([title, words, ...picture]) => ({ title, words, picture }));
}

export function creditOf(gameName) {
  return {
    polygon: t("Polygon is our name for the coding game of base1's Makerkoffer."),
    "easy-coding": t("Easy Coding is Headu's game."),
    "program-people": t(
      "Program People is Brian Mayer's game, made for the Genesee Valley School Library System, which shares its rules under CC BY-NC 2.0.",
    ),
  }[gameName];
}

function polygon(level, { board, cards, named, thing, prizes }) {
  const flowers = Number(level) === 1;
  const load = flowers ? "flower" : "organic";
  const home = flowers ? "garden 1" : "bin organic";
  return [
    flowers
      ? [
          t("Bring the flowers home"),
          t("Fetch a flower and unload it in your own garden. Fill your row of flowers first to win."),
          board("4x2", { A1: home, D2: "item flower", C1: "obstacle" }, ["A1 north"], "A2 north,A2 east,B2 east,C2 east,D2 east"),
          prizes(3),
        ]
      : [
          t("Tidy up the planet"),
          t("Unload waste at the bin with the same picture to earn a coin. Fill your row of coins first to win."),
          row(WASTES.map((it) => column(thing("item", it), pieces.icon("down"), thing("bin", it)))),
          prizes(3),
        ],
    [
      t("Lay your blocks"),
      t("Lay up to four blocks in secret. Then everyone's first block runs, then everyone's second, and so on."),
      board("3x2", {}, ["A1 east"], "B1 east,C1 east,C1 north,C2 north"),
      cards("forward", "forward", "left", "forward"),
    ],
    [
      t("Drive and turn"),
      t("A move goes one square. A turn stays on the same square. Trees and the edge stop you."),
      named("forward", "backward", "left", "right", "wait"),
    ],
    [
      t("Carry three things"),
      t("Collect puts the thing under you into your first empty bay. Unload puts down what is in bay A, B or C."),
      named("collect", "unload a", "unload b", "unload c"),
      row(pieces.bays([load, null, null])),
    ],
    [
      t("Push!"),
      t("Drive into a robot to push it along. It drops one thing that it carries."),
      row(
        board("3x1", {}, ["A1 east", "B1 north"]),
        pieces.icon("right"),
        board("3x1", { B1: `item ${load}` }, ["B1 east", "C1 north"]),
      ),
    ],
    !flowers && [
      t("Watch your battery"),
      t("Three or four blocks use one energy. With none left, only two blocks run. Stop on a charger to fill up."),
      row(cards("forward", "left", "forward"), pieces.energyBar(5, -1)),
      row(thing("charger"), pieces.icon("right"), pieces.energyBar(7)),
    ],
    !flowers && [
      t("Fire the laser"),
      t("The laser uses one energy. Every robot in its beam drops one thing. A tree stops the beam."),
      board("5x1", { C1: "item paper", E1: "obstacle" }, ["A1 east", "C1 north"], null, ["B1", "C1", "D1"]),
      cards("laser"),
    ],
    Number(level) === 3 && [
      t("Make your own blocks"),
      t("Before the first round, put up to three blocks into Alpha and into Beta. One block then runs them all."),
      row(cards("alpha"), h("b", "="), cards("forward", "forward", "collect")),
      row(cards("beta"), h("b", "="), cards("left", "left")),
    ],
    Number(level) === 3 && [
      t("Teach your robot to react"),
      t("Choose one thing to look out for, and one or two blocks. Your robot checks before each of its turns."),
      row(pieces.SENSORS.map((it) => captioned(pieces.sensorFace(it), pieces.sensorName(it)))),
      row(pieces.sensorFace("object-under"), pieces.icon("right"), cards("collect")),
    ],
  ];
}

function easyCoding(level, { board, cards, named, thing, prizes }) {
  const meadow = { A1: "start", C2: "animal piglet" };
  const sides = { B3: "band blue", C2: "band red", B1: "band yellow", A2: "band green" };
  return [
    [
      t("Find the baby animal"),
      t("A baby animal is lost! Lay arrows that take the robot from the flag to the animal."),
      board("3x2", meadow, ["A1 north"], "B1 east,C1 east,C2 north"),
      cards("right", "right", "up"),
    ],
    [
      t("Follow the colours"),
      t("Each arrow is one step towards the side with the same colour and the same sign."),
      board("3x3", sides, ["B2 north"]),
      named("up", "right", "down", "left"),
    ],
    [
      t("Mind the way"),
      t("Step on every stepping stone. Keep out of the bushes, and stay on the board."),
      board("4x2", { A1: "start", B1: "obstacle", B2: "via", D1: "animal lamb" }, ["A1 north"], "A2 north,B2 east,C2 east,C1 south,D1 east"),
      cards("up", "right", "right", "down", "right"),
    ],
    level === "challenge" && [
      t("Use numbers"),
      t("A number repeats its arrow, so you need fewer cards. The number counts as a card too."),
      board("5x1", { A1: "start", E1: "animal kitten" }, ["A1 north"], "B1 east,C1 east,D1 east,E1 east"),
      row(cards("right", "right", "right", "right"), h("b", "="), cards("right 4")),
    ],
    [
      t("Win rosettes"),
      t("Whoever gets there with the fewest cards earns a rosette. Fill your row of rosettes to win."),
      row(["duckling", "calf", "puppy", "owlet"].map((it) => thing("animal", it))),
      prizes(4),
    ],
  ];
}

function programPeople(_, { board, cards, named, thing }) {
  return [
    [
      t("Reach every platform"),
      t("One of your team is the robot. The first team with a token on every platform wins."),
      board("5x3", { B3: "platform,token 1", E2: "platform,token 1,token 2", C1: "platform", C2: "obstacle chair" }, ["A1 north", "E3 west"]),
    ],
    [
      t("Lay five cards"),
      t("Lay five cards, face up. Every team's first card runs, then every team's second, and so on."),
      board("4x2", { D2: "platform" }, ["A1 east"], "B1 east,C1 east,C1 north,C2 north,C2 east"),
      cards("forward 2", "left", "forward", "right", "place"),
    ],
    [
      t("Walk and turn"),
      t("If a robot, a chair, a platform or the edge is in the way, your robot does not move at all."),
      named("forward", "forward 2", "backward", "left", "right", "u-turn"),
    ],
    [
      t("Place a token"),
      t("Face a platform and place your token. Your robot then leaves, and starts again in the next round."),
      board("3x1", { C1: "platform,token 1" }, ["B1 east"]),
      cards("place"),
    ],
    [
      t("Throw the laser cube"),
      t("Toss the cube gently at a robot straight ahead. A hit stops it for this round. Walk onto your cube to get it back."),
      board("4x1", { C1: "cube 1" }, ["A1 east", "D1 north"]),
      cards("shoot"),
    ],
    [
      t("Swap the robot"),
      t("After each round you draw new cards, and someone else in your team is the robot."),
      row(pieces.blockBack(), pieces.blockBack(), pieces.blockBack()),
      row(pieces.robot(ME), pieces.icon("pass"), thing("token", ME.player)),
    ],
  ];
}

const row = (...children) => h("div.line", children);
const column = (...children) => h("div.pair", children);
const captioned = (picture, words) => h("figure", picture, h("figcaption", words));

/** What the pictures are made with, for one game. */
function kit(name, level) {
  const seats = [ME, YOU];
  const face = (block) => pieces.blockFace(name, block);
  const feature = (words) => ({ kind: words.split(" ")[0], detail: words.split(" ")[1] });
  return {
    cards: (...blocks) => h("div.line.laid", blocks.map(face)),
    named: (...blocks) => row(blocks.map((it) => captioned(face(it), pieces.blockName(name, it)))),
    thing: (kind, detail) => pieces.featurePicture({ kind, detail }, seats, name),
    prizes: (target) => row(pieces.scoreMarks({ name, level, rules: { target } }, target)),
    /** `things` and the first robot's `walk` are lists with commas. */
    board(size, things, robots, walk, marks) {
      const cells = Object.entries(things).map(([cell, all]) => [cell, all.split(",").map(feature)]);
      const places = Object.fromEntries(robots.map((place, index) => [seats[index].player, place]));
      const game = { name, level, size, places, features: Object.fromEntries(cells) };
      const path = walk && { seat: ME, places: [robots[0], ...walk.split(",")] };
      return h("fb-board", { "aria-hidden": true, ".data": { game, seats, path, marks, plain: true } });
    },
  };
}
