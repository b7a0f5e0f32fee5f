// WebRTC's echo canceller, for `voice/echo.py`.

const RATE = 16000;
const FRAME = RATE / 100;

/** @type {any} */
let library;
/** @type {any} */
let canceller;

export async function load() {
  library = await (await import(new URL("webrtcaec3.js", import.meta.url).href)).default();
}

export function reset() {
  canceller?.free();
  canceller = new library.AEC3(RATE, 1, 1);
}

/** Both are a whole number of frames. @param {Float32Array} heard @param {Float32Array} played */
export function cancel(heard, played) {
  const left = new Float32Array(heard.length);
  for (let at = 0; at < heard.length; at += FRAME) {
    canceller.analyze([played.subarray(at, at + FRAME)]);
    canceller.process([left.subarray(at, at + FRAME)], [heard.subarray(at, at + FRAME)]);
  }
  return left;
}
