// All that the shared pages know of a game.
//
// The server calls `addGame` for each registered game, with the facts that Python holds and the
// modules in the game's web folder (web/game_files.py). Its game.js may export any of the seven parts
// below, each with any of its keys. Whatever it leaves out has the value that is given here.
//
// A large game keeps a part in a file of that name instead: form.js, editor.js, play.js,
// rules.js or term.js, whose exports are that part's keys. Only the pages that need such a file load it.
//
// `game` is the API's `game`, `scene` is the API's state or one step of a replay, `plan` is
// described in planner/plan.js, and *advice* in editor/advice.js. A hook that may have nothing to
// say returns nothing.

import { t } from "./language.js";
import { state } from "./link.js";

const nothing = () => null;
const same = (it) => it;

/** The game's card on the first screen. */
const card = {
  /** () => one sentence about the game. */
  line: nothing,
  /** () => a drawing of 400 by 300 units. pieces/posters.js has the tools. */
  poster: nothing,
};

/** How its board and its pieces are drawn. Their names and sprites are in the game's looks.py. */
const drawing = {
  /** (game) => the name of one of its themes, if not the first. */
  theme: nothing,
  /** By theme, what is scattered on the ground: "tufts" or "pebbles". */
  specks: {},
  /** The kinds of feature that are painted on the ground, under trails and everything else. */
  flat: [],
  /** By the kind of feature that a player owns: its `name(player)`, and where its `emblem` goes. */
  owned: {},
  /** (features, draw) => all that is not flat on one cell, if not simply side by side. */
  arrange: nothing,
  /** (features) => up to two of a cell's features that stay in view when a robot is on it. */
  peeking: () => [],
  /** (game, walked) => the features to draw. `walked` is null, or a practice run's cells. */
  features: (game) => game.features,
  /** (story, player, cell) => the cells of the trail behind a robot that is now on `cell`. */
  trail: nothing,
  /** (game, figure) => a `class` for a robot on the board, and a `badge` to draw on it. */
  decoration: nothing,
  /** By the type of an event, (event, scene) => what it looks like. See pieces/effects.js. */
  cellEffects: {},
  /** The same, for events that are drawn at their player's robot. */
  robotEffects: {},
  /** (game) => the sprite of one point of the score. */
  prize: () => "things#coin",
  /** (game) => whether its robots face somewhere. */
  hasFacing: () => true,
  /** (block, game) => its key in looks.py, if a house rule changes what it means. */
  blockKey: same,
  /** (block, game) => the drawing of a block that looks.py does not list. */
  blockDrawing: nothing,
  /** (block, game) => the name of such a block. */
  blockName: same,
};

