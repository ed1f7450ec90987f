// Shows a projected board's Sets one by one. All state is in the page, which htmx swaps for a new board.

const byId = (id) => document.getElementById(id);
const cards = () => [...document.querySelectorAll(".numbered-cards button")];
const shown = () => [...document.querySelectorAll("#answers [data-shown]")];
const waiting = () => document.querySelector("#answers li:not([data-shown])");

function draw(lit = shown().at(-1)) {
  const places = lit?.dataset.places.split(" ") ?? [];
  for (const card of cards()) {
    card.toggleAttribute("data-in-set", places.includes(card.value));
    card.setAttribute("aria-pressed", false);
  }
  byId("not-a-set").hidden = true;
  byId("show-set").disabled = !waiting();
  byId("hide-set").disabled = !shown().length;
  byId("full-screen").hidden = !document.fullscreenEnabled;
}

/** The list keeps the order in which the class found them. */
function show(answer) {
  answer.removeAttribute("data-shown");
  const last = shown().at(-1);
  last ? last.after(answer) : byId("answers").prepend(answer);
  answer.setAttribute("data-shown", "");
  draw();
}

/** It goes on to a new board, since a presenter's clicker has no other button for that. */
function forward() {
  waiting() ? show(waiting()) : byId("new-board").click();
}

function back() {
  shown().at(-1)?.removeAttribute("data-shown");
  draw();
}

function pick(card) {
  const isPicked = (each) => each.getAttribute("aria-pressed") === "true";
  card.setAttribute("aria-pressed", !isPicked(card));
  byId("not-a-set").hidden = true;
  const places = cards()
    .filter(isPicked)
    .map((each) => each.value);
  if (places.length < 3) return;
  const answer = document.querySelector(`#answers [data-places="${places.join(" ")}"]`);
  if (answer) return show(answer);
  draw(null);
  byId("not-a-set").hidden = false;
}

function toggleFullScreen() {
  document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();
}

const BUTTONS = { "show-set": forward, "hide-set": back, "full-screen": toggleFullScreen };
// A clicker sends Page Down and Page Up, or arrows.
const KEYS = {
  " ": forward,
  ArrowRight: forward,
  ArrowDown: forward,
  PageDown: forward,
  ArrowLeft: back,
  ArrowUp: back,
  PageUp: back,
};

document.addEventListener("click", ({ target, detail }) => {
  const button = target.closest("#projector button");
  // A double click would give away a Set that the class is still looking for.
  if (button?.id === "show-set" && detail > 1) return;
  if (button) (BUTTONS[button.id] ?? pick)(button);
});

// A click leaves the focus alone, or Space would press the same button again.
document.addEventListener("mousedown", (event) => event.target.closest("#projector :is(a, button)") && event.preventDefault());

document.addEventListener("keydown", (event) => {
  const step = KEYS[event.key];
  if (!step || event.altKey || event.ctrlKey || event.metaKey || event.target.closest("dialog")) return;
  if (event.key === " " && event.target.closest("button")) return;
  event.preventDefault();
  if (!event.repeat) step();
});

document.addEventListener("htmx:load", () => draw());
draw();
