// The offline page, which is shown at the address that couldn't be reached.

// If that was a form's address, the browser now forgets the form, so a reload can't send it twice.
history.replaceState(null, "", location.href);

addEventListener("online", () => document.getElementById("try-again").click());
