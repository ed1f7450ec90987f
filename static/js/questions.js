// A step that costs something is answered with a question, which the server puts in a dialog.

import { shield } from "./presses.js";

document.addEventListener("htmx:load", ({ target }) => {
  if (!target.matches("[data-question]")) return;
  shield(target);
  target.closest("dialog:not([open])")?.showModal();
});
