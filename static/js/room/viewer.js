// Marks what is mine in HTML that is the same for everyone.

import { renameColours } from "../preferences.js";
import { gameMs } from "./clock.js";
import { byId, isMe, on, onUpdate, room, state } from "./page.js";

onUpdate(() => {
  const mine = `[data-player="${room.dataset.me}"]`;
  const isHost = isMe(state().host);
  const isOwner = isMe(byId("about").dataset.owner);
  room.toggleAttribute("data-hosting", isHost);
  room.toggleAttribute("data-owning", isOwner);
  if (state().solo === undefined) byId("invite-dialog")?.close();
  room.dataset.role = byId("players").querySelector(`${mine}:not([data-role="left"])`)?.dataset.role;
  for (const row of room.querySelectorAll(mine)) row.toggleAttribute("data-mine", true);
});

onUpdate(() => {
  const heading = room.querySelector("#about h2") ?? room.querySelector("h1");
  document.title = `${heading.textContent} · ${byId("words").dataset.siteName}`;
});

/** Who sees End game in a rated game, besides the host. The server has the last word. */
function offerEnding() {
  const { lastRated, stalledAfter } = byId("about").dataset;
  const scores = [...byId("scoreboard").querySelectorAll(".points")].filter((points) => points.textContent !== "0");
  // While scores are hidden, only the log has the time of the latest Set.
  const lastSetMs = Math.max(byId("log").firstElementChild?.dataset.ms ?? 0, ...scores.map(({ dataset }) => dataset.since));
  const isStalled = scores.length > 0 && gameMs() - lastSetMs >= stalledAfter;
  room.toggleAttribute("data-may-end", isMe(lastRated) || (isStalled && room.dataset.role === "player"));
}

onUpdate(offerEnding);
setInterval(offerEnding, 1000);

const drawer = byId("drawer-toggle");
drawer.addEventListener("click", () => {
  drawer.setAttribute("aria-expanded", drawer.ariaExpanded !== "true");
  drawer.removeAttribute("data-unread");
  room.querySelector("#scoreboard [data-mine]")?.scrollIntoView({ block: "nearest" });
});
on("message_posted", () => drawer.toggleAttribute("data-unread", drawer.ariaExpanded !== "true"));

onUpdate(renameColours);
on("redrawn", renameColours);

on("status_changed", ({ status }) => {
  if (status === "playing") byId("setup-fold").open = false;
  // What it asks about is no longer so.
  document.querySelector("dialog:has([data-question])")?.close();
  room.querySelector("dialog[open]:has(.hands)")?.close();
  drawer.setAttribute("aria-expanded", false);
  scrollTo(0, 0);
  room.querySelector(".between-games").scrollTo(0, 0);
});
