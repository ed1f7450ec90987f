// Reads the room page. Pushes replace its parts, so nothing inside #room may be kept.

export const room = document.getElementById("room");

export const byId = (id) => document.getElementById(id);
export const state = () => byId("state").dataset;
export const cards = () => [...room.querySelectorAll("[data-card]")];

/** Run now, and again after every push. */
export function onUpdate(handler) {
  handler();
  room.addEventListener("room:updated", () => handler());
}

export function emit(name, detail) {
  room.dispatchEvent(new CustomEvent(`room:${name}`, { detail }));
}

export function on(name, handler) {
  room.addEventListener(`room:${name}`, (event) => handler(event.detail));
}
