// From opening the page to a game in play.

import { element } from "./dom.js";
import { load, send } from "./engine.js";
import { Microphone } from "./microphone.js";
import { draw } from "./screen.js";
import * as store from "./store.js";
import { HEARING_AGAIN, TROUBLES } from "./troubles.js";
import * as voice from "./voice.js";

/** @typedef {keyof typeof TROUBLES} Trouble */

const RETRY_MS = 3000;
const DEAF = /** @type {const} */ (["refused", "noMicrophone", "asleep"]);
// A module that uses SIMD, which ONNX Runtime needs.
const SIMD = Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123, 3, 2, 1, 0, 10, 10, 1, 8, 0, 65, 0, 253, 15, 253, 98, 11);

/** @type {Set<Trouble>} */
const troubles = new Set();
/** @type {Microphone | undefined} */
let microphone;
/** @type {WakeLockSentinel | undefined} */
let awake;
let [playing, paused] = [false, false];

/** Shows a trouble for as long as it holds, and says it once. @param {Trouble} name */
function trouble(name, holds = true) {
  if (holds === troubles.has(name)) return;
  if (holds) troubles.add(name);
  else troubles.delete(name);
  element("trouble").textContent = [...troubles].map((each) => TROUBLES[each]).join(" ");
  if (!holds || name === "noVoice") return;
  if (playing) send("announce", TROUBLES[name]);
  else voice.speak({ text: TROUBLES[name] });
}

/** @param {string} words */
function showState(words) {
  if (element("state").textContent !== words) element("state").textContent = words;
  element("state").classList.toggle("listening", words === "Listening");
}

/** @param {boolean} now */
function setPlaying(now) {
  playing = now;
  element("door").hidden = now;
  element("controls").hidden = !now;
  element("words").hidden = element("export").hidden = false;
  if (now) return stayAwake();
  microphone?.close();
  awake?.release();
  showState("Not listening");
}

async function stayAwake() {
  if (playing && !document.hidden) awake = await navigator.wakeLock?.request("screen").catch(() => undefined);
}

/** @param {any} answer */
function receive(answer) {
  if (answer.hush) voice.hush();
  if (answer.speak) trouble("noVoice", !voice.speak(answer.speak, () => send("spoken")));
  if (answer.tick) microphone?.tick();
  if (answer.lines) {
    if (new URLSearchParams(location.search).has("json")) for (const line of answer.lines) console.log(JSON.stringify(line));
    send("shown");
    paused = answer.view.paused;
    draw(answer.view);
    trouble("full", answer.unsaved);
  }
  if (answer.error) send("announce", answer.error);
  if (answer.history) {
    const href = URL.createObjectURL(new Blob(["\ufeff", answer.history], { type: "text/csv" }));
    Object.assign(document.createElement("a"), { href, download: "roadcall-history.csv" }).click();
  }
  if (answer.loaded) {
    element("start").disabled = false;
    element("download").textContent = "Ready to play with no signal. Add this page to the home screen.";
    showState("Ready");
    store.download(() => {}).catch(() => {}); // an update, for the next start; there may well be no signal
  }
  if (playing && (answer.finished || answer.broken)) setPlaying(false);
  if (answer.broken) {
    console.error(answer.broken);
    element("start").disabled = true;
    trouble("broken");
  }
}

async function start() {
  element("start").disabled = true;
  voice.wake();
  navigator.storage?.persist?.();
  microphone = new Microphone((sound) => send("sound", sound), (state) => {
    if (state === "listening" && DEAF.some((name) => troubles.has(name))) send("announce", HEARING_AGAIN);
    for (const name of DEAF) trouble(name, state === name);
    showState(state !== "listening" ? "Not listening" : paused ? "Paused" : "Listening");
  });
  send("open", await microphone.open());
  setPlaying(true);
  microphone.listen();
  element("start").disabled = false;
}

/** @param {number} done @param {number} total */
function showProgress(done, total) {
  Object.assign(element("progress"), { hidden: false, max: total, value: done });
  element("download").textContent = `Downloading, once: ${Math.round(done / 1e6)} of ${Math.round(total / 1e6)} MB`;
  trouble("download", false);
}

async function fetchEverything() {
  for (let condition; (condition = await store.condition()) !== "whole"; ) {
    try {
      await store.download(showProgress);
      if (await store.takeUp()) location.reload();
    } catch (error) {
      const full = error instanceof DOMException && error.name === "QuotaExceededError";
      trouble(full ? "full" : condition === "evicted" ? "evicted" : "download");
      await new Promise((done) => setTimeout(done, RETRY_MS));
    }
  }
  for (const name of /** @type {const} */ (["full", "evicted", "download"])) trouble(name, false);
  element("progress").hidden = true;
  element("download").textContent = "";
}

async function prepare() {
  if (!isSecureContext) return trouble("insecure");
  const needs = [navigator.serviceWorker, navigator.locks, globalThis.DecompressionStream, globalThis.AudioWorkletNode];
  if (!needs.every(Boolean) || !globalThis.WebAssembly?.validate(SIMD)) return trouble("old");
  const waiting = setTimeout(() => trouble("otherTab"), 1000);
  await new Promise((held) => navigator.locks.request(`roadcall ${new URL(".", location.href)}`, () => new Promise(() => held(null))));
  clearTimeout(waiting);
  trouble("otherTab", false);
  if (await store.takeUp()) return location.reload();
  const workers = navigator.serviceWorker;
  if (!workers.controller) {
    const controlled = new Promise((done) => workers.addEventListener("controllerchange", done));
    await workers.register("service-worker.js");
    (await workers.ready).active?.postMessage("claim");
    await controlled;
  }
  await fetchEverything();
  load(await store.models(), receive);
}

element("start").addEventListener("click", start);
element("pause").addEventListener("click", () => send("pause"));
element("undo").addEventListener("click", () => send("undo"));
element("export").addEventListener("click", () => send("history"));
element("typing").addEventListener("submit", (event) => {
  event.preventDefault();
  send("typed", element("line").value);
  element("line").value = "";
});
addEventListener("click", () => playing && microphone?.context.resume());
document.addEventListener("visibilitychange", stayAwake);
prepare().catch((error) => receive({ broken: String(error) }));
