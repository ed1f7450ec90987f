// An htmx request that fails says why, and leaves the page and its address as they were.

const FRAGMENT = /^\s*<(?!!doctype|html)/i;

const toasts = document.getElementById("toasts");
const sentence = (name) => document.getElementById("failures").content.getElementById(name).textContent;

function fail({ requestConfig: { elt } }, text) {
  [...toasts.children].find((toast) => toast.textContent === text)?.remove();
  toasts.append(Object.assign(document.createElement("p"), { textContent: text }));
  // A filter's controls show what the address says.
  if (elt.matches("form[hx-push-url]")) elt.reset();
}

/** Why this reply isn't what was asked for, or null if it can go into the page. */
function faultOf(xhr) {
  const wasSentToLogIn = new URL(xhr.responseURL).searchParams.has("next");
  if (xhr.status < 400) return wasSentToLogIn ? sentence("stale") : null;
  const isRefusal = xhr.getResponseHeader("HX-Reswap") === "none";
  if (isRefusal) return new DOMParser().parseFromString(xhr.response, "text/html").body.textContent.trim();
  if (xhr.status >= 500) return sentence("broken");
  // A fragment is a form with its errors.
  return FRAGMENT.test(xhr.response) ? null : sentence("stale");
}

document.addEventListener("htmx:beforeOnLoad", (event) => {
  const fault = faultOf(event.detail.xhr);
  if (!fault) return;
  event.preventDefault();
  fail(event.detail, fault);
});

for (const type of ["htmx:sendError", "htmx:timeout"]) {
  document.addEventListener(type, ({ detail }) => fail(detail, sentence("unreachable")));
}
