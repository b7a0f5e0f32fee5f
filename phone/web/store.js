// Roadcall's own files, kept by their hash. The service worker serves those that the current release lists.

/** @typedef {{hash: string, type: string, parts: Record<string, number>}} File */
/** @typedef {{version: number, files: Record<string, File>}} Release */

const MOST_PATIENCE_MS = 320_000;
let patienceMs = 20_000; // for one part

const open = () => caches.open(`roadcall ${new URL(".", import.meta.url).pathname}`);
const stored = (/** @type {File} */ file) => `stored/${file.hash}`;

/** @param {"current" | "next"} which @returns {Promise<Release | undefined>} */
const kept = async (which) => (await (await open()).match(`stored/${which}`))?.json();

/** @param {Release} release */
async function missing(release) {
  const cache = await open();
  const have = new Set((await cache.keys()).map((request) => request.url.split("/").pop()));
  return { have, files: Object.values(release.files).filter((file) => !have.has(file.hash)) };
}

/** @returns {Promise<"none" | "evicted" | "whole">} */
export async function condition() {
  const release = await kept("current");
  return !release ? "none" : (await missing(release)).files.length ? "evicted" : "whole";
}

/** Fetches the newest release, to be taken up later. @param {(done: number, total: number) => void} progress */
export async function download(progress) {
  const cache = await open();
  /** @type {Release} */
  const release = JSON.parse(await (await fetched("release.json")).text());
  const { have, files } = await missing(release);
  const size = (/** @type {File[]} */ some) => some.flatMap((file) => Object.values(file.parts)).reduce((a, b) => a + b, 0);
  const total = size(Object.values(release.files));
  let done = total - size(files);
  for (const file of files) {
    const parts = [];
    for (const [hash, bytes] of Object.entries(file.parts)) {
      progress(done, total);
      if (!have.has(hash)) await cache.put(`parts/${hash}`, await checked(hash));
      parts.push(await /** @type {Response} */ (await cache.match(`parts/${hash}`)).blob());
      done += bytes;
    }
    const whole = await new Response(new Blob(parts).stream().pipeThrough(new DecompressionStream("gzip"))).blob();
    await cache.put(stored(file), new Response(whole));
    await Promise.all(Object.keys(file.parts).map((hash) => cache.delete(`parts/${hash}`)));
  }
  await cache.put("stored/next", new Response(JSON.stringify(release)));
}

/** Checks the hash, so that a hotel's sign-in page is never kept as a part. @param {string} hash */
async function checked(hash) {
  const digest = String.fromCharCode(...(hash.match(/../g) ?? []).map((pair) => parseInt(pair, 16)));
  return new Response(await fetched(`parts/${hash}`, `sha256-${btoa(digest)}`));
}

/** A host may never answer. A slow line is given twice as long each time. @param {string} address @param {string} [integrity] */
async function fetched(address, integrity) {
  const signal = AbortSignal.timeout(patienceMs);
  try {
    return await (await fetch(address, { cache: "no-store", integrity, signal })).blob();
  } finally {
    if (signal.aborted) patienceMs = Math.min(2 * patienceMs, MOST_PATIENCE_MS);
  }
}

/** Makes a whole download the current release. Returns whether it took the place of another. */
export async function takeUp() {
  const [cache, current, next] = await Promise.all([open(), kept("current"), kept("next")]);
  if (!next || JSON.stringify(next) === JSON.stringify(current) || (await missing(next)).files.length) return false;
  await cache.put("stored/current", new Response(JSON.stringify(next)));
  const wanted = new Set(Object.values(next.files).map(stored));
  const unused = Object.values(current?.files ?? {}).map(stored).filter((name) => !wanted.has(name));
  await Promise.all(unused.map((name) => cache.delete(name)));
  return Boolean(current);
}

/** Each file of the current release. A blob stays on disk until it is read. @returns {Promise<Map<string, Blob>>} */
export async function files() {
  const [cache, release] = await Promise.all([open(), kept("current")]);
  const blob = async (/** @type {File} */ file) => /** @type {Response} */ (await cache.match(stored(file))).blob();
  const named = Object.entries(release?.files ?? {}).map(async ([name, file]) => /** @type {const} */ ([name, await blob(file)]));
  return new Map(await Promise.all(named));
}

/** What tells one build from another. */
export const build = async () => (await kept("current"))?.files["python.zip"].hash.slice(0, 12);
