// A move pushes only its finder's points, so the scoreboard is put in order here.

import { byId, on } from "./page.js";

const points = (row) => Number(row.querySelector(".points").textContent);
const lastMove = (row) => Number(row.querySelector(".points").dataset.lastMove);

on("claim_scored", () => {
  const board = byId("scoreboard");
  if ([...board.children].map(points).some(Number.isNaN)) return; // The scores are hidden.
  const rows = [...board.children].sort((a, b) => points(b) - points(a) || lastMove(a) - lastMove(b));
  rows.forEach((row, place) => {
    if (board.children[place] !== row) board.insertBefore(row, board.children[place]);
  });
});
