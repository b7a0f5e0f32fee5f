// Runs Roadcall's Python, away from the page. Messages are answered in order, and each ruling is saved first.

import * as networks from "./networks.js";

const HOME = `/games${new URL(".", import.meta.url).pathname}`.slice(0, -1);

/** @type {any} */
let python;
/** @type {any} */
let recognizer;
/** @type {any} */
let host;

/** @param {boolean} reading @returns {Promise<unknown>} whatever went wrong */
const sync = (reading) => new Promise((done) => python.FS.syncfs(reading, done));

/** Starts Python, with the saved games and every model file except the networks. @param {string[]} models */
async function loadPython(models) {
  const { loadPyodide } = await import(new URL("pyodide.mjs", import.meta.url).href);
  python = await loadPyodide({ env: { HOME: "/home/pyodide", ROADCALL_HOME: HOME } });
  python.registerJsModule("networks", { describe: networks.describe, run: networks.run });
  const { FS } = python;
  for (const folder of [HOME, "/models"]) FS.mkdirTree(folder);
  FS.mount(FS.filesystems.IDBFS, {}, HOME);
  const fault = await sync(true);
  if (fault) throw fault;
  python.unpackArchive(await networks.bytes("python.zip"), "zip", { extractDir: python.runPython("import site; site.getsitepackages()[0]") });
  for (const name of models.filter((file) => !/\.(onnx|weights)$/.test(file))) {
    FS.writeFile(`/models/${name}`, await networks.bytes(`models/${name}`), { canOwn: true });
  }
}

/** Python and the networks load side by side, so that one works while the other waits for a file. @param {string[]} models */
async function load(models) {
  await Promise.all([loadPython(models), networks.load(models)]);
  recognizer = python.pyimport("roadcall.hosts.browser.host").load("/models");
  python.FS.unlink("/models/embeddings.npy"); // Python has its own copy by now
}

/** @param {{kind: string, value: any}} message */
async function take({ kind, value }) {
  if (kind === "load") return load(value).then(() => postMessage({ loaded: true }));
  if (kind === "open") {
    host?.close();
    host = python.pyimport("roadcall.hosts.browser.host").Host(recognizer);
  }
  const given = kind === "sound" ? python.toPy(value) : value;
  const answer = JSON.parse(host.answer(kind, given));
  given?.destroy?.();
  if (answer.lines) answer.unsaved = Boolean(await sync(false));
  if (Object.keys(answer).length) postMessage(answer);
}

let last = Promise.resolve();
addEventListener("message", (event) => {
  last = last.then(() => take(event.data)).catch((error) => postMessage({ broken: String(error?.message ?? error) }));
});
