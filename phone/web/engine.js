// The page's end of the worker.

/** @type {Worker | undefined} */
let worker;

/** @param {string} kind @param {unknown} [value] */
export const send = (kind, value) => worker?.postMessage({ kind, value, at: Date.now() });

/** @param {(answer: any) => void} receive */
export function load(receive) {
  worker = new Worker("worker.js", { type: "module" });
  worker.addEventListener("message", (event) => receive(event.data));
  worker.addEventListener("error", (event) => receive({ broken: event.message || "The worker did not start" }));
  send("load");
}

export const unload = () => worker?.terminate();
