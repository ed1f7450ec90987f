// Turns fingers, the mouse, keys and screen readers into the actions that main.js offers.

import { cards } from "./board.js";
import { byId } from "./page.js";
import { BUZZER_KEYS } from "./seats.js";

// A contact wider than this is a palm or a forearm.
const WIDEST_FINGER_PX = 100;

const codeOf = (key) => ({ ",": "Comma", ".": "Period" })[key] ?? (key <= "9" ? `Digit${key}` : `Key${key.toUpperCase()}`);

export function listen(actions) {
  const arena = byId("arena");

  function press(target) {
    const { card, buzzer, action } = target.closest("button")?.dataset ?? {};
    if (card) actions.pick(card);
    else if (buzzer) actions.buzz(Number(buzzer));
    else if (action) actions[action]();
  }

  // Each finger acts as it lands. A browser makes no click while anything else touches the screen.
  arena.addEventListener("pointerdown", ({ target, button, width, height }) => {
    if (button === 0 && Math.max(width, height) <= WIDEST_FINGER_PX) press(target);
  });
  // Left alone, the touch would go on to click whatever is under it by then, such as the ending.
  arena.addEventListener("touchstart", (event) => event.preventDefault(), { passive: false });

  document.addEventListener("click", ({ target, detail, pointerType }) => {
    // Enter, Space and screen readers click without a pointer.
    if (!arena.contains(target) || (detail === 0 && !pointerType)) press(target);
  });

  function commandFor({ key, code }) {
    if (code === "Escape") return actions.escape;
    if (code === "Backspace" && byId("restart").offsetParent) return actions.restart;
    // A buzz that came second would pick a card, so people who have to buzz have no card keys.
    if (arena.matches("[data-buzzing]")) {
      const number = BUZZER_KEYS.indexOf(key.toLowerCase());
      return byId(`seat-${number}`) && (() => actions.buzz(number));
    }
    // Keys that I have chosen myself go by what they type, and the usual ones by where they are.
    const isPressed = (own) => (document.documentElement.dataset.cardKeys ? own === key.toLowerCase() : codeOf(own) === code);
    const button = cards().find(({ dataset }) => dataset.key && isPressed(dataset.key));
    return button && (() => actions.pick(button.dataset.card));
  }

  document.addEventListener("keydown", (event) => {
    if (arena.hidden || document.querySelector("dialog[open]") || event.ctrlKey || event.metaKey || event.altKey) return;
    const command = commandFor(event);
    if (!command) return;
    event.preventDefault();
    if (!event.repeat) command();
  });
}
