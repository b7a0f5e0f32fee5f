// Runs Roadcall's Python, away from the page. Messages are answered in order, and each ruling is saved before it is spoken.

import * as echoes from "./echoes.js";
import * as networks from "./networks.js";
import * as saving from "./saving.js";
import * as store from "./store.js";
import { SPOKEN } from "./troubles.js";
import * as voice from "./voice.js";

/** @type {any} */
let python;
/** @type {any} */
let app;
const fetchAnything = fetch;
const MOST_LATE_MS = 10_000; // any more, and the phone has been asleep
let sentAt = 0; // of the message in hand. Sound since then is still to come

const page = {
  play: (/** @type {Float32Array} */ samples, /** @type {number} */ rate) => postMessage({ play: [samples, rate] }),
  stop: () => postMessage({ hush: true }),
  gain: (/** @type {number} */ gain) => postMessage({ gain }),
  late: () => Math.min(Math.max(0, Date.now() - sentAt), MOST_LATE_MS) / 1000,
};

/** Python reads the models' other files straight from the browser's cache, and holds none of them. @param {Map<string, Blob>} files */
async function loadPython(files) {
  const { loadPyodide } = await import(new URL("pyodide.mjs", import.meta.url).href);
  python = await loadPyodide({ env: { HOME: "/home/pyodide", ROADCALL_HOME: saving.HOME } });
  python.registerJsModule("networks", { describe: networks.describe, run: networks.run });
  python.registerJsModule("echoes", { reset: echoes.reset, cancel: echoes.cancel });
  const { FS } = python;
  await saving.open(FS);
  FS.mkdirTree("/release");
  FS.mount(FS.filesystems.WORKERFS, { blobs: [...files].map(([name, data]) => ({ name, data })) }, "/release");
  python.runPython("import site, zipfile; zipfile.ZipFile('/release/python.zip').extractall(site.getsitepackages()[0])");
}

/** They load side by side, so that one works while another waits for a file. */
async function load() {
  const files = await store.files();
  // The runtimes fetch their own parts, which by way of the service worker would be copied twice.
  globalThis.fetch = async (address) => {
    if (String(address).startsWith("data:")) return fetchAnything(address);
    const name = String(address).split("/").pop() ?? "";
    return new Response(files.get(name), { headers: { "Content-Type": name.endsWith(".wasm") ? "application/wasm" : "" } });
  };
  await Promise.all([loadPython(files), networks.load(files), voice.load(/** @type {Blob} */ (files.get("voice.opus"))), echoes.load()]);
  app = python.pyimport("roadcall.hosts.browser.loading").load("/release/models", page, { read: voice.read, improvise: voice.improvise });
  postMessage({ loaded: true, lastWords: app.sound_of(SPOKEN.broken) });
}

/** @param {{kind: string, value: any, at: number}} message */
async function take({ kind, value, at }) {
  if (kind === "load") return load();
  sentAt = at;
  const given = kind === "sound" ? undefined : python.toPy(value);
  const answer = JSON.parse(kind === "sound" ? app.hear(value) : app.answer(kind, given));
  given?.destroy?.();
  if (answer.save) answer.saving = await saving.save(python.FS, () => postMessage({ saving: "saved" }));
  if (answer.checked) answer.checked.memory_mb = Math.round((python._module.HEAPU8.length + networks.bytesHeld()) / 1e6);
  Object.assign(answer, JSON.parse(app.follow_up()));
  if (Object.keys(answer).length) postMessage(answer);
}

let last = Promise.resolve();
addEventListener("message", (event) => {
  last = last.then(() => take(event.data)).catch((error) => postMessage({ broken: String(error?.message ?? error) }));
});
