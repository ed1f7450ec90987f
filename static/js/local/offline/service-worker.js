// Opens the site with no network. Every page comes from the server if the server can be reached.
//
// Nothing that a person browses is stored. The copies are fetched once, without cookies, when this
// script is installed. Its address names the site's version and the reader's language and look (see
// games/local/offline.py), so a change to any of them installs it again.

const OFFLINE_PAGE = "/offline/";
const CACHE_PREFIX = "setwithfriends";
const CACHE = CACHE_PREFIX + location.search;

const STORED_PAGE = /<meta name="stored-page" content="([^"]+)"/g;
// A static file that a page names, or that a script or a style sheet imports.
const NAMED_FILE = /"((?:\/static|\.\.?)\/[\w./-]+\.\w+)"/g;

const DOWNLOAD_MS = 60_000;
const SLOW_MS = 3000;
// Together with SLOW_MS, this outlasts the 10 seconds for which Caddy holds a request in a restart.
const PROBE_MS = 9000;
const AFTER_FAILURE_MS = 1000;

let isDown = false;

addEventListener("install", (event) => event.waitUntil(storeCopies()));
addEventListener("activate", (event) => event.waitUntil(dropOlderCopies()));

addEventListener("fetch", (event) => {
  const { request } = event;
  const { origin, pathname } = new URL(request.url);
  // A host who opens the health check wants its own answer.
  if (origin !== location.origin || pathname === "/healthz") return;
  // This is Back to a form's answer. If the browser has dropped it, the browser offers to resend.
  if (request.cache === "only-if-cached") return;
  if (request.mode === "navigate") event.respondWith(page(request));
  else if (pathname.startsWith("/static/")) event.respondWith(staticFile(request));
});

/** If any download fails, the older copies stay in use, and the next page tries again. */
async function storeCopies() {
  const wanted = new Set([location.origin + OFFLINE_PAGE]);
  const copies = new Map();
  // One at a time, to leave the line free for a game.
  for (const url of wanted) {
    const response = await download(url);
    const text = await response.clone().text();
    for (const [, path] of [...text.matchAll(STORED_PAGE), ...text.matchAll(NAMED_FILE)]) wanted.add(new URL(path, url).href);
    copies.set(url, response);
  }
  const cache = await caches.open(CACHE);
  for (const [url, response] of copies) await cache.put(url, response);
  // No open page is reloaded, so a game goes on with the scripts that it has loaded.
  await self.skipWaiting();
}

async function download(url) {
  const response = await fetch(url, {
    credentials: "omit",
    headers: { "Accept-Language": new URLSearchParams(location.search).get("language"), "Offline-Copy": location.search.slice(1) },
    priority: "low",
    redirect: "error",
    signal: AbortSignal.timeout(DOWNLOAD_MS),
  });
  if (!response.ok) throw new Error(`${url} answered ${response.status}.`);
  return response;
}

async function dropOlderCopies() {
  for (const name of await caches.keys()) {
    if (name.startsWith(CACHE_PREFIX) && name !== CACHE) await caches.delete(name);
  }
}

/** Broken storage counts as having no copy, so that it can't break the site while connected. */
function copyOf(url, options) {
  return caches.match(url, { cacheName: CACHE, ignoreVary: true, ...options }).catch(() => undefined);
}

/** A static file's address changes with its content, so its copy is never stale. */
async function staticFile(request) {
  return (await copyOf(request.url)) ?? fetch(request);
}

/** The request is sent once and never repeated, since it may be a form. */
async function page(request) {
  const answer = ask(request);
  const ownCopy = copyOf(request.url).then((copy) => copy ?? copyOf(request.url, { ignoreSearch: true }));
  const response = await Promise.race([answer, patience(answer, ownCopy)]);
  if (isFromSite(response)) return response;
  isDown = true;
  return (await ownCopy) ?? (await copyOf(OFFLINE_PAGE)) ?? (await answer) ?? Response.error();
}

/** Resolves with nothing if the network fails. */
async function ask(request, options) {
  const response = await fetch(request, options).catch(() => undefined);
  if (isFromSite(response)) isDown = false;
  return response;
}

/** A proxy's error page is no use to a player. The site's own error pages carry its security policy. */
const isFromSite = (response) => response && (response.status < 502 || response.headers.has("Content-Security-Policy"));

const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** Resolves when the answer is no longer worth waiting for. */
async function patience(answer, ownCopy) {
  // On a line that hangs, each step of the tutorial would otherwise take the whole wait.
  if (isDown && (await ownCopy)) return sleep(AFTER_FAILURE_MS);
  if (await Promise.race([answer, sleep(SLOW_MS)])) return;
  // Asking for a small file tells a slow page from a dead line. Even a refusal gets the whole wait,
  // since a server that is stopping still answers the requests that it has begun.
  const probe = ask(location.href, { method: "HEAD", cache: "no-store", credentials: "omit", signal: AbortSignal.timeout(PROBE_MS) });
  const [reply] = await Promise.all([probe, sleep(PROBE_MS)]);
  if (isFromSite(reply)) await answer;
}
