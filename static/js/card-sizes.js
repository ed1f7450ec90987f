// The board has three columns (upright) or three rows (sideways), so that more cards add a line and
// every card keeps its place.

const CARD_RATIO = 1.6;
const MAX_CARD_PX = 300;
// Gaps and margins, as a share of a card's long side.
const GAP = 0.06;
// Turning every card is unsettling, so it must buy this much more size.
const ROTATION_GAIN = 1.25;

/** Sizes the table's cards to fill this width and height. A chain adds a line for its previous claim. */
export function sizeCards(table, { width, height, count, boardSize, chain }) {
  const page = document.documentElement;
  const sideways = width > height !== page.hasAttribute("data-flipped");
  const [along, across] = sideways ? [width, height] : [height, width];
  const tray = chain > 0 ? 1 : 0;

  /** The longest card that fits with this many lines of three. */
  const fit = (lines, turned) => {
    const [lineDepth, cardBreadth] = sideways === turned ? [1 / CARD_RATIO, 1] : [1, 1 / CARD_RATIO];
    const depth = (lines + tray) * (lineDepth + GAP) + (1 + 2 * tray) * GAP;
    return Math.min(along / depth, across / (3 * cardBreadth + 4.5 * GAP), MAX_CARD_PX);
  };
  // Cards don't swell as the board runs out.
  const usualLines = Math.ceil(boardSize / 3);
  const lines = Math.max(Math.ceil(count / 3), usualLines);
  const usual = fit(usualLines, true) > fit(usualLines, false);
  const best = fit(lines, !usual) > fit(lines, usual) * ROTATION_GAIN ? !usual : usual;
  const turned = best !== page.hasAttribute("data-rotated");
  const size = Math.floor(fit(lines, turned));

  table.dataset.flow = sideways ? "sideways" : "upright";
  table.toggleAttribute("data-turned", turned);
  table.style.setProperty("--lines", lines);
  table.style.setProperty("--card-width", `${size}px`);
  table.style.setProperty("--gap", `${Math.floor(size * GAP)}px`);
  table.style.setProperty("--stripe", `${Math.max(Math.round(size / 32), 3)}px`);
}
