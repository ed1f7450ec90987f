// The game on one device. An action changes `saved`, which is then drawn and stored.

import "./look.js";
import { shield } from "../presses.js";
import { play } from "../sounds.js";
import { stayAwake } from "./awake.js";
import { drawBoard } from "./board.js";
import { drawEnding, drawRecords } from "./ending.js";
import * as Game from "./game.js";
import { listen } from "./input.js";
import { tell } from "./news.js";
import { byId, clock, rules, say, setText } from "./page.js";
import { withGame } from "./records.js";
import { KEY, restore } from "./saved.js";
import { drawSeats } from "./seats.js";
import { canStart, drawSetup, playersOf, readSetup } from "./setup.js";
import { read, write } from "./storage.js";

const TICK_MS = 100;
const STORE_MS = 1000;
// A game that nobody has seen for this long waits for its players.
const AWAY_MS = 20_000;
// Whoever comes this long after a game has ended has come for a new one.
const ENDING_MS = 10 * 60_000;

let saved = restore(read(KEY), rules);
let shown = {};
let tickedAt = performance.now();

const modeOf = (game) => rules.modes[game.mode];

function change(parts) {
  saved = { ...saved, ...parts, seenAt: Date.now() };
  draw();
  write(KEY, saved);
}

/** Brings the game's clock up to the present, and then makes a move, if there is one. */
function move(action) {
  const ms = Math.round(performance.now() - tickedAt);
  tickedAt += ms;
  const before = saved.game;
  if (!before || before.status === "finished" || (!action && before.status === "paused")) return;
  const mode = modeOf(before);
  const unseenFor = Date.now() - saved.seenAt;
  let game = unseenFor > AWAY_MS ? Game.pause(before) : Game.advance(mode, before, ms, rules.computers);
  if (action) game = action(mode, game);
  if (action && game.status === "playing") stayAwake();
  if (game.status === "finished") {
    change({ game, records: withGame(saved.records, game) });
    play("record");
  } else if (action || game.news !== before.news || unseenFor > STORE_MS) {
    change({ game });
  } else {
    saved = { ...saved, game };
    draw();
  }
}

function begin(mode, seats, together) {
  tickedAt = performance.now();
  change({ game: Game.start(mode, seats, together) });
  byId("felt").focus({ preventScroll: true });
  stayAwake();
}

function draw() {
  const { game } = saved;
  const status = game?.status ?? "setup";
  if (status !== shown.status) showScreen(status);
  if (game) {
    const mode = modeOf(game);
    drawBoard(mode, game);
    drawSeats(game);
    drawBar(mode, game);
    if (game.news && game.news !== shown.news && status === "playing") tell(mode, game);
  }
  shown = { status, news: game?.news };
}

function showScreen(status) {
  byId("state").dataset.status = status;
  byId("setup").hidden = status !== "setup";
  byId("arena").hidden = status !== "playing" && status !== "paused";
  byId("ending").hidden = status !== "finished";
  if (status === "paused") byId("pause-dialog").showModal();
  else byId("pause-dialog").close();
  if (status === "setup") {
    drawSetup(saved.setup);
    drawRecords(saved.records);
    if (shown.status) byId("setup-title").focus();
  } else if (status === "finished") {
    drawEnding(saved.game, saved.records);
    byId("verdict").focus();
    shield(byId("ending"));
  }
}

function drawBar(mode, game) {
  setText(byId("mode-name"), mode.name);
  setText(byId("pick-count"), say("pick", { number: mode.size }));
  setText(byId("clock"), clock(game.now));
  setText(byId("cards-left"), game.table.deck.length);
  setText(byId("found-count"), game.found);
  byId("found").toggleAttribute("hidden", game.seats.length > 1);
  byId("restart").toggleAttribute("hidden", game.seats.length > 1);
  byId("hint").toggleAttribute("hidden", !Game.canAskForHints(game));
  byId("arena").toggleAttribute("data-buzzing", Game.needsBuzzers(game));
  byId("arena").toggleAttribute("data-together", game.together);
}

const actions = {
  pick: (card) => move((mode, game) => Game.pick(mode, game, card)),
  buzz(seat) {
    move((mode, game) => Game.buzz(mode, game, seat));
    // From here Tab reaches the cards.
    if (document.activeElement === byId(`seat-${saved.game.turn?.seat}`)) byId("felt").focus();
  },
  hint: () => move(Game.askForHint),
  pause: () => move((_, game) => Game.pause(game)),
  resume: () => saved.game?.status === "paused" && move((_, game) => Game.resume(game)),
  escape: () => move(Game.backOut),
  restart: () => begin(modeOf(saved.game), saved.game.seats, saved.game.together),
  setUp: () => change({ game: null }),
  showLook: () => byId("look-dialog").showModal(),
  askToForget: () => byId("forget-dialog").showModal(),
  forget() {
    shown = {};
    change(restore(null, rules));
  },
};
listen(actions, () => saved.game);

byId("pause-dialog").addEventListener("close", ({ target }) => target.open || actions.resume());
byId("setup-form").addEventListener("input", () => change({ setup: readSetup() }));
byId("setup-form").addEventListener("submit", (event) => {
  event.preventDefault();
  const { setup } = saved;
  if (canStart(setup)) begin(rules.modes[setup.mode], playersOf(setup), setup.together);
});

/** Only the tab that acted last plays on. The others follow it, paused, and store nothing. */
function follow() {
  saved = restore(read(KEY), rules);
  saved.game &&= Game.pause(saved.game);
  if (saved.game?.status !== "paused") shown = {};
  draw();
}
addEventListener("storage", ({ key }) => (key === KEY || key === null) && follow());

// The clock stands still while the page is out of sight.
setInterval(() => document.hidden || move(), TICK_MS);
document.addEventListener("visibilitychange", () => {
  // A page that was frozen, or that Back has brought back, heard nothing of what others stored.
  if (read(KEY)?.seenAt > saved.seenAt) follow();
  else if (document.hidden && saved.game?.status === "playing") write(KEY, saved);
  tickedAt = performance.now();
});

/** An address such as ?mode=junior&players=2 deals at once, for people who play against each other. */
function dealFromAddress() {
  const query = new URLSearchParams(location.search);
  const [key, count] = [query.get("mode") ?? "normal", Number(query.get("players") ?? 1)];
  history.replaceState(null, "", location.pathname);
  if (!query.has("mode") && !query.has("players")) return;
  if (!Object.hasOwn(rules.modes, key) || ![1, 2, 3, 4].includes(count)) return;
  const seats = saved.setup.seats.map((seat, number) => (number < count ? { ...seat, level: 0 } : seat));
  saved.setup = { mode: key, count, together: false, seats };
  begin(rules.modes[key], playersOf(saved.setup), false);
}

if (saved.game?.status === "finished" && Date.now() - saved.seenAt > ENDING_MS) saved.game = null;
if (location.search) dealFromAddress();
// Storing the game at once tells any other tab that this one has taken it over.
move((_, game) => game);
draw();
