// Behaviour that any page can ask for with a data attribute.

import { copy } from "./clipboard.js";

const TOAST_MS = 6000;

document.addEventListener("click", ({ target }) => {
  const opener = target.closest("[data-opens]");
  if (opener) open(document.getElementById(opener.dataset.opens), opener.dataset);

  target.closest("[data-closes]")?.closest("dialog").close();

  const copier = target.closest("[data-copies]");
  if (copier) copy(copier.dataset.copies, copier);
});

setTimeout(() => document.querySelector(".toasts")?.remove(), TOAST_MS);

// A dialog has done its job when its form has been accepted.
document.addEventListener("htmx:beforeSwap", ({ target, detail }) => {
  if (detail.xhr.status < 400) target.closest("dialog")?.close();
});

/** Show a dialog, filling each `data-fills` element from the opener's data attributes. */
function open(dialog, values) {
  for (const slot of dialog.querySelectorAll("[data-fills]")) {
    slot["value" in slot ? "value" : "textContent"] = values[slot.dataset.fills];
  }
  dialog.showModal();
}
