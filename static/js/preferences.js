// The server writes my preferences on <html>, so a page never flashes. This applies a change at
// once, while htmx saves it.

import { play } from "./sounds.js";

const SWITCHES = ["colour_marks", "key_labels", "rotated", "flipped", "still", "focus_view"];

const page = document.documentElement;
const form = document.getElementById("preferences");

let needsNewWords = false;

export const prefers = (name) => page.hasAttribute(`data-${name}`);

export function toggle(name) {
  form[name].click();
}

/** Shared HTML names the standard colours, so say the ones that I really see. */
export function renameColours() {
  if (page.dataset.palette === "standard") return;
  const names = page.dataset.colours.split(" ");
  for (const face of document.querySelectorAll(".card[aria-label] > [data-ink]")) {
    const words = face.parentNode.ariaLabel.split(" ");
    words[2] = names[face.dataset.ink];
    face.parentNode.ariaLabel = words.join(" ");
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
form?.addEventListener("htmx:afterRequest", () => setTimeout(reloadIfSettled));

document.addEventListener("click", ({ target }) => {
  const name = target.closest("[data-toggles]")?.dataset.toggles;
  if (name) toggle(name);
});

document.addEventListener("htmx:afterSettle", renameColours);
renameColours();
