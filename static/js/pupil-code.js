// A card's QR code puts its code after the #, which reaches no server's log.

function logIn() {
  const code = location.hash.slice(1);
  if (!code) return;
  history.replaceState(null, "", location.pathname); // The computer may be shared.
  const field = document.getElementById("pupil-code");
  field.value = code;
  field.form.requestSubmit();
}

addEventListener("hashchange", logIn);
logIn();
