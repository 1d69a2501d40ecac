// The one connection to the console (docs/api.md), which mends itself.

import { t } from "./language.js";

const RETRY_MS = 700;
const PULSE_MS = 4000; // A tablet that has slept may hold a dead socket that never says so.

/** All that the server has said, and `online`. Only this module changes it. */
export const state = { online: false, refusal: null };

class Refusal extends Error {
  constructor({ code, say, where = [] }) {
    super(say.text);
    Object.assign(this, { code, say, where });
  }
}

/** Resolves to `{result}` or `{refusal}`. */
export async function attempt(work) {
  try {
    return { result: await work };
  } catch (refusal) {
    if (refusal instanceof Refusal) return { refusal };
    throw refusal;
  }
}

const watchers = new Set();
const replies = new Map();
let socket = null;
let greeting = null;
let lastId = 0;

/** Calls `watcher(changed)` after each change, until the function that is returned is called. */
export function watch(watcher) {
  watchers.add(watcher);
  return () => watchers.delete(watcher);
}

/** `hello()` gives that command's arguments, each time they are needed. */
export function connect(hello = greeting) {
  greeting = hello;
  drop();
  const mine = (socket = new WebSocket(`ws://${location.host}/api/v1/socket`));
  mine.onopen = () =>
    send("hello", greeting()).then(
      () => change({ online: true, refusal: null }),
      (refusal) => refusal.code !== "offline" && change({ online: false, refusal }),
    );
  mine.onmessage = ({ data }) => receive(JSON.parse(data));
  mine.onclose = () => {
    drop();
    setTimeout(() => socket || connect(), RETRY_MS);
  };
}

/** Resolves to the command's result, or rejects with a Refusal. */
export function send(command, args = {}) {
  return new Promise((resolve, reject) => {
    if (socket?.readyState !== WebSocket.OPEN) return reject(offline());
    replies.set(++lastId, { resolve, reject });
    socket.send(JSON.stringify({ ...args, id: lastId, do: command }));
  });
}

function receive({ type, ...message }) {
  if (type === "state") return change(message);
  const reply = replies.get(message.id);
  replies.delete(message.id);
  if (message.error) reply?.reject(new Refusal(message.error));
  else reply?.resolve(message.result);
}

function change(changed) {
  Object.assign(state, changed);
  for (const watcher of watchers) watcher(changed);
}

function drop() {
  if (!socket) return;
  socket.onopen = socket.onmessage = socket.onclose = null;
  socket.close();
  socket = null;
  for (const { reject } of replies.values()) reject(offline());
  replies.clear();
  change({ online: false });
}

function offline() {
  const text = t("There is no connection to the game. Wait a moment, then try again.");
  return new Refusal({ code: "offline", say: { text } });
}

function checkPulse() {
  const mine = socket;
  if (!state.online) return;
  const timer = setTimeout(() => socket === mine && connect(), PULSE_MS);
  send("ping")
    .catch(() => {})
    .finally(() => clearTimeout(timer));
}

setInterval(checkPulse, 2 * PULSE_MS);
document.addEventListener("visibilitychange", () => document.hidden || checkPulse());
