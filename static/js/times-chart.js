// The profile's chart of solo times. One link lies over the plot and leads to the dot that is pointed at, and one slider
// steps through the dots. So there is one tab stop, however many games there are.

import { local } from "./times.js";

// As in games/records/times_chart.py.
const SIDE = 10_000;
const REACH_PX = 24;

const { lang } = document.documentElement;
const seconds = new Intl.NumberFormat(lang, { minimumIntegerDigits: 2, minimumFractionDigits: 1 });

function clock(ms) {
  if (!ms) return "–";
  const tenths = Math.floor(ms / 100);
  const [hours, minutes] = [Math.floor(tenths / 36_000), Math.floor(tenths / 600) % 60];
  const lead = hours ? `${hours}:${String(minutes).padStart(2, "0")}` : minutes;
  return `${lead}:${seconds.format((tenths % 600) / 10)}`;
}

function readDot(text) {
  const [x, y, number, game, ended, ms, average, best] = text.split(" ");
  return { x: x / SIDE, y: y / SIDE, number: Number(number), game, ended: new Date(ended * 1000), ms, average, best };
}

function setUp(chart) {
  const dots = chart.dataset.dots.split(",").map(readDot);
  const [drawing, cover, slider] = chart.querySelector(".plot").children;
  const [ring, date] = [chart.querySelector(".ring"), chart.querySelector(".key time")];
  const words = [...chart.querySelectorAll("dt, dd")];
  const shown = Object.fromEntries([...chart.querySelectorAll("[data-shows]")].map((each) => [each.dataset.shows, each]));

  function show(place) {
    const dot = dots[place];
    ring.setAttribute("cx", `${100 * dot.x}%`);
    ring.setAttribute("cy", `${100 * dot.y}%`);
    shown.number.textContent = dot.number.toLocaleString(lang);
    shown.time.textContent = clock(dot.ms);
    shown.time.href = new URL(`../${dot.game}/`, shown.time.href);
    shown.average.textContent = clock(dot.average);
    shown.best.textContent = clock(dot.best);
    date.dateTime = dot.ended.toISOString();
    date.textContent = local(dot.ended, "date");
    slider.value = place + 1;
    slider.setAttribute("aria-valuetext", words.map((each) => each.textContent).join(", "));
  }

  /** Shows the dot under the pointer, which the cover then opens. With none there, it shows the one in that column. */
  function point({ clientX, clientY }) {
    const { left, top, width, height } = drawing.getBoundingClientRect();
    const distances = dots.map(({ x, y }) => Math.hypot(left + x * width - clientX, top + y * height - clientY));
    const least = distances.reduce((a, b) => Math.min(a, b));
    if (least <= REACH_PX) {
      show(distances.indexOf(least));
      cover.href = shown.time.href;
    } else {
      show(Math.round(Math.min(Math.max((clientX - left) / width, 0), 1) * (dots.length - 1)));
      cover.removeAttribute("href");
    }
  }

  for (const type of ["pointerdown", "pointermove"]) cover.addEventListener(type, point);
  for (const type of ["focus", "input"]) slider.addEventListener(type, () => show(slider.value - 1));
  slider.addEventListener("keydown", (event) => {
    if (event.key === "Enter") shown.time.click();
  });
}

let current;
function findChart() {
  const chart = document.getElementById("times-chart");
  if (chart && chart !== current) setUp(chart);
  current = chart;
}

findChart();
document.addEventListener("htmx:afterSwap", findChart);
