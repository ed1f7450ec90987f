// The chat's form is never replaced, so a half-typed message is safe from every push.

import { isUp, send } from "./connection.js";
import { byId, on } from "./events.js";

const NEAR_BOTTOM_PX = 24;

const form = byId("chat-form");
const messages = byId("messages");

let lastSent = "";
let isFollowing = true;

form?.addEventListener("submit", (event) => {
  event.preventDefault();
  if (!isUp() || !form.text.value.trim()) return;
  [lastSent, form.text.value] = [form.text.value, ""];
  byId("chat-notice").replaceChildren();
  isFollowing = true;
  send({ action: "chat", text: lastSent });
});

on("refused", ({ action }) => {
  if (action === "chat") form.text.value ||= lastSent;
});

if (messages) {
  const follow = () => {
    if (isFollowing) messages.scrollTop = messages.scrollHeight;
  };
  // Someone who has scrolled up to read stays where they are.
  messages.addEventListener("scroll", () => {
    isFollowing = messages.scrollHeight - messages.scrollTop - messages.clientHeight < NEAR_BOTTOM_PX;
  });
  new ResizeObserver(follow).observe(messages);
  on("message_posted", follow);
}
