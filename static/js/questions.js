// A step that costs something is answered with a question, which the server puts in a dialog.

document.addEventListener("htmx:load", ({ target }) => {
  if (target.matches("[data-question]")) target.closest("dialog:not([open])")?.showModal();
});
