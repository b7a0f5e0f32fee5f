// Serves the current release from what store.js has kept, so that Roadcall starts with no signal.

/** @type {any} */
const worker = self;
const base = new URL(".", location.href).pathname;

worker.addEventListener("install", () => worker.skipWaiting());
worker.addEventListener("message", () => worker.clients.claim());
worker.addEventListener("fetch", (/** @type {any} */ event) => {
  const name = new URL(event.request.url).pathname.slice(base.length) || "index.html";
  if (name !== "release.json" && !name.startsWith("parts/")) event.respondWith(answer(name, event.request));
});

/** @param {string} name @param {Request} request */
async function answer(name, request) {
  const cache = await caches.open(`roadcall ${base}`);
  const file = (await (await cache.match("stored/current"))?.json())?.files[name];
  const kept = file && (await cache.match(`stored/${file.hash}`));
  return kept ? new Response(await kept.blob(), { headers: { "Content-Type": file.type } }) : fetch(request);
}
