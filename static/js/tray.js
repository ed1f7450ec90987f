// Keeps the tray of notices up to date. Each message lists the HTML of all of them.

import { shield } from "./presses.js";

const PING_MS = 30_000;
const FINAL_CLOSES = [4401, 4403];

const tray = document.getElementById("tray");
const shown = new Map();

let socket;
let tries = 0;

function connect() {
  socket = new WebSocket(`${location.origin.replace("http", "ws")}/ws/notices/`);
  socket.onmessage = ({ data }) => show(JSON.parse(data));
  socket.onclose = ({ code }) => {
    if (FINAL_CLOSES.includes(code)) show([]);
    else setTimeout(connect, Math.min(500 * 2 ** tries++, 10_000) * (1 + Math.random()));
  };
}

/** A notice that stays is left alone, so it keeps the focus and isn't read out again. */
function show(notices) {
  tries = 0;
  for (const [html, item] of shown) if (!notices.includes(html) && shown.delete(html)) item.remove();
  for (const [place, html] of notices.entries()) {
    if (shown.has(html)) continue;
    const item = document.createRange().createContextualFragment(html).firstChild;
    tray.insertBefore(item, tray.children[place] ?? null);
    shown.set(html, item);
    htmx.process(item);
    shield(item);
  }
}

// The page's own files and socket go first.
addEventListener("load", connect);
// An open socket would keep the page out of the cache that makes Back instant.
addEventListener("pagehide", () => socket?.close());
// A browser notices a dead connection only when it sends.
setInterval(() => socket?.readyState === WebSocket.OPEN && socket.send('{"action":"ping"}'), PING_MS);
