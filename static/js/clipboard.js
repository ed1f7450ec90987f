const CONFIRM_MS = 1500;

/** Copy the text, and say so on the button that was pressed. */
export async function copy(text, button) {
  let copied = true;
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    copied = copyBySelection(text, button);
  }
  button.dataset.label ??= button.textContent;
  button.textContent = document.getElementById("copying").content.getElementById(copied ? "copied" : "not-copied").textContent;
  setTimeout(() => (button.textContent = button.dataset.label), CONFIRM_MS);
}

/** A phone offers its apps. Elsewhere, the clipboard is what people expect. */
export async function share(text, url, button) {
  try {
    if (navigator.share && matchMedia("(pointer: coarse)").matches) return await navigator.share({ text, url });
  } catch (error) {
    if (error.name === "AbortError") return;
  }
  copy(`${text}\n${url}`, button);
}

// The clipboard API is missing over plain HTTP, which is how friends on one network connect.
function copyBySelection(text, button) {
  const field = Object.assign(document.createElement("textarea"), { value: text, readOnly: true });
  field.className = "visually-hidden";
  button.after(field);
  field.select();
  const copied = document.execCommand("copy");
  field.remove();
  button.focus();
  return copied;
}
