// What each tap does, and each answer from Python.

import { element } from "./dom.js";
import { load, send, unload } from "./engine.js";
import { giveFile, pickFile } from "./files.js";
import { onLeavingCloseUp } from "./hand.js";
import { install } from "./install.js";
import { afterATap, askAgain, check, finishCheck, loudspeaker, start, stop, trouble } from "./listening.js";
import { draw, keepPictures, screen } from "./screen.js";
import { onTaps, rememberLayout } from "./steady.js";
import * as store from "./store.js";
import { cardNamed } from "./table.js";

const NOTICE_MS = 8000;
const STUCK_MS = 90_000; // with too little memory, Python neither starts nor fails
const SPEECH_RATE = 24000;
const REPLACE = "This takes the place of the games, voices and settings on this phone. You can put them back afterwards. Go on?";

let [noticeTimer, stuckTimer] = [0, 0];
/** @type {Float32Array<ArrayBuffer> | undefined} what to say if Python stops */
let lastWords;

function tell(text = "") {
  screen.notice = text;
  clearTimeout(noticeTimer);
  if (text) noticeTimer = setTimeout(tell, NOTICE_MS);
  draw();
}

/** @param {any} answer */
function receive(answer) {
  if (answer.play) return loudspeaker()?.play(answer.play[0], answer.play[1]);
  if (answer.hush) return loudspeaker()?.stop();
  if (answer.gain) return loudspeaker()?.setGain(answer.gain);
  if (answer.broken) return broken(answer.broken);
  if (answer.loaded) loaded(answer.lastWords);
  if (answer.checked) finishCheck(answer.checked, answer.saving);
  if (answer.saving) for (const name of /** @type {const} */ (["full", "unsaved"])) trouble(name, answer.saving === name);
  if (answer.view && screen.stage !== "ready") see(answer.view);
  if (answer.lines && ["games", "settings"].includes(screen.tab)) send("shelf");
  if (answer.shelf) screen.shelf = answer.shelf;
  if (answer.file) give(answer.file);
  if (answer.finished && screen.stage === "playing") stop("resting");
  if (answer.closed) {
    stop("ready");
    screen.view = undefined;
  }
  if (answer.notice) tell(answer.notice);
  draw();
  if (new URLSearchParams(location.search).has("json")) for (const line of answer.lines ?? []) console.log(JSON.stringify(line));
}

/** @param {import("./table.js").Table} view */
function see(view) {
  keepPictures(view);
  rememberLayout();
  // A close-up must not come back when the same card is drawn again.
  if (!cardNamed(view, screen.chosen)) screen.chosen = "";
  if (view.stage === "over" && screen.view?.stage !== "over") screen.tab = "table";
  screen.view = view;
}

/** @param {Float32Array<ArrayBuffer>} words */
async function loaded(words) {
  [lastWords, screen.stage] = [words, "ready"];
  clearTimeout(stuckTimer);
  trouble("stuck", false);
  send("shelf");
  store.download(() => {}).catch(() => {}); // an update, for the next start; there may well be no signal
  screen.kept = Boolean(await navigator.storage?.persist?.());
  draw();
}

/** @param {import("./files.js").Made} file */
async function give(file) {
  screen.toShare = (await giveFile(file)) ? undefined : file;
  draw();
}

/** @param {string} why */
function broken(why) {
  console.error(why);
  unload();
  clearTimeout(stuckTimer);
  loudspeaker()?.stop();
  if (lastWords) loudspeaker()?.play(lastWords, SPEECH_RATE);
  Object.assign(screen, { stage: "stopped", listening: false });
  trouble("broken");
  setTimeout(stop, (1000 * (lastWords?.length ?? 0)) / SPEECH_RATE, "stopped");
}

function moved() {
  unload();
  clearTimeout(stuckTimer);
  stop("stopped");
  screen.view = undefined;
  trouble("moved");
}

/** Anything that goes on with the game wakes it, if it has been resting since the end of a trip. @type {typeof send} */
function play(kind, value) {
  if (screen.stage === "resting") start();
  send(kind, value);
}

/** @type {Record<string, (value: any) => unknown>} by a button's `data-` attribute */
const ACTIONS = {
  start,
  check,
  do: (kind) => (["pause", "undo"].includes(kind) ? play(kind) : send(kind)),
  tap(id) {
    screen.chosen = "";
    play("tap", id);
  },
  card: (name) => (screen.chosen = name),
  close: () => (screen.chosen = ""),
  tab(name) {
    screen.tab = name;
    send("shelf");
    document.querySelector("main")?.scrollTo(0, 0);
  },
  askAgain,
  reload: () => location.reload(),
  share: () => screen.toShare && give(screen.toShare),
  dismissTrouble: (name) => screen.troubles.set(name, false),
  restore: () => pickFile((bytes) => (!screen.shelf?.games.length || confirm(REPLACE)) && send("restore", bytes)),
  putBack: () => confirm(REPLACE) && send("put back"),
  deck: () => pickFile((bytes) => send("load deck", bytes)),
  usualDeck: () => send("settings", { deck: "" }),
  async copy() {
    document.querySelector("textarea")?.select();
    await navigator.clipboard.writeText(screen.checked?.report ?? "");
    tell("Copied.");
  },
  async licences() {
    screen.licences = screen.licences ? "" : await (await fetch("licences.txt")).text();
    draw();
  },
};

addEventListener("click", afterATap);
onTaps((name, value) => {
  ACTIONS[name]?.(value);
  draw();
}, tell);
onLeavingCloseUp(() => {
  screen.chosen = "";
  draw();
});
element("page").addEventListener("change", (event) => {
  const { name, type, checked, value } = /** @type {HTMLInputElement} */ (event.target);
  if (screen.shelf) screen.shelf.settings[name] = type === "checkbox" ? checked : value;
  send("settings", { [name]: type === "checkbox" ? checked : value });
  send("shelf"); // which puts back one that was refused
});
element("typing").addEventListener("submit", (event) => {
  event.preventDefault();
  play("typed", element("line").value);
  element("line").value = "";
});
document.addEventListener("visibilitychange", () => (document.hidden ? send("leave") : afterATap()));

draw();
install(trouble, (done, total) => {
  screen.download = [done, total];
  draw();
}, moved).then((isWhole) => {
  screen.download = undefined;
  draw();
  if (!isWhole || screen.stage === "stopped") return;
  stuckTimer = setTimeout(trouble, STUCK_MS, "stuck");
  load(receive);
}, (error) => broken(String(error)));
