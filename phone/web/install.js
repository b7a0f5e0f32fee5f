// From opening the page to having every file, in the only tab.

import { letSleep, stayAwake } from "./awake.js";
import { takeOver } from "./one-tab.js";
import * as store from "./store.js";

/** @typedef {(name: keyof typeof import("./troubles.js").TROUBLES, holds?: boolean) => void} Trouble */

const RETRY_MS = 3000;
const OF_DOWNLOADS = /** @type {const} */ (["full", "evicted", "download"]);
// A module that uses SIMD, which ONNX Runtime needs.
const SIMD = Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123, 3, 2, 1, 0, 10, 10, 1, 8, 0, 65, 0, 253, 15, 253, 98, 11);

/**
 * Returns whether Roadcall can now be loaded.
 * @param {Trouble} trouble @param {(done: number, total: number) => void} progress @param {() => void} moved
 */
export async function install(trouble, progress, moved) {
  const needs = [navigator.serviceWorker, navigator.locks, globalThis.DecompressionStream, globalThis.AudioWorkletNode, AbortSignal.timeout];
  if (!isSecureContext) return trouble("insecure");
  if (!needs.every(Boolean) || !globalThis.WebAssembly?.validate(SIMD)) return trouble("old");
  await takeOver(() => trouble("otherTab"), moved);
  trouble("otherTab", false);
  if (await store.takeUp()) return location.reload();
  const workers = navigator.serviceWorker;
  if (!workers.controller) {
    const controlled = new Promise((done) => workers.addEventListener("controllerchange", done));
    await workers.register("service-worker.js");
    (await workers.ready).active?.postMessage("claim");
    await controlled;
  }
  for (let condition, most = 0; (condition = await store.condition()) !== "whole"; ) {
    stayAwake();
    try {
      await store.download((done, total) => {
        progress(done, total);
        if (done > most) for (const name of OF_DOWNLOADS) trouble(name, false);
        most = Math.max(most, done);
      });
      if (await store.takeUp()) return location.reload();
    } catch (error) {
      const full = error instanceof DOMException && error.name === "QuotaExceededError";
      trouble(full ? "full" : condition === "evicted" ? "evicted" : "download");
      await new Promise((done) => setTimeout(done, RETRY_MS));
    }
  }
  for (const name of OF_DOWNLOADS) trouble(name, false);
  letSleep();
  return true;
}
