addEventListener("load", () => {
  const { dataset } = document.getElementById("worker");
  setTimeout(() => navigator.serviceWorker?.register(dataset.url, { scope: "/" }).catch(() => {}), 2000);
  navigator.serviceWorker?.ready.then(() => (document.body.dataset.stored = ""));
});
