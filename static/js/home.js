// The mode is chosen in a dialog, so the button that opens it names the choice.

import "./forget-codes.js";

const dialog = document.getElementById("mode-dialog");

function showChoice() {
  const choice = dialog.querySelector(":checked");
  const hasComputers = choice.value !== "memory";
  document.getElementById("mode-name").textContent = choice.labels[0].textContent;
  document.getElementById("no-computers").hidden = hasComputers;
  for (const id of ["play-the-computer", "level"]) document.getElementById(id).disabled = !hasComputers;
}

dialog.addEventListener("change", showChoice);
// Firefox keeps a control disabled across a reload, though the mode goes back.
showChoice();

// Enter on a radio button would send its form, and start a solo game unasked.
dialog.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !event.target.matches("input")) return;
  event.preventDefault();
  dialog.close();
});
