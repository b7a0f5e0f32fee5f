// The line to Roadcall.

// Longer than the server holds a request, so silence for this long means that the line is down.
const PATIENCE_MS = 12000;
const RETRY_MS = 1000;

// A private window may have no storage. The seat then lasts until a reload.
const unstored = new Map();
export const memory = {
  get(/** @type {string} */ key) {
    try {
      return unstored.get(key) ?? localStorage.getItem(key);
    } catch {
      return null;
    }
  },
  set(/** @type {string} */ key, /** @type {string} */ value) {
    try {
      localStorage.setItem(key, value);
    } catch {
      unstored.set(key, value);
    }
  },
};

/** @param {string} path @param {RequestInit} options */
function request(path, options, stopper = new AbortController()) {
  setTimeout(() => stopper.abort(), PATIENCE_MS);
  const headers = { Authorization: `Bearer ${memory.get("token")}`, "Content-Type": "application/json" };
  return fetch(`/api/${path}`, { ...options, headers, signal: stopper.signal });
}

/** Resolves to the answer, which has an `error` to show if the request failed. @param {string} path @param {object} body */
export async function send(path, body) {
  try {
    return await (await request(path, { method: "POST", body: JSON.stringify(body) })).json();
  } catch {
    return { error: "Roadcall didn't get that. Try again, or say it aloud." };
  }
}

let seen = "";
let refreshing = false;
let current = new AbortController();

// Ask for the whole view afresh, now.
export function refresh() {
  seen = "";
  refreshing = true;
  current.abort();
}

/**
 * Calls `onView` with each new view, or with null while this phone has not joined.
 * @param {(view: View | null) => void} onView @param {(up: boolean) => void} onLine
 */
export async function follow(onView, onLine) {
  addEventListener("online", refresh);
  addEventListener("offline", refresh);
  document.addEventListener("visibilitychange", () => document.hidden || refresh());
  for (;;) {
    current = new AbortController();
    refreshing = false;
    const asked = seen;
    let view;
    try {
      const response = await request(`view?seen=${asked}`, {}, current);
      if (!response.ok && response.status !== 401) throw new Error(response.statusText);
      if (response.status === 204) continue;
      view = response.ok ? await response.json() : null;
      seen = response.headers.get("Roadcall-Stamp") ?? "";
    } catch {
      // One failure may be only a phone waking up. A second in a row is a lost line.
      seen = "";
      if (!asked && !refreshing) {
        onLine(false);
        await pause(RETRY_MS);
      }
      continue;
    }
    onLine(true);
    onView(view);
    if (!view) await pause(PATIENCE_MS);
  }
}

/** @param {number} ms */
function pause(ms) {
  current = new AbortController();
  return new Promise((resume) => {
    setTimeout(resume, ms);
    current.signal.addEventListener("abort", resume);
  });
}
