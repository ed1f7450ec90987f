// Reads the page of the game on one device.

import { fill } from "./rules/words.js";

export const byId = (id) => document.getElementById(id);

/** From games/local/data.py. */
export const rules = JSON.parse(byId("rules").textContent);

/** A sentence from local/words.html, with its {placeholders} filled in. */
export const say = (name, values) => fill(byId("words").content.getElementById(name).textContent, values);

/** A copy of a <template>, with text put into the elements that these selectors find. */
export function copyOf(id, texts = {}) {
  const copy = document.importNode(byId(id).content.firstElementChild, true);
  for (const [selector, text] of Object.entries(texts)) copy.querySelector(selector).textContent = text;
  return copy;
}

/** The page is drawn ten times a second, and writing the same text again would lay it out again. */
export function setText(element, text) {
  if (element.textContent !== String(text)) element.textContent = text;
}

export const prefers = (name) => document.documentElement.hasAttribute(`data-${name}`);

/** Such as 1:05, or with tenths 1:05.3. */
export function clock(ms, { tenths = false } = {}) {
  const seconds = Math.floor(ms / 1000);
  const whole = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  return tenths ? `${whole}.${Math.floor(ms / 100) % 10}` : whole;
}
