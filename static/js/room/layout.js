// Keeps the cards filling the felt.

import { sizeCards } from "../card-sizes.js";
import { byId, on, onUpdate, state } from "./page.js";

const felt = byId("felt");
const table = byId("table");

function layOut() {
  const { clientWidth: width, clientHeight: height } = felt;
  if (!width) return;
  sizeCards(table, { ...state(), width, height, count: byId("board").children.length });
  table.dispatchEvent(new Event("laidout"));
}

new ResizeObserver(layOut).observe(felt);
document.addEventListener("preferences", layOut);
onUpdate(() => {
  layOut();
  // Later listeners may put the felt back to its old size, which the observer wouldn't report.
  requestAnimationFrame(layOut);
});
on("redrawn", layOut);
