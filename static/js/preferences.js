// Applies a change to my preferences at once, while htmx saves it.

import { play } from "./sounds.js";

const SWITCHES = ["colour_marks", "key_labels", "rotated", "flipped", "still", "focus_view"];

const page = document.documentElement;
const form = document.getElementById("preferences");
const ownNames = JSON.parse(document.getElementById("card-names")?.textContent ?? "null");

let needsNewWords = false;

export const prefers = (name) => page.hasAttribute(`data-${name}`);

export function toggle(name) {
  form[name].click();
}

/** Shared HTML names the standard colours. With another palette, the page has my own names. */
export function renameColours() {
  if (!ownNames) return;
  for (const face of document.querySelectorAll(".card[aria-label] > [data-face]")) {
    const [plain, frame] = [face.dataset.face.slice(0, 4), face.dataset.face.slice(4)];
    face.parentNode.ariaLabel = (ownNames.frames[frame] ?? "{card}").replace("{card}", ownNames.cards[plain]);
  }
}

form?.addEventListener("input", ({ target }) => {
  Object.assign(page.dataset, { theme: form.theme.value, palette: form.palette.value, volume: form.volume.value });
  for (const name of SWITCHES) page.toggleAttribute(`data-${name.replace("_", "-")}`, form[name].checked);
  for (const [digit, ink] of form.inks.entries()) page.style.setProperty(`--custom-${digit}`, ink.value);
  needsNewWords ||= ["palette", "inks"].includes(target.name);
  if (target.name === "volume") play("mine");
  document.dispatchEvent(new Event("preferences"));
});

// Only what changed is saved, since another tab may have changed the rest.
form?.addEventListener("htmx:configRequest", ({ detail }) => {
  const { name, type, checked } = detail.triggeringEvent.target;
  detail.parameters = { [name]: type === "checkbox" ? checked : detail.formData.getAll(name) };
});

// The server names the colours, in lessons and in spoken names, so new colours need a new page.
function reloadIfSettled() {
  if (needsNewWords && !form.closest("dialog").open && !form.matches(".htmx-request")) location.reload();
}
form?.closest("dialog").addEventListener("close", reloadIfSettled);
form?.addEventListener("htmx:afterRequest", ({ detail }) => {
  needsNewWords &&= detail.successful;
  setTimeout(reloadIfSettled);
});

document.addEventListener("click", ({ target }) => {
  const name = target.closest("[data-toggles]")?.dataset.toggles;
  if (name) toggle(name);
});

document.addEventListener("htmx:afterSettle", renameColours);
renameColours();