/** The new-game form, the board editor, and the game behind the first screen's Play button. */
const form = {
  /** (level) => its `title`, and perhaps a `note` and a `picture`. */
  levelTile: (level) => ({ title: String(level) }),
  /** (level) => a word that is the same for levels which can share a board. */
  boardKind: () => "",
  /** The house rules that are forgotten when the level changes. */
  rulesOfLevel: [],
  /** (plan) => its own house rules, worded as in planner/house-rules.js. */
  houseRules: () => ({}),
  /** The house rules that the form begins with, where they are not those of a game file. */
  usualRules: {},
  /** The way of entering programmes that the form suggests. */
  usualEntry: "paper",
  /** (entry) => the house rules that this way of entering programmes makes necessary. */
  forcedRules: () => ({}),
  /** (rules, board) => the rules as they would apply on this board. */
  rulesInForce: same,
  /** Whether the seats are teams, with members. */
  hasTeams: false,
  /** Whether the whole class may play as one, as it then does at first. */
  offersAsOne: false,
  /** Whether each player's start can be chosen. */
  choosesStarts: false,
  /** () => the words under the board, if starts cannot be chosen. */
  caption: nothing,
  /** (plan, change) => more controls, for when the camera reads cards. */
  cameraControls: nothing,
  /** (name) => the title of a built-in board. */
  boardTitle: same,
  /** (usualSize) => more boards for the menu, each `{size, title}`, which the seed lays out. */
  seededBoards: () => [],
  /** (plan, board) => what Shuffle changes in the plan beside the seed. Null if it does nothing. */
  shuffled: () => ({}),
  /** (game) => the keys of its board, if the seed would lay it out anew round other starts. */
  pinnedBoard: nothing,
  /** By kind of feature, bottom to top: its key in a board, and that key's shape (boards.js). */
  boardKeys: { obstacle: ["obstacles", "list"] },
  /** The keys that a drawn board has even when they are empty. */
  blankBoard: {},
  /** The kinds of feature that no robot can stand on. */
  solid: ["obstacle"],
  /** Whether the starts are drawn on the board, rather than given by the rules. */
  drawsStarts: false,
  /**
   * (plan, board, notes) => the features that the editor can stamp. `notes` is an object for the
   * game's own use while the editor is open. A game without stamps has no board editor.
   */
  stamps: null,
  /** (plan, board, notes, draw) => more controls for the editor, which may `draw(board)`. */
  editorControls: nothing,
  /** (board, plan, game) => the board with which the editor opens. `game` may be missing. */
  boardToEdit: same,
  /** (board, plan) => why it cannot be played, in plainer words than the server's. */
  flaw: nothing,
  /** (plan) => the plan behind the Play button. */
  quickPlan: same,
  /** (plan) => the plans to try in turn on a real table, if a smaller board is not all there is. */
  makeshifts: nothing,
};

/** What the players enter, and what their own devices show. */
const editor = {
  /** By block, its key: Up, Down, Left, Right or a digit. */
  keys: { forward: "Up", backward: "Down", left: "Left", right: "Right" },
  /** Whether its players cannot read yet. Their devices then speak, and mistakes are put gently. */
  readsAloud: false,
  /** Whether the programme's tray grows with each card, rather than showing every slot. */
  trayGrows: false,
  /** (you) => the cards that change a card in the programme, rather than taking a slot. */
  modifiers: () => [],
  /** (block, modifier) => that block, changed. */
  modified: same,
  /** () => what to say when a modifier is laid before any other card. */
  modifierTooEarly: nothing,
  /** (block) => the cards that make up this block. */
  cardsIn: (block) => [block],
  /** (cards, modifiers) => the palette's `class` and `content`, if it is not a plain row. */
  palette: nothing,
  /** (game, player) => where the robots are shown while this player writes. */
  placesWhileWriting: (game) => game.places,
  /** (game) => what a player sees of their own robot, beside their programme. */
  gauges: nothing,
  /** (opened) => a button beside the programme. `opened(dialog)` must be told of each dialog. */
  sideButton: nothing,
  /** (you, boxes) => what a worksheet has above the main programme. `boxes(count)` are empty. */
  worksheetRows: nothing,
  /** (opened) => takes up work of the game's own that a reload interrupted. */
  restore: nothing,
  /** (ask, opened) => whether to go on handing in. See editor/questions.js. It may be a promise. */
  mayHandIn: () => true,
  /** (you) => whether a sealed seat is now free for a new programme. It may be a promise. */
  unseal: () => true,
  /** (blocks) => advice on the draft, when nobody has asked. */
  advice: nothing,
  /** (player, blocks) => advice on how this programme went. */
  verdict: nothing,
  /** The types of event at which a practice run has gone wrong. */
  mishaps: ["blocked"],
  /** The types of event at which it has gone well. */
  successes: [],
  /** If Python may play a seat: an `example`, and the `statements` and `senses` of python/editor.js. */
  python: null,
  /** (event) => the slot to blame, for the last event before a mishap that names a slot. */
  slotAtFault: (event) => event.slot,
  /** The types of event that a player's own device says, if the game `readsAloud`. */
  spokenOnDevice: [],
  /** (outcome) => what the other players' devices say while the game awaits `match.outcome`. */
  outcomeNews: nothing,
  /** The tag of an element in which that player gives the outcome, on a device or the laptop. */
  outcomePage: null,
  /** Or a class with a `layout()` that asks the facilitator for it. See facilitator/page.js. */
  OutcomeQuestion: null,
  /** (scene) => the picture on the button that goes on after a mistake. */
  nextPicture: nothing,
};

