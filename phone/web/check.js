// The check before leaving home: what was found, the cure for anything wrong, and a report with no speech in it.

import { h } from "./dom.js";
import { isOfTheCar } from "./microphone.js";
import * as store from "./store.js";
import { NOT_KEPT, TROUBLES } from "./troubles.js";

const SLOW_MS = 1500;
const FAINT_DB = -80;
const LEAST_FREE_MB = 20;

/**
 * @typedef {object} Measured by Python, from its own voice
 * @property {number | null} microphone_db @property {number} clipped @property {boolean} played
 * @property {number | null} echo_ms @property {number} cancelled_db @property {number | null} decoding_ms
 * @typedef {[name: string, found: string, cure?: string | false]} Finding
 * @typedef {{findings: Finding[], report: string}} Checked
 */

/** @param {Measured} measured @param {import("./sound.js").Sound} sound @param {boolean} awake @param {string} saving */
export async function concluded(measured, sound, awake, saving) {
  const { quota = 0, usage = 0 } = (await navigator.storage?.estimate?.()) ?? {};
  const { context } = sound.parts;
  const { deviceId: _, groupId: __, ...track } = sound.track?.getSettings() ?? {};
  const facts = {
    version: 1,
    build: await store.build(),
    browser: navigator.userAgent,
    home_screen: matchMedia("(display-mode: standalone)").matches,
    screen: `${innerWidth}x${innerHeight}`,
    cores: navigator.hardwareConcurrency,
    microphone: sound.track?.label,
    track,
    context: { state: context.state, rate: context.sampleRate, base_s: context.baseLatency, output_s: context.outputLatency },
    ...measured,
    saving,
    kept: Boolean(await navigator.storage?.persist?.()),
    free_mb: quota ? Math.round((quota - usage) / 1e6) : null,
    awake,
  };
  const { microphone_db: level, echo_ms: echo, decoding_ms: speed, microphone: name } = facts;
  const isFull = saving === "full" || (facts.free_mb ?? Infinity) < LEAST_FREE_MB;
  /** @type {Finding[]} */
  const findings = [
    ["Microphone", name ?? "None", microphoneCure(name, level, sound.refused)],
    ["Voice", facts.played ? "It played" : "It did not play", !facts.played && "End any call, and check again."],
    ["Echo", echo === null ? "Not heard" : `Back in ${echo} ms, and cut by ${facts.cancelled_db} dB`, echoCure(measured)],
    ["Speed", speed === null ? "Not measured" : `${speed} ms for a call`,
      (speed ?? 0) > SLOW_MS && "Replies will be late. Close other apps, and turn off battery saving."],
    ["Storage", saving === "saved" ? "It saves" : "It does not save",
      isFull ? TROUBLES.full : saving !== "saved" ? TROUBLES.unsaved : !facts.kept && NOT_KEPT],
    ["Screen", awake ? "It stays awake" : "It may sleep", !awake && "Turn off the phone's automatic lock while you play."],
  ];
  return { findings, report: JSON.stringify(facts, null, 1) };
}

/** @param {string | undefined} name @param {number | null} level @param {boolean} refused */
function microphoneCure(name, level, refused) {
  if (refused) return "Allow the microphone in the browser's settings for this page.";
  if (name === undefined || level === null || level < FAINT_DB) return "It gives no sound. End any call or recording, and check again.";
  return isOfTheCar(name) && "That is the car's telephone. In the phone's Bluetooth settings, turn off calls for the car.";
}

/** @param {Measured} measured */
function echoCure({ echo_ms: echo, played, microphone_db: level, clipped }) {
  if (clipped > 0.01) return "My voice is too loud for the microphone. Turn it down, or move the phone from the loudspeaker.";
  return echo === null && played && level !== null && "I couldn't hear my own voice. Turn the volume up, or take off silent mode.";
}

/** @param {Checked} checked */
export function checkPage({ findings, report }) {
  const item = (/** @type {Finding} */ [name, found, cure]) => h("li", {}, h("strong", {}, name), `: ${found}. `, cure && h("span.cure", {}, cure));
  return h("section.panel", {},
    h("ul.findings", {}, findings.map(item)),
    h("h2", {}, findings.some(([, , cure]) => cure) ? "Not ready yet: see the cures above" : "Ready"),
    h("textarea", { readonly: true, "aria-label": "Report" }, report),
    h("button.button", { "data-copy": true }, "Copy the report"),
  );
}
