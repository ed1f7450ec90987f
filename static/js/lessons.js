const PICKS = 3;

// A fourth pick takes the place of the first. This runs before htmx reads the form.
let picked = [];
document.getElementById("picker")?.addEventListener(
  "change",
  ({ target }) => {
    picked = [...picked, target].filter((box) => box.checked);
    if (picked.length > PICKS) picked.shift().checked = false;
  },
  { capture: true },
);

document.addEventListener("keydown", (event) => {
  if (event.repeat || event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
  document.querySelector(`.drill [data-key="${CSS.escape(event.key.toLowerCase())}"]`)?.click();
});
