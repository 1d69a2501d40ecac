// What the editor's buttons do to the text. Each takes and gives `{text, caret}`.

const INDENT = "    ";

const indentOf = (line) => line.match(/^ */)[0];

/** The caret's line, and the text on each side of it. */
function split({ text, caret }) {
  const start = text.slice(0, caret).lastIndexOf("\n") + 1;
  const end = `${text}\n`.indexOf("\n", caret);
  return { before: text.slice(0, start), line: text.slice(start, end), after: text.slice(end) };
}

/** A `|` in `marked` says where the caret goes. Without one it goes to the end. */
function joined(before, marked, after) {
  const [left, right = ""] = marked.split("|");
  return { text: before + left + right + after, caret: before.length + left.length };
}

const indentAfter = (line) => indentOf(line) + (line.trimEnd().endsWith(":") ? INDENT : "");

export const lineAt = ({ text, caret }) => text.slice(0, caret).split("\n").length;

/** On a line of its own, under the caret's. `else` and `elif` line up with their `if`. */
export function withStatement(now, statement) {
  const { before, line, after } = split(now);
  const indent = indentAfter(line).slice(statement.startsWith("el") ? INDENT.length : 0);
  return joined(line.trim() ? `${before}${line}\n` : before, indent + statement, after);
}

export const withWords = ({ text, caret }, words) =>
  joined(text.slice(0, caret), words, text.slice(caret));

/** A sense goes where the caret is. After a whole statement, it begins an `if` of its own. */
export function withSense(now, sense) {
  const isAwaited = /[ (=]$/.test(now.text.slice(0, now.caret)) && split(now).line.trim();
  return isAwaited ? withWords(now, sense) : withStatement(now, `if ${sense}|:`);
}

export function withNewLine(now) {
  const typed = now.text.slice(split(now).before.length, now.caret);
  return withWords(now, `\n${indentAfter(typed)}`);
}

export function indented(now) {
  const { before, line, after } = split(now);
  return { text: before + INDENT + line + after, caret: now.caret + INDENT.length };
}

export function outdented(now) {
  const { before, line, after } = split(now);
  const taken = Math.min(INDENT.length, indentOf(line).length);
  return { text: before + line.slice(taken) + after, caret: Math.max(before.length, now.caret - taken) };
}

export function withoutLine(now) {
  const { before, after } = split(now);
  if (!before) return { text: after.slice(1), caret: 0 };
  return { text: before.slice(0, -1) + after, caret: before.length - 1 };
}
