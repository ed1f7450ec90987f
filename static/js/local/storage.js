// Reads and writes the browser's storage, which may be full, switched off or damaged.

export function read(key) {
  try {
    return JSON.parse(localStorage.getItem(key));
  } catch {
    return null;
  }
}

export function write(key, value) {
  try {
    localStorage.setItem(key, JSON.stringify(value));
  } catch {
    // Play goes on, and lasts until the page is closed.
  }
}
