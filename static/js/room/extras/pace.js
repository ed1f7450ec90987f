// Shows how far I am ahead of or behind a target: my best game, or someone else's.

import { gameMs } from "../clock.js";
import { byId, onUpdate, state } from "../page.js";

const TICK_MS = 100;

const tenths = new Intl.NumberFormat(document.documentElement.lang, { minimumFractionDigits: 1, maximumFractionDigits: 1, useGrouping: false });

function tick() {
  const splits = byId("pace").dataset.splits?.split(" ").map(Number);
  if (!splits || state().status !== "playing") return;
  const [now, found] = [gameMs(), byId("log").children.length];
  // Decks differ by a find or two, so any finds past the target's last are held against its time.
  const splitAt = (count) => splits[Math.min(count, splits.length) - 1];
  const atLastFind = found ? byId("log").firstChild.dataset.ms - splitAt(found) : null;
  const ifFoundNow = now - splitAt(found + 1);
  const gap = ifFoundNow > (atLastFind ?? 0) ? ifFoundNow : atLastFind;
  byId("gap").textContent = gap === null ? "" : `${gap < 0 ? "−" : "+"}${tenths.format(Math.abs(gap) / 1000)}`;
  byId("gap").toggleAttribute("data-ahead", gap < 0);
  const move = (id, count) => byId(id).style.setProperty("--percent", `${(100 * count) / splits.length}%`);
  move("my-track", found);
  move("ghost-track", splits.filter((ms) => ms <= now).length);
}

onUpdate(tick);
setInterval(tick, TICK_MS);
