// Keeps a list of friends fresh while its page is in view.

import { shield } from "./presses.js";

const EVERY_MS = 10_000;

const list = document.querySelector("[data-refreshes]");
const normalised = (html) => Object.assign(document.createElement("template"), { innerHTML: html }).innerHTML.trim();

let shown = list.innerHTML.trim();
let latest = 0;

/** A failure is silent, since nobody asked. The next turn tries again. */
async function refresh() {
  if (document.hidden) return;
  const turn = ++latest;
  const html = await fetch(list.dataset.refreshes, { signal: AbortSignal.timeout(EVERY_MS) })
    .then((reply) => (reply.ok ? reply.text() : null))
    .catch(() => null);
  if (html === null || turn !== latest || normalised(html) === shown) return;
  shown = normalised(html);
  htmx.swap(list, html, { swapStyle: "innerHTML" });
  shield(list);
}

setInterval(refresh, EVERY_MS);
document.addEventListener("visibilitychange", refresh);
document.addEventListener("htmx:beforeOnLoad", ({ detail }) => detail.requestConfig.verb === "post" && refresh());