/** What the room sees and hears. */
const play = {
  /** (scene) => the scene to show in its place. */
  shownScene: same,
  /** (scene) => what the room is told while programmes are written. */
  prompt: ({ cards }) => (cards && !cards.secret ? null : t("Lay your blocks in secret!")),
  /** (scene) => what a child who is a robot must do now. See show/command.js. */
  command: nothing,
  /** (scene) => a panel above the seats, when nothing else needs that place. */
  panel: nothing,
  /** (scene, player) => what a seat shows beside its score. */
  standing: nothing,
  /** (child) => words for the member of a team whose turn it is in this round. */
  turnWords: (child) => t("This round: {child}", { child }),
  /** (own) => the tone, icon and words of a seat's badge, from its entry in `game.players`. */
  badge: nothing,
  /** (scene, player) => what a seat shows under its programme. */
  equipment: nothing,
  /** (scene) => the one player of a crowd whose programme is shown. */
  spotlight: ({ match }) => match.running?.player,
  /** (slots, draw) => the rows of a paper panel, if it has more than the `main` part. */
  paperRows: nothing,
  /** The types of event that get no sentence under the board. */
  untold: [],
  /** (count, game) => so many of what it counts, such as "3 tokens". */
  prizeWords: (count) => (count === 1 ? t("1 point") : t("{count} points", { count })),
  /** () => why one of several with the best score has won. */
  tieBroken: nothing,

  /** Whether the room's loudspeaker tells the game. */
  narrates: false,
  /** The types of event that it says at once. */
  spokenAtOnce: [],
  /** Those that it says after whatever is being said, and not to a crowd. */
  spokenAfter: [],
  /** (words, scene) => the sentences to say for a new prompt. */
  spokenPrompt: (words) => [words],

  /** (outcome) => what the room is told while the game awaits `match.outcome`. */
  outcomePrompt: nothing,
  /** (cards) => a remark on what the camera has read. */
  cardsNotice: nothing,
  /** By `cards.next`, the words for the game's own steps that GO confirms, such as `next`. */
  goWords: () => ({}),
};

/** The picture book of its rules. */
const rules = {
  /** (game, kit) => its pages, as rules/pages.js describes them. */
  pages: () => [],
  /** () => whose game it is. */
  credit: nothing,
  /** () => a sentence on its own way of ending early. */
  earlyEnd: nothing,
  /** () => what happens in a tie. */
  tie: () => t("In a tie, you share the win."),
};

/** Its part in the term's lesson plans. */
const term = {
  /** () => the lessons that end in this game. classroom/lessons.js lays them out. */
  lessons: () => [],
};

export const USUAL = { card, drawing, form, editor, play, rules, term };

const games = new Map();

/** The `colours` in the order that they are given out, and the `emblems`. */
export const seatLooks = {};

export function addGame(facts, files) {
  const parts = Object.entries(USUAL).map(([part, usual]) => [
    part,
    { ...usual, ...files.game?.[part], ...files[part] },
  ]);
  games.set(facts.name, { ...facts, ...Object.fromEntries(parts) });
}

/** The game for the youngest comes first. */
export const gameTypes = () => [...games.values()];

/** A game's facts, with its seven parts. */
export const gameType = (name) => games.get(name);

export const formOf = (plan) => gameType(plan.game).form;

/** Of the game in this scene, or else of the game on the table, if there is one. */
export const playOf = ({ game } = state) => (game ? gameType(game.name).play : play);

export const editorOf = ({ game } = state) => (game ? gameType(game.name).editor : editor);
