// A step that costs something is answered with a question, which the server puts in a dialog.

document.addEventListener("htmx:oobAfterSwap", ({ detail: { target } }) => {
  if (target.matches("dialog:not([open])")) target.showModal();
});
