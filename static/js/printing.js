// A sheet of log-in cards is shown once, so leaving it unprinted is asked about.

document.addEventListener("click", ({ target }) => target.closest("[data-prints]") && print());
addEventListener("beforeprint", () => document.querySelector("[data-unprinted]")?.removeAttribute("data-unprinted"));
addEventListener("beforeunload", (event) => document.querySelector("[data-unprinted]") && event.preventDefault());
