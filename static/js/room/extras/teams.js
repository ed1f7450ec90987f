// Follows the lineups: tells me my team, shows each team's size, and keeps the host's list true.

import { byId, onUpdate, room, state } from "../page.js";

const dialog = byId("teams-dialog");
const choices = byId("team-choices");

const teams = () => [...byId("lineups").querySelectorAll(".team-card")];
const piece = (team, tag) => team.querySelector("template").content.querySelector(tag).cloneNode(true);
const myTeamIn = (part) => byId(part).querySelector(".team-card:has([data-mine])");

function tellMyTeam() {
  const team = myTeamIn("lineups");
  // An ending names my team already, unless I have been moved since.
  const isInEnding = state().status === "finished" && myTeamIn("results")?.dataset.team === team?.dataset.team;
  const lines = team && !isInEnding ? [piece(team, "p")] : [];
  // A screen reader would read it out again.
  if (byId("my-team").textContent !== (lines[0]?.textContent ?? "")) byId("my-team").replaceChildren(...lines);
}

function showSizes() {
  for (const list of room.querySelectorAll(".team-sizes")) list.replaceChildren(...teams().map((team) => piece(team, "li")));
}

/** A row sends its player's name, so it is no use once they are renamed. */
function radioFor(player, team) {
  const radio = byId(`put-${player.dataset.player}-in-${team.dataset.team}`);
  return radio?.form.querySelector("bdi").textContent === player.querySelector("bdi").textContent ? radio : null;
}

/** Rows are kept while they can be, since new ones would undo a press that is still on its way. */
function updateChoices() {
  if (!teams().length || !room.hasAttribute("data-hosting")) return dialog.close();
  const radios = teams().flatMap((team) => [...team.querySelectorAll("[data-player]")].map((player) => radioFor(player, team)));
  const isWhole = radios.every(Boolean) && choices.querySelectorAll("[type=radio]").length === radios.length * teams().length;
  if (!isWhole) return htmx.trigger(choices, "outdated");
  for (const moved of radios.filter((radio) => !radio.defaultChecked)) {
    // A refusal resets each form to its default.
    for (const radio of moved.form.elements.team) radio.defaultChecked = radio === moved;
    moved.checked = true;
  }
}

let shownLineups;

onUpdate(() => {
  tellMyTeam();
  showSizes();
  if (dialog.open && shownLineups !== byId("lineups")) updateChoices();
  shownLineups = byId("lineups");
});

dialog.addEventListener("close", () => {
  choices.replaceChildren();
  // A push may have replaced the button that opened it.
  if (!document.activeElement.closest("[data-opens]")) byId("show-teams")?.focus();
});
