// Only one tab may have the saved games. It keeps them while it plays, and otherwise gives way to any that opens later.

const PLAYING = `roadcall ${new URL(".", location.href)}`;
const OPEN = `${PLAYING} open`;
const PATIENCE_MS = 1000;

/** @param {() => void} waiting called if another tab is playing @param {() => void} lost */
export async function takeOver(waiting, lost) {
  const timer = setTimeout(waiting, PATIENCE_MS);
  await navigator.locks.request(PLAYING, () => new Promise((held) => {
    navigator.locks.request(OPEN, { steal: true }, () => new Promise(() => held(null))).catch(lost);
  }));
  clearTimeout(timer);
}

/** @param {AbortSignal} finished */
export function keepWhilePlaying(finished) {
  navigator.locks.request(PLAYING, () => finished.aborted || new Promise((done) => finished.addEventListener("abort", done)));
}
