// Sizes the cards to fill the felt. The board has three columns (upright) or three rows
// (sideways), so that more cards add a line and every card keeps its place.

import { prefers } from "../preferences.js";
import { byId, on, onUpdate, state } from "./page.js";

const CARD_RATIO = 1.6;
const MAX_CARD_PX = 300;
// Gaps and margins, as a share of a card's long side.
const GAP = 0.06;
// Turning every card is unsettling, so it must buy this much more size.
const ROTATION_GAIN = 1.25;

const felt = byId("felt");
const table = byId("table");

function layOut() {
  const { clientWidth: width, clientHeight: height } = felt;
  if (!width) return;
  const sideways = width > height !== prefers("flipped");
  const [along, across] = sideways ? [width, height] : [height, width];
  const tray = Number(state().chain) > 0 ? 1 : 0;

  /** The longest card that fits with this many lines of three. */
  const fit = (lines, rotated) => {
    const [lineDepth, cardBreadth] = sideways === rotated ? [1 / CARD_RATIO, 1] : [1, 1 / CARD_RATIO];
    const depth = (lines + tray) * (lineDepth + GAP) + (1 + 2 * tray) * GAP;
    return Math.min(along / depth, across / (3 * cardBreadth + 4.5 * GAP), MAX_CARD_PX);
  };
  // Cards don't swell as the board runs out.
  const usualLines = Math.ceil(state().boardSize / 3);
  const lines = Math.max(Math.ceil(byId("board").children.length / 3), usualLines);
  const usual = fit(usualLines, true) > fit(usualLines, false);
  const best = fit(lines, !usual) > fit(lines, usual) * ROTATION_GAIN ? !usual : usual;
  const rotated = best !== prefers("rotated");
  const size = Math.floor(fit(lines, rotated));

  table.dataset.flow = sideways ? "sideways" : "upright";
  table.toggleAttribute("data-turned", rotated);
  table.style.setProperty("--lines", lines);
  table.style.setProperty("--card-width", `${size}px`);
  table.style.setProperty("--gap", `${Math.floor(size * GAP)}px`);
  table.style.setProperty("--stripe", `${Math.max(Math.round(size / 32), 3)}px`);
  table.dispatchEvent(new Event("laidout"));
}

new ResizeObserver(layOut).observe(felt);
document.addEventListener("preferences", layOut);
onUpdate(layOut);
on("redrawn", layOut);
