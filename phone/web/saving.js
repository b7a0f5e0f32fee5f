// The family's folder, which Python sees as files and the browser keeps in IndexedDB.

export const HOME = `/games${new URL(".", import.meta.url).pathname}`.slice(0, -1);
const PATIENCE_MS = 10_000;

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

/** @param {any} FS @returns {Promise<"saved" | "full" | "unsaved">} */
export async function save(FS) {
  const fault = await sync(FS, false);
  return !fault ? "saved" : fault.name === "QuotaExceededError" ? "full" : "unsaved";
}
