// Tells of what happens in ways other than the board: sound, speech and the ping.

import { play } from "../sounds.js";
import { byId, on } from "./page.js";

const SLOW_PING_MS = 150;

function announce(text) {
  byId("announcer").textContent = text;
}

on("moved", ({ isMine }) => play(isMine ? "mine" : "theirs"));

on("refused", (refusal) => {
  if (refusal.parentNode.id === "notice") play("miss");
});

on("status", (status) => {
  if (status === "countdown") announce("The game is about to start.");
  if (status === "playing") announce(`The game has started, with ${byId("board").children.length} cards.`);
  if (status === "finished") announce(byId("results").querySelector("header").textContent);
  if (status === "playing" || status === "finished") play(status === "playing" ? "start" : "mine");
});

on("ponged", (ms) => {
  const ping = byId("ping");
  ping.textContent = `${Math.round(ms)} ms`;
  ping.title = ping.ariaLabel = `Ping: ${ping.textContent}`;
  ping.dataset.speed = ms < SLOW_PING_MS ? "quick" : "slow";
});
