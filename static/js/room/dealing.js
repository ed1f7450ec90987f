// On a board of my own, the server says beforehand what each valid claim would deal. This draws that
// at once. The next push confirms it, and a refusal or a lost line puts the true table back.

import { emit } from "../live/events.js";
import { byId, cards, on } from "./page.js";

let deals = null;
let unanswered = [];
let truth = null;
let foreseen = "";

const keyOf = (codes) => [...codes].sort().join(" ");

/** Whether the page has drawn this move already. */
export const wasForeseen = (codes) => keyOf(codes) === foreseen;

function draw(previous, board, taken) {
  const focused = document.activeElement;
  emit("updating");
  byId("previous").replaceChildren(...previous);
  byId("board").replaceChildren(...board);
  if (cards().includes(focused)) focused.focus({ preventScroll: true });
  emit("redrawn", { taken });
}

function dealAhead() {
  const claim = unanswered.find((codes) => deals?.tables[keyOf(codes)]);
  if (!claim || truth) return;
  truth = { board: byId("board"), places: ["previous", "board"].map((id) => [...byId(id).children]) };
  foreseen = keyOf(claim);
  const nodes = new Map(cards().map((card) => [card.dataset.card, card]));
  const nodeOf = (code) => nodes.get(code) ?? document.createRange().createContextualFragment(deals.cards[code]).firstChild;
  // With the id that the push will give it, so that it keeps its selection.
  const link = (code) => {
    const copy = nodes.get(code).cloneNode(true);
    copy.id = `card-${byId("log").children.length + 1}-${code}`;
    copy.removeAttribute("data-sent");
    return copy;
  };
  const [board, previous] = deals.tables[foreseen];
  draw(previous.map(link), board.map(nodeOf), claim);
}

function putBack() {
  if (truth) draw(...truth.places, []);
  [truth, unanswered] = [null, []];
}

on("claim_sent", (codes) => {
  unanswered.push(codes);
  if (byId("rest").hidden) dealAhead();
});

on("updated", ({ next_deals: encoded }) => {
  if (encoded !== undefined) deals = encoded && JSON.parse(atob(encoded));
  if (truth?.board !== byId("board")) truth = null;
  const isOnBoard = (code) => byId("board").querySelector(`[data-card="${code}"]`);
  if (!truth) unanswered = unanswered.filter((codes) => codes.some(isOnBoard));
  // A claim that was made before the last one's answer came. That answer's own events go first.
  if (!truth && unanswered.length) queueMicrotask(dealAhead);
});

// A miss was never drawn.
on("refused", ({ action, code }) => action === "claim" && code !== "not_a_set" && putBack());
on("lost", putBack);
on("status_changed", () => {
  [unanswered, foreseen] = [[], ""];
});
