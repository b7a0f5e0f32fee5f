// The page's end of the worker.

/** @type {Worker} */
let worker;

/** @param {string} kind @param {unknown} [value] */
export const send = (kind, value) => worker.postMessage({ kind, value });

/** @param {string[]} models @param {(answer: any) => void} receive */
export function load(models, receive) {
  worker = new Worker("worker.js", { type: "module" });
  worker.addEventListener("message", (event) => receive(event.data));
  worker.addEventListener("error", (event) => receive({ broken: event.message || "The worker did not start" }));
  send("load", models);
}
