import "./live/chat.js";
import { byId, onUpdate } from "./live/events.js";

const filter = byId("mode-filter");

function showRooms() {
  for (const room of byId("rooms").querySelectorAll("[data-mode]")) {
    room.hidden = !["", room.dataset.mode].includes(filter.value);
  }
}

if (filter) {
  filter.addEventListener("change", showRooms);
  onUpdate(showRooms);
}
