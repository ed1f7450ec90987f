import { digitsOf, sumsOf } from "./dealing.js";
import { byId, element, picture } from "./page.js";

const BLANKS = ["", "", "", ""];

/** Writes cards as a column addition, and returns its remainders. It has no sum while a place is empty. */
export function showAddition(cards) {
  const body = byId("addition").tBodies[0];
  body.replaceChildren();
  for (const card of cards) {
    const row = body.insertRow();
    row.appendChild(card === undefined ? element("td") : element("th", { scope: "row" })).append(picture(card));
    for (const digit of card === undefined ? BLANKS : digitsOf(card)) row.insertCell().textContent = digit;
  }
  const sums = cards.includes(undefined) ? [] : sumsOf(cards);
  const remainders = sums.map((sum) => sum % 3);
  for (const [id, values] of Object.entries({ sums, remainders })) {
    for (const [feature, cell] of byId(id).querySelectorAll("td").entries()) cell.textContent = values[feature] ?? "";
  }
  return remainders;
}
