// People can stare at a hard board for longer than a tablet waits before it goes dark.

const AWAKE_MS = 5 * 60_000;

let lock;
let timer;

/** Browsers offer no lock on plain http, and may refuse one to save the battery. */
export async function stayAwake() {
  clearTimeout(timer);
  timer = setTimeout(() => lock?.release(), AWAKE_MS);
  if (lock?.released === false) return;
  const granted = await navigator.wakeLock?.request("screen").catch(() => undefined);
  // Two fingers at once ask twice.
  lock?.release();
  lock = granted;
}
