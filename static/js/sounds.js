// Each sound is a few notes, as [hertz, start in seconds], on a plain wave.

const SOUNDS = {
  mine: { wave: "triangle", notes: [[523, 0], [659, 0.06], [784, 0.12]] },
  record: { wave: "triangle", notes: [[523, 0.2], [659, 0.3], [784, 0.4], [1047, 0.5], [784, 0.65], [1047, 0.75]] },
  theirs: { wave: "sine", notes: [[392, 0], [330, 0.08]] },
  miss: { wave: "triangle", notes: [[165, 0], [147, 0.1]] },
  start: { wave: "sine", notes: [[880, 0]] },
};
const NOTE_SECONDS = 0.18;
const LOUDEST = 0.4;

let audio;

const loudness = () => (document.documentElement.dataset.volume / 100) ** 2 * LOUDEST;

function wake() {
  // A browser stays silent, and complains, until the page has been touched.
  if (!loudness() || !navigator.userActivation.hasBeenActive) return false;
  audio ??= new AudioContext();
  audio.resume();
  return true;
}

// Safari lets sound begin only just after a press, and a game's sounds come later.
if (document.getElementById("room")) for (const press of ["click", "keydown"]) addEventListener(press, wake);

export function play(name) {
  if (!wake()) return;
  for (const [frequency, delay] of SOUNDS[name].notes) {
    const start = audio.currentTime + delay;
    const tone = new OscillatorNode(audio, { type: SOUNDS[name].wave, frequency });
    const fade = new GainNode(audio, { gain: 0 });
    fade.gain.setValueAtTime(0, start).linearRampToValueAtTime(loudness(), start + 0.01);
    fade.gain.exponentialRampToValueAtTime(0.0001, start + NOTE_SECONDS);
    tone.connect(fade).connect(audio.destination);
    tone.start(start);
    tone.stop(start + NOTE_SECONDS);
  }
}
