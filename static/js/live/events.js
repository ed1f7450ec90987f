// A live page has one element that holds its socket. These are the events on it:
//   updating  a push is about to be swapped in
//   updated   it has been
//   refused   the server refused something; the detail is the element that says why
//   answered  the server answered a question; the detail is the element that holds the answer
//   lost      the connection is down
//   ponged    a ping came back; the detail is its round trip in milliseconds

export const root = document.querySelector("[ws-connect]");

// Pushes replace elements, so look them up afresh each time.
export const byId = (id) => document.getElementById(id);

export function emit(name, detail) {
  root.dispatchEvent(new CustomEvent(`live:${name}`, { detail }));
}

export function on(name, handler) {
  root.addEventListener(`live:${name}`, (event) => handler(event.detail));
}

/** Run now, and again after every push. */
export function onUpdate(handler) {
  handler();
  on("updated", handler);
}
