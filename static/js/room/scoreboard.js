// A move pushes only its finder's points, so the scoreboard is put in order here. In a race it also
// gets places and bars, and is cut down to the leaders and my neighbours.

import { byId, isMe, onUpdate, state } from "./page.js";

const LEADERS = 3;

const points = (row) => row.querySelector(".points");
const orderOf = (row) => points(row).dataset.order.split(" ").map(Number);

function compare(a, b) {
  const [mine, theirs] = [orderOf(a), orderOf(b)];
  return mine.map((value, index) => value - theirs[index]).find(Boolean) ?? 0;
}

function mark(rows, isHidden) {
  const mine = rows.findIndex((row) => isMe(row.dataset.player));
  // At either end of the field, both my neighbours are on one side.
  const middle = Math.max(Math.min(mine, rows.length - 2), 2);
  let place = 0;
  rows.forEach((row, index) => {
    if (index === 0 || compare(rows[index - 1], row)) place = index + 1;
    const isNear = isHidden ? index === mine : index === 0 || Math.abs(index - middle) <= 1;
    row.dataset.place = isHidden ? "" : place;
    row.toggleAttribute("data-near", isNear);
    row.toggleAttribute("data-far", mine >= 0 && !isHidden && !isNear && index >= LEADERS);
    row.style.setProperty("--percent", `${points(row).dataset.percent}%`);
  });
}

onUpdate(() => {
  if (state().status !== "playing") return;
  const board = byId("scoreboard");
  const rows = [...board.children];
  const isHidden = rows.some((row) => points(row).textContent === "?");
  if (!isHidden) rows.sort(compare);
  rows.forEach((row, index) => {
    if (board.children[index] !== row) board.insertBefore(row, board.children[index]);
  });
  if (state().timeLimit) mark(rows, isHidden);
});
