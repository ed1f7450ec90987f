// Marks what is mine in HTML that is the same for everyone.

import { renameColours } from "../preferences.js";
import { byId, on, onUpdate, room, state } from "./page.js";

onUpdate(() => {
  const mine = `[data-player="${room.dataset.me}"]`;
  const isHost = state().host === room.dataset.me;
  room.toggleAttribute("data-hosting", isHost);
  room.dataset.role = byId("players").querySelector(`${mine}:not([data-role="left"])`)?.dataset.role;
  for (const row of room.querySelectorAll(mine)) row.toggleAttribute("data-mine", true);
  for (const control of room.querySelectorAll("[data-host-control]")) control.disabled = !isHost;
});

const drawer = byId("drawer-toggle");
drawer.addEventListener("click", () => {
  drawer.setAttribute("aria-expanded", drawer.ariaExpanded !== "true");
  drawer.removeAttribute("data-unread");
});
on("message_posted", () => drawer.toggleAttribute("data-unread", drawer.ariaExpanded !== "true"));

onUpdate(renameColours);

on("status_changed", () => {
  drawer.setAttribute("aria-expanded", false);
  scrollTo(0, 0);
  room.querySelector(".between-games").scrollTo(0, 0);
});
