// Keeps htmx's socket alive, and turns what it brings into the events of events.js.

import { byId, emit, root } from "./events.js";

const PING_MS = 3000;
const MISSED_PINGS = 2;
const ABNORMAL_CLOSE = 1006;
// The session or the seat is gone, and a fresh page will say which.
const FINAL_CLOSES = [4401, 4403];
const TOO_MUCH = 4429;

let socket;
let unanswered = 0;
let pingedAt = 0;
let bestRoundTrip = Infinity;
let clockOffset = Number(root.dataset.now) - Date.now();
let focused;

export const serverNow = () => Date.now() + clockOffset;
export const isUp = () => root.dataset.connection === "up";

/** Send now or never: a claim that waited for a connection would land on another board. */
export function send(message) {
  if (isUp()) socket.send(JSON.stringify(message));
}

htmx.config.wsReconnectDelay = (tries) => Math.min(250 * 2 ** tries, 3000) * (0.5 + Math.random() / 2);

htmx.createWebSocket = (url) => {
  unanswered = 0;
  bestRoundTrip = Infinity;
  socket = new WebSocket(url);
  socket.addEventListener("close", closed);
  return socket;
};

function closed({ code }) {
  if (FINAL_CLOSES.includes(code)) {
    location.reload();
  } else if (code === TOO_MUCH) {
    root.dataset.connection = "down"; // The missed pings will try again, in a while.
  } else {
    reconnect();
  }
}

// htmx retries after only some close codes, and never notices a socket that has gone silent.
function reconnect() {
  const retry = socket.onclose;
  if (!retry) return;
  socket.onclose = null;
  socket.removeEventListener("close", closed);
  socket.close();
  root.dataset.connection = "down";
  emit("lost");
  retry({ code: ABNORMAL_CLOSE });
}

function ping() {
  if (!socket) return;
  if (unanswered++ >= MISSED_PINGS) return reconnect();
  pingedAt = performance.now();
  send({ action: "ping" });
}

function pong() {
  const roundTrip = performance.now() - pingedAt;
  const offset = Number(byId("pong").value) + roundTrip / 2 - Date.now();
  // The quickest round trip tells the time best, unless this device's clock has been reset.
  if (roundTrip <= bestRoundTrip || Math.abs(offset - clockOffset) > roundTrip) {
    [bestRoundTrip, clockOffset] = [roundTrip, offset];
  }
  emit("ponged", roundTrip);
}

setInterval(ping, PING_MS);
addEventListener("offline", () => socket && reconnect());
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

// htmx would queue these while the socket is down, and send them late.
root.addEventListener("htmx:wsConfigSend", (event) => {
  if (socket.readyState !== WebSocket.OPEN) event.preventDefault();
});

// These two kinds of message are for me alone, and change nothing else.
const answerId = (message) => message.match(/^<data id="(?!version)(\w+)"/)?.[1];
const refusalSlot = (message) => message.match(/^<div id="((?:chat-)?notice)"/)?.[1];

root.addEventListener("htmx:wsBeforeMessage", ({ detail: { message } }) => {
  unanswered = 0;
  focused = document.activeElement?.id;
  if (!answerId(message) && !refusalSlot(message)) emit("updating");
});

root.addEventListener("htmx:wsAfterMessage", ({ detail: { message } }) => {
  if (answerId(message) === "pong") return pong();
  if (answerId(message)) return emit("answered", byId(answerId(message)));
  if (refusalSlot(message)) return emit("refused", byId(refusalSlot(message)).firstChild);
  if (!isUp()) {
    root.dataset.connection = "up";
    ping();
  }
  emit("updated");
  if (focused && document.activeElement === document.body) byId(focused)?.focus({ preventScroll: true });
});
