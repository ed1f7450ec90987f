// The big screen: fits every name and card to it, and works its few controls.

import { serverNow } from "./live/connection.js";
import "./room/clock.js";
import { byId, isMe, on, onUpdate, room, state } from "./room/page.js";

const MOST_COLUMNS = 8;
// A ranking reads best in one column, so another must buy this much more size.
const COLUMN_GAIN = 1.1;
const LINE_EMS = 1.9;
// Padding, and the gaps between a row's parts and between columns.
const SPARE_EMS = 2.8;
// A longer name gets smaller type of its own, so that it can't make all the others small.
const LONGEST_NAME_EMS = 8;
const SMALL_PRINT_EMS = 0.5;
const SYMBOL_EMS = 1.6;
const SMALLEST_PX = 10;
const CARD_RATIO = 1.6;
const CARD_GAP = 1.08;
// Turning every card is unsettling, so it must buy this much more size.
const TURNING_GAIN = 1.15;

// A room that is opened again next week shows who is arriving, not the last winner.
const FRESH_RESULTS_MS = 10 * 60_000;

let percents = new Map();
let shownGame;

const ruler = document.createElement("canvas").getContext("2d");
const largestType = () => innerHeight / 13;
const typeSize = (element) => parseFloat(getComputedStyle(element).fontSize);

function widthInEms(row) {
  const scale = (part) => (part.matches("small") ? SMALL_PRINT_EMS : 1);
  const textEms = (part) => (scale(part) * ruler.measureText(part.textContent).width) / 100;
  const widths = [...row.children].map((part) => (part.matches("svg") ? SYMBOL_EMS : textEms(part)));
  return widths.reduce((sum, width) => sum + Math.min(width, LONGEST_NAME_EMS), SPARE_EMS);
}

function fitScores(list) {
  const rows = [...list.children];
  const ems = Math.max(...rows.map(widthInEms), 1);
  // Teams are few, and their bars are for comparing.
  const mostColumns = list.querySelector(".team-symbol") ? 1 : MOST_COLUMNS;
  const layouts = Array.from({ length: mostColumns }, (_, index) => {
    const lines = Math.max(Math.ceil(rows.length / (index + 1)), 1);
    const size = Math.min(list.clientHeight / lines / LINE_EMS, list.clientWidth / (index + 1) / ems, largestType());
    return { lines, size };
  });
  const { lines, size } = layouts.reduce((best, other) => (other.size > best.size * COLUMN_GAIN ? other : best));
  list.style.setProperty("--lines", lines);
  list.style.fontSize = `${size}px`;
}

/** All the lists get one size, since each may be a team. A team's players stay smaller than its name. */
function fitBadges(lists) {
  const heading = lists[0]?.previousElementSibling?.closest("h2");
  for (let size = heading ? typeSize(heading) : largestType(); size > SMALLEST_PX; size *= 0.92) {
    for (const list of lists) list.style.fontSize = `${size}px`;
    const heightOf = (list) => list.lastElementChild.offsetTop - list.firstElementChild.offsetTop + size * LINE_EMS;
    if (lists.every((list) => heightOf(list) <= list.clientHeight)) return;
  }
}

/** Small letters are drawn in whole pixels, so a name may shrink less than its type, and need another try. */
function shrinkLongNames(names, tries = 3) {
  const long = names.filter((name) => name.scrollWidth > name.clientWidth);
  const sizes = long.map((name) => (typeSize(name) * 0.97 * name.clientWidth) / name.scrollWidth);
  long.forEach((name, index) => {
    name.style.fontSize = `${sizes[index]}px`;
  });
  if (long.length && tries > 1) shrinkLongNames(long, tries - 1);
}

/** The board keeps its three rows. When it grows long, the cards stand upright to stay large. */
function fitCards(cards) {
  const columns = Math.max(Math.ceil(cards.children.length / 3), 4);
  const [width, height] = [cards.clientWidth / columns / CARD_GAP, cards.clientHeight / 3 / CARD_GAP];
  const [flat, upright] = [Math.min(width, height * CARD_RATIO), Math.min(width * CARD_RATIO, height)];
  const isTurned = cards.toggleAttribute("data-turned", upright > flat * TURNING_GAIN);
  cards.style.setProperty("--card-width", `${isTurned ? upright : flat}px`);
}

function fit() {
  const names = [...room.querySelectorAll(".name")];
  for (const name of names) name.style.fontSize = "";
  ruler.font = `800 100px ${getComputedStyle(room).fontFamily}`;
  room.querySelectorAll(".scores").forEach(fitScores);
  fitBadges([...room.querySelectorAll(".badges:has(li)")].filter((list) => list.offsetParent));
  shrinkLongNames(names);
  fitCards(byId("screen-board").querySelector(".cards"));
}

/** A push replaces the rows, so each starts from where its last one stood. */
function moveRows() {
  const rows = [...byId("field").querySelectorAll("[data-player]")];
  for (const row of rows) {
    row.toggleAttribute("data-new", !percents.has(row.dataset.player));
    row.style.setProperty("--from", `${percents.get(row.dataset.player) ?? 0}%`);
    row.style.setProperty("--to", `${row.dataset.percent ?? 0}%`);
  }
  percents = new Map(rows.map(({ dataset }) => [dataset.player, dataset.percent]));
}

onUpdate(() => {
  if ("closed" in state()) location.reload();
  room.toggleAttribute("data-hosting", Boolean(state().host) && isMe(state().host));
  room.toggleAttribute("data-playing", byId("field").dataset.players.trim().split(" ").some((id) => id && isMe(id)));
  const game = `${state().startedAt} ${state().status}`;
  if (game !== shownGame) {
    const age = serverNow() - state().startedAt - byId("field").dataset.duration;
    byId("show-results").setAttribute("aria-checked", age < FRESH_RESULTS_MS || "hasPanel" in state());
    byId("field").setAttribute("data-revealing", "");
    shownGame = game;
  }
  moveRows();
  fit();
});

// A push is the same for everyone, and only an organiser may see a club's new link, so it is fetched.
on("updated", () => {
  const wayIn = room.querySelector(".way-in");
  if (!wayIn || wayIn.dataset.invitation === state().invitation) return;
  // failures.js tells of a failure, and the next push tries again.
  htmx.ajax("get", location.pathname, { source: wayIn, target: wayIn, select: ".way-in", swap: "outerHTML" }).catch(() => {});
});

on("updated", () => byId("notice").replaceChildren());
addEventListener("resize", fit);
document.fonts.ready.then(fit);

for (const control of room.querySelectorAll(".switch")) {
  control.addEventListener("click", () => {
    control.setAttribute("aria-checked", control.getAttribute("aria-checked") !== "true");
    // Hiding outlasts a reload, which on a stream would give the code away.
    const isHidden = byId("hide-code")?.getAttribute("aria-checked") === "true";
    history.replaceState(null, "", isHidden ? "?code=hidden" : location.pathname);
    fit();
  });
}

byId("full-screen").hidden = !document.fullscreenEnabled;
byId("full-screen").addEventListener("click", () =>
  document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen(),
);
