// A race's scoreboard gets places and bars, and is cut down to the leader and my neighbours.

import { byId, isMe, onUpdate, state } from "../page.js";
import { areHidden, compare, points } from "../roster.js";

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
    row.style.setProperty("--percent", `${points(row).dataset.percent}%`);
  });
}

onUpdate(() => {
  const rows = [...byId("scoreboard").children];
  if (state().status === "playing" && state().timeLimit) mark(rows, areHidden(rows));
});
