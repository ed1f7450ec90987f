// Brings a form's first error into view, and puts the focus where it can be mended.

const TYPED = "input:not([type='hidden'], [type='radio'], [type='checkbox'])";

export function showError(root) {
  const error = root.querySelector(".error");
  const form = error?.closest("form");
  if (!form) return;
  const fields = form.querySelectorAll(TYPED);
  const field = form.querySelector("[aria-invalid='true']") ?? (fields.length === 1 ? fields[0] : null);
  if (!field) {
    error.tabIndex = -1;
  } else if (!error.id) {
    field.ariaInvalid = "true";
    error.id = `${field.name}-error`;
    field.setAttribute("aria-describedby", error.id);
  }
  (field ?? error).focus({ preventScroll: true });
  error.scrollIntoView({ block: "center" });
}
