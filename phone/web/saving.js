// The family's folder, which Python sees as files and the browser keeps in IndexedDB.

export const HOME = `/games${new URL(".", import.meta.url).pathname}`.slice(0, -1);
const PATIENCE_MS = 5000;
const RETRY_MS = 2000;

/** @param {any} FS @param {boolean} reading @returns {Promise<any>} whatever went wrong */
function tryOnce(FS, reading) {
  return new Promise((done) => {
    const timer = setTimeout(done, PATIENCE_MS, new Error("IndexedDB did not answer"));
    FS.syncfs(reading, (/** @type {unknown} */ fault) => {
      clearTimeout(timer);
      done(fault);
    });
  }).catch((fault) => fault);
}

/** Safari drops a connection without a word, and a new one cures that. @param {any} FS @param {boolean} reading */
async function sync(FS, reading) {
  if (!(await tryOnce(FS, reading))) return undefined;
  FS.filesystems.IDBFS.quit();
  return tryOnce(FS, reading);
}

/** @param {any} FS */
export async function open(FS) {
  FS.mkdirTree(HOME);
  FS.mount(FS.filesystems.IDBFS, {}, HOME);
  const fault = await sync(FS, true);
  if (fault) throw fault;
}

/** @typedef {"saved" | "full" | "unsaved"} Outcome */

/** @type {Outcome} */
let outcome = "saved";

/** @param {any} FS @returns {Promise<Outcome>} */
async function write(FS) {
  const fault = await sync(FS, false);
  return !fault ? "saved" : fault.name === "QuotaExceededError" ? "full" : "unsaved";
}

/** Once saving has failed, play no longer waits for it, and it is tried until it works. @param {any} FS @param {() => void} mended */
export async function save(FS, mended) {
  if (outcome === "saved" && (outcome = await write(FS)) !== "saved") keepTrying(FS, mended);
  return outcome;
}

/** @param {any} FS @param {() => void} mended */
async function keepTrying(FS, mended) {
  do await new Promise((done) => setTimeout(done, RETRY_MS));
  while ((await write(FS)) !== "saved");
  outcome = "saved";
  if ((await save(FS, mended)) === "saved") mended(); // play went on during the last try
}
