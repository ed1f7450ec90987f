// The slider holds the position, and htmx fetches whatever it is moved to.

const AUTOPLAY_MS = 1500;

const slider = document.getElementById("slider");
const autoplay = document.getElementById("autoplay");

let timer = null;

function step(by) {
  slider.stepUp(by);
  slider.dispatchEvent(new Event("input"));
}

function setPlaying(isPlaying) {
  clearInterval(timer);
  timer = isPlaying ? setInterval(step, AUTOPLAY_MS, 1) : null;
  autoplay.ariaPressed = isPlaying;
  autoplay.textContent = isPlaying ? "Pause" : "Play";
}

slider.addEventListener("input", () => {
  history.replaceState(null, "", `?move=${slider.value}`);
  if (slider.value === slider.max) setPlaying(false);
});

document.getElementById("step-back").addEventListener("click", () => step(-1));
document.getElementById("step-on").addEventListener("click", () => step(1));
autoplay.addEventListener("click", () => {
  if (slider.value === slider.max) step(1 - slider.max);
  setPlaying(!timer);
});

document.addEventListener("keydown", (event) => {
  const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  // The slider takes these keys by itself, and with Alt they are the browser's.
  if (by && !event.altKey && !event.metaKey && !event.target.closest("input, dialog")) step(by);
});
