// Turns fingers, the mouse, keys and screen readers into the actions that main.js offers.

import { isPressOf } from "./keys.js";
import { byId } from "./page.js";

// A contact wider than this is a palm or a forearm.
const WIDEST_FINGER_PX = 100;
// Some screen readers send a pointer and then a click, for one press.
const ECHO_MS = 300;

export function listen(actions, currentGame) {
  const arena = byId("arena");
  let landed;

  function press(button) {
    const { card, buzzer, action } = button?.dataset ?? {};
    if (card) actions.pick(card);
    else if (buzzer) actions.buzz(Number(buzzer));
    else if (action) actions[action]();
  }

  // Each finger acts as it lands. A browser makes no click while anything else touches the screen.
  arena.addEventListener("pointerdown", (event) => {
    const { target, button, width, height } = event;
    // The press may bring the ending, and the browser would then take the focus away from it.
    event.preventDefault();
    if (button !== 0 || Math.max(width, height) > WIDEST_FINGER_PX) return;
    landed = { button: target.closest("button"), at: performance.now() };
    press(landed.button);
  });
  // Left alone, the touch would go on to click whatever is under it by then, such as the ending.
  arena.addEventListener("touchstart", (event) => event.preventDefault(), { passive: false });

  document.addEventListener("click", ({ target, detail, pointerType }) => {
    const button = target.closest("button");
    const isEcho = button === landed?.button && performance.now() - landed.at < ECHO_MS;
    // Enter, Space and screen readers click without a pointer.
    if (!arena.contains(target) || (detail === 0 && !pointerType && !isEcho)) press(button);
  });

  function commandFor(event) {
    if (event.code === "Escape") return actions.escape;
    if (event.code === "Backspace" && !byId("restart").hidden) return actions.restart;
    const buttons = [...arena.querySelectorAll("[data-key]")];
    const button = buttons.find(({ dataset }) => dataset.key && isPressOf(currentGame(), dataset.key, event));
    return button && (() => press(button));
  }

  document.addEventListener("keydown", (event) => {
    if (arena.hidden || document.querySelector("dialog[open]") || event.ctrlKey || event.metaKey || event.altKey) return;
    const command = commandFor(event);
    if (!command) return;
    event.preventDefault();
    if (!event.repeat) command();
  });
}
