// Behaviour that any page can ask for with a data attribute.

import "./csrf.js";
import "./failures.js";
import "./preferences.js";
import "./presses.js";
import "./server-clock.js";
import "./time-zone.js";
import { copy, share } from "./clipboard.js";

const TOAST_MS = 6000;

const toasts = document.getElementById("toasts");
const toastsInDialog = Object.assign(document.createElement("div"), { className: "toasts", role: "alert" });

document.addEventListener("click", ({ target }) => {
  target.closest("[data-closes]")?.closest("dialog").close();

  const opener = target.closest("[data-opens]");
  if (opener) document.getElementById(opener.dataset.opens).showModal();

  const subject = target.closest("[data-menu]");
  if (subject) openMenu(subject);

  const copier = target.closest("[data-copies]");
  if (copier) copy(copier.dataset.copies, copier);

  const sharer = target.closest("[data-shares]");
  if (sharer) share(sharer.dataset.shares, sharer.closest("[data-site]").dataset.site + sharer.dataset.path, sharer);
});

// A dialog has done its job when what it posted has been accepted.
document.addEventListener("htmx:beforeSwap", ({ detail: { requestConfig, xhr } }) => {
  const { elt, verb } = requestConfig;
  if (verb === "post" && xhr.status < 400 && !elt.matches("[data-stays-open]")) elt.closest("dialog")?.close();
});

async function showAnyError(root) {
  if (root.querySelector(".error")) (await import("./form-errors.js")).showError(root);
}

document.addEventListener("htmx:afterSettle", ({ target }) => showAnyError(target));
showAnyError(document);

/** Shared HTML can't know what I may do about a person or a message, so the server is asked. */
async function openMenu(subject) {
  const dialog = document.getElementById("menu-dialog");
  const room = subject.closest("[data-room]")?.dataset.room ?? "";
  dialog.replaceChildren();
  // failures.js tells of a failure.
  await htmx.ajax("get", `${dialog.dataset.url}?room=${room}&${subject.dataset.menu}`, dialog).catch(() => {});
  if (dialog.firstChild) dialog.showModal();
}

function showToasts() {
  for (const toast of toasts.children) setTimeout(() => toast.remove(), TOAST_MS);
  // An open dialog covers the page, and hides it from screen readers, so it gets a copy.
  toastsInDialog.replaceChildren(...toasts.cloneNode(true).children);
  document.querySelector("dialog[open]")?.append(toastsInDialog);
}

new MutationObserver(showToasts).observe(toasts, { childList: true });
showToasts();
