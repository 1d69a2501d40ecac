// Polygon's rules. Each level adds pages to the one before.

import { h } from "/static/core/dom.js";
import { t } from "/static/core/language.js";
import { icon } from "/static/pieces/pieces.js";
import { goalWords } from "/static/rules/ending.js";
import { captioned, column, row } from "/static/rules/kit.js";
import { SENSORS, WASTE, bays, energyBar, hasFlowers, sensorFace, sensorName } from "./game.js";

export const credit = () => t("Polygon is our name for the coding game of base1's Makerkoffer.");

export const earlyEnd = () => t("The game ends when nothing is left to collect.");

export function pages(game, { board, cards, named, thing, prizes }) {
  const { level, rules } = game;
  const goal = goalWords(game);
  const flowers = hasFlowers(game);
  // The three unload blocks share one pile.
  const inStock = (block) => rules.stock[block.split(" ")[0]] !== 0;
  const stocked = (...blocks) => named(...blocks.filter(inStock));
  const hasLaser = !flowers && rules.stock.laser > 0;
  const hasFunctions = Number(level) === 3 && rules.stock.alpha + rules.stock.beta > 0;
  const load = flowers ? "flower" : "organic";
  const home = flowers ? "garden 1" : "bin organic";
  return [
    flowers
      ? [
          t("Bring the flowers home"),
          [t("Fetch a flower and unload it in your own garden."), goal],
          board(
            "4x2",
            { A1: home, D2: "item flower", C1: "obstacle" },
            { walk: "A1 north, A2 north, A2 east, B2 east, C2 east" },
          ),
          prizes(),
        ]
      : [
          t("Tidy up the planet"),
          [t("Unload waste at the bin with the same picture to earn a coin."), goal],
          row(WASTE.map((it) => column(thing("item", it), icon("down"), thing("bin", it)))),
          prizes(),
        ],
    [
      t("Lay your blocks"),
      [
        t(
          "Lay up to four blocks in secret. Then everyone's first block runs, then everyone's second, and so on.",
        ),
        rules.rotate_start && t("In each round, the next player goes first."),
      ],
      board(
        "3x2",
        {},
        { robots: ["A1 east"], walk: "A1 east, B1 east, C1 east, C1 north, C2 north" },
      ),
      cards("forward", "forward", "left", "forward"),
    ],
    [
      t("Drive and turn"),
      t("A move goes one cell. A turn stays on the same cell. Trees and the edge stop you."),
      stocked("forward", "backward", "left", "right", "wait"),
    ],
    [
      t("Carry three things"),
      t(
        "Collect puts the thing under you into your first empty bay. Unload puts down what is in bay A, B or C.",
      ),
      stocked("collect", "unload a", "unload b", "unload c"),
      row(bays([load, null, null])),
    ],
    [
      t("Push!"),
      t("Drive into a robot to push it along. It drops one thing that it carries."),
      h(
        "div.before-after",
        board("3x1", {}, { robots: ["A1 east", "B1 north"] }),
        icon("down"),
        board(
          "3x1",
          { B1: `item ${load}` },
          {
            robots: ["B1 east", "C1 north"],
            frozen: [
              { event: { type: "moved", player: "2", pushed_by: "1", origin: "B1", to: "C1" } },
            ],
          },
        ),
      ),
    ],
    !flowers && [
      t("Watch your battery"),
      t(
        "Three or four blocks use one energy. With none left, only two blocks run. Stop on a charger to fill up.",
      ),
      row(cards("forward", "left", "forward"), energyBar(5, -1)),
      row(thing("charger"), icon("right"), energyBar(7)),
    ],
    hasLaser && [
      t("Fire the laser"),
      t(
        "The laser uses one energy. Every robot in its beam drops one thing. A tree stops the beam.",
      ),
      board(
        "5x1",
        { C1: "item paper", E1: "obstacle" },
        {
          robots: ["A1 east", "C1 north"],
          frozen: [
            { event: { type: "laser-fired", player: "1", beam: ["B1", "C1", "D1"] }, way: "east" },
          ],
        },
      ),
      cards("laser"),
    ],
    hasFunctions && [
      t("Make your own blocks"),
      [
        t(
          "Before the first round, put up to three blocks into Alpha and into Beta. One block then runs them all.",
        ),
        rules.change_functions && t("You can change them again later."),
        rules.shared_stock && t("Those blocks come out of your stock, so you have fewer to lay."),
      ],
      row(cards("alpha"), h("b", "="), cards("forward", "forward", "collect")),
      row(cards("beta"), h("b", "="), cards("left", "left")),
    ],
    Number(level) === 3 && [
      t("Teach your robot to react"),
      [
        t(
          "Choose one thing to look out for, and one or two blocks. Your robot checks before each of its turns.",
        ),
        rules.edge_is_obstacle && t("The edge of the board counts as an obstacle."),
      ],
      row(SENSORS.map((it) => captioned(sensorFace(it), sensorName(it)))),
      row(sensorFace("object-under"), icon("right"), cards("collect")),
    ],
  ];
}
