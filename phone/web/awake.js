// Keeps the screen on. An iPhone agrees only just after a tap, so ask before anything else that a tap does.

/** @type {WakeLockSentinel | undefined} */
let lock;

/** Returns whether it is held. */
export async function stayAwake() {
  if (lock && !lock.released) return true;
  const granted = await navigator.wakeLock?.request("screen").catch(() => undefined);
  if (lock && !lock.released) granted?.release();
  else lock = granted;
  return Boolean(lock);
}

export const letSleep = () => lock?.release();
