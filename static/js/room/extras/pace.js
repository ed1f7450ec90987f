// Counts a sprint's finds, and shows how far I am ahead of or behind my best game or someone else's.

import { gameMs } from "../clock.js";
import { byId, onUpdate, state } from "../page.js";

const TICK_MS = 100;

const tenths = new Intl.NumberFormat(document.documentElement.lang, { minimumFractionDigits: 1, maximumFractionDigits: 1, useGrouping: false });

function timeGap(splits, found, now) {
  // Decks differ by a find or two, so any finds past the target's last are held against its time.
  const splitAt = (count) => splits[Math.min(count, splits.length) - 1];
  const atLastFind = found ? byId("log").firstChild.dataset.ms - splitAt(found) : null;
  const ifFoundNow = now - splitAt(found + 1);
  const gap = ifFoundNow > (atLastFind ?? 0) ? ifFoundNow : atLastFind;
  return { text: gap === null ? "" : `${gap < 0 ? "−" : "+"}${tenths.format(Math.abs(gap) / 1000)}`, isAhead: gap < 0 };
}

/** A sprint that ran out of time is beaten by finding more. */
function setsGap(lead) {
  return { text: lead ? `${lead < 0 ? "−" : "+"}${Math.abs(lead)}` : "", isAhead: lead > 0 };
}

function tick() {
  if (state().status !== "playing") return;
  const [now, found] = [gameMs(), byId("log").children.length];
  byId("own-count")?.replaceChildren(found);
  const splits = byId("pace").dataset.splits?.split(" ").map(Number);
  if (!splits) return;
  const targetFound = splits.filter((ms) => ms <= now).length;
  const gap = "countsSets" in byId("pace").dataset ? setsGap(found - targetFound) : timeGap(splits, found, now);
  byId("gap").textContent = gap.text;
  byId("gap").toggleAttribute("data-ahead", gap.isAhead);
  const move = (id, count) => byId(id).style.setProperty("--percent", `${(100 * count) / Math.max(splits.length, found)}%`);
  move("my-track", found);
  move("ghost-track", targetFound);
}

onUpdate(tick);
setInterval(tick, TICK_MS);
