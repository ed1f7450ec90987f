// Where a row of tabs is wider than the screen, this scrolls it to the open one.

const open = document.querySelector(".tabs [aria-current]");

document.fonts.ready.then(() => {
  const row = open?.parentElement;
  row?.scrollTo({ left: open.offsetLeft - (row.clientWidth - open.offsetWidth) / 2 });
});
