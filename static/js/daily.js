const timer = document.getElementById("until-next");
// By the server's clock, which this device's may not match.
const endsAt = Date.now() + (timer.dataset.at - timer.dataset.now);

function tick() {
  const left = endsAt - Date.now();
  if (left < 0) location.reload();
  timer.textContent = new Date(Math.max(left, 0)).toISOString().slice(11, 19);
}

tick();
setInterval(tick, 1000);
