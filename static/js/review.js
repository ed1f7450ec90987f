// htmx fetches whatever position the slider is moved to. The address follows what is shown.

const AUTOPLAY_MS = 1500;

const slider = document.getElementById("slider");
const autoplay = document.getElementById("autoplay");
const costliest = document.querySelectorAll("#costliest a");

let timer = null;

const numberInAddress = () => new URLSearchParams(location.search).get("move") || "1";

function goTo(number) {
  slider.value = number;
  slider.dispatchEvent(new Event("input"));
}

const step = (by) => goTo(slider.valueAsNumber + by);

function setPlaying(isPlaying) {
  clearInterval(timer);
  timer = isPlaying ? setInterval(step, AUTOPLAY_MS, 1) : null;
  autoplay.ariaPressed = isPlaying;
  autoplay.textContent = isPlaying ? autoplay.dataset.pause : autoplay.dataset.play;
}

/** After a fetch that failed, the board is still the old one, so the slider goes back. */
function followBoard() {
  const shown = document.querySelector("#position [data-number]").dataset.number;
  if (slider.value !== shown || shown === slider.max) setPlaying(false);
  slider.value = shown;
  for (const link of costliest) {
    if (link.dataset.move === shown) link.setAttribute("aria-current", "true");
    else link.removeAttribute("aria-current");
  }
  if (shown === numberInAddress()) return;
  const query = new URLSearchParams(location.search);
  query.set("move", shown);
  history.replaceState(null, "", `?${query}`);
}

slider.addEventListener("htmx:afterOnLoad", followBoard);
slider.addEventListener("htmx:sendError", followBoard);
slider.addEventListener("htmx:timeout", followBoard);

// A link to the position on show adds a step to the history without loading a page.
window.addEventListener("popstate", () => {
  setPlaying(false);
  if (slider.value !== numberInAddress()) goTo(numberInAddress());
});

for (const link of costliest) {
  link.addEventListener("click", (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return; // They want a new tab.
    event.preventDefault();
    setPlaying(false);
    goTo(link.dataset.move);
    document.getElementById("review").scrollIntoView({ block: "nearest" });
  });
}

document.getElementById("racer")?.addEventListener("change", ({ target }) => target.form.submit());
document.getElementById("step-back").addEventListener("click", () => step(-1));
document.getElementById("step-on").addEventListener("click", () => step(1));
autoplay.addEventListener("click", () => {
  if (slider.value === slider.max) goTo(1);
  setPlaying(!timer);
});

document.addEventListener("keydown", (event) => {
  const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  // The slider takes these keys by itself, and with Alt they are the browser's.
  if (by && !event.altKey && !event.metaKey && !event.target.closest("input, dialog")) step(by);
});
