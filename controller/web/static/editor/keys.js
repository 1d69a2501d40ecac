// One key a card. Keys are known by where they lie, so language and layout make no difference.

const ARROWS = { Up: "↑", Down: "↓", Left: "←", Right: "→" };
const MOVES = { forward: "Up", backward: "Down", left: "Left", right: "Right" };

const KEYS = {
  polygon: {
    ...MOVES,
    wait: "1",
    collect: "2",
    "unload a": "3",
    "unload b": "4",
    "unload c": "5",
    laser: "6",
    alpha: "7",
    beta: "8",
  },
  "easy-coding": { up: "Up", down: "Down", left: "Left", right: "Right" },
  "program-people": {
    ...MOVES,
    "forward 2": "2",
    "forward 3": "3",
    "u-turn": "4",
    place: "5",
    shoot: "6",
  },
};

/** Easy Coding's number cards are their own keys. */
export const keyFor = (gameName, block) => KEYS[gameName][block] ?? block;

export const keyCap = (key) => ARROWS[key] ?? key;

export const keyShortcut = (key) => (key in ARROWS ? `Arrow${key}` : key);

/** The key of a `keydown`, as `keyFor` names it, or null if it is not meant for `editor`. */
export function keyOf(event, editor) {
  const dialogs = [...document.querySelectorAll("dialog[open]")];
  const elsewhere =
    event.target.closest?.("input:not([type=checkbox]), select, textarea, [contenteditable]") ||
    dialogs.some((dialog) => !dialog.contains(editor)) ||
    editor.closest("[inert], [hidden]");
  if (elsewhere || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) {
    return null;
  }
  if (event.key.startsWith("Arrow")) return event.key.slice("Arrow".length);
  if (event.key === "Enter" || event.key === "Backspace") return event.key;
  return /^(?:Digit|Numpad)(\d)$/.exec(event.code)?.[1] ?? null;
}
