// Getting in: the room's code, and the token that brings this device back to its seat.

import { connect, send, state, watch } from "../core/link.js";
import { act, reporting } from "../core/page.js";
import { recall, remember } from "../core/remembered.js";

export const CODE_LENGTH = 6;

export const tidyCode = (text) =>
  text
    .toUpperCase()
    .replace(/[^A-Z0-9]/g, "")
    .slice(0, CODE_LENGTH);

const code = () => tidyCode(location.hash) || recall("code");
const hello = () => (recall("token") ? { token: recall("token") } : { code: code() });

export const needsCode = () => !recall("token") && (!code() || Boolean(state.refusal));

export function enter() {
  addEventListener("hashchange", () => connect(hello));
  watch(({ refusal, online }) => {
    if (online && code()) remember("code", code());
    if (refusal?.code === "forbidden" && recall("token")) {
      remember("token", null);
      if (code()) connect(hello);
    }
  });
  if (!needsCode()) connect(hello);
}

export function tryCode(typed) {
  history.replaceState(null, "", `#${tidyCode(typed)}`);
  connect(hello);
}

export async function takeSeat(player) {
  const { result } = await reporting(send("join", { player }));
  if (result) remember("token", result.token);
}

export const leaveSeat = () => act("leave");
