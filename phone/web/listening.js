// Starting and stopping the sound, for a game or for the check, and telling the family of any trouble.

import { letSleep, stayAwake } from "./awake.js";
import { concluded } from "./check.js";
import { send } from "./engine.js";
import { keepWhilePlaying } from "./one-tab.js";
import { draw, screen } from "./screen.js";
import { Sound } from "./sound.js";
import { SPOKEN, TROUBLES } from "./troubles.js";

const AGAIN_MS = 180_000; // before a trouble that comes and goes is spoken again
const DEAF = /** @type {const} */ (["refused", "noMicrophone", "asleep"]);

/** @type {Sound | undefined} */
let sound;
let finished = new AbortController();
/** @type {Map<string, number>} */
const saidAt = new Map();
let owesWord = false; // it has said that it cannot hear
let canSpeak = true;
let awake = Promise.resolve(false);

export const loudspeaker = () => sound?.parts.loudspeaker;

/** Shows a trouble for as long as it holds, and says it once. @type {import("./install.js").Trouble} */
export function trouble(name, holds = true) {
  if (holds === screen.troubles.has(name)) return;
  if (holds) screen.troubles.set(name, true);
  else screen.troubles.delete(name);
  const isNews = Date.now() - (saidAt.get(name) ?? 0) > AGAIN_MS;
  if (holds && isNews && name in SPOKEN && screen.stage === "playing") {
    saidAt.set(name, Date.now());
    owesWord ||= /** @type {readonly string[]} */ (DEAF).includes(name);
    send("announce", TROUBLES[name]);
  }
  draw();
}

/** Call it during a tap. */
export const askAgain = () => sound?.open();

/** @param {Sound} made */
function begin(made) {
  sound = made;
  finished = new AbortController();
  keepWhilePlaying(finished.signal);
  return made;
}

/** Call it during a tap. After the end of a trip, the same game listens again. */
export async function start() {
  const isNew = screen.stage === "ready";
  awake = stayAwake();
  screen.stage = "starting";
  const made = begin(new Sound((block) => send("sound", block), follow, () => setSpeaking(false)));
  const hasMicrophone = await made.open();
  if (made !== sound) return;
  if (isNew) send("open", hasMicrophone);
  screen.stage = "playing";
  made.listen();
  trouble("dozing", !(await awake));
}

/** @param {import("./sound.js").State} state @param {boolean} missed */
function follow(state, missed) {
  setSpeaking(state !== "asleep");
  if (missed || (owesWord && state === "listening")) {
    send("announce", missed ? SPOKEN.missed : SPOKEN.hearingAgain);
    owesWord = false;
  }
  for (const name of DEAF) trouble(name, state === name);
  if (screen.listening === (state === "listening") && screen.microphone === sound?.track?.label) return;
  Object.assign(screen, { listening: state === "listening", microphone: sound?.track?.label });
  draw();
}

/** Python holds its replies while they cannot be played. @param {boolean} can */
function setSpeaking(can) {
  if (can !== canSpeak) send("loudspeaker", (canSpeak = can));
}

/** A tap lets a page do what it was refused before. */
export async function afterATap() {
  if (screen.stage !== "playing" || document.hidden) return;
  awake = stayAwake();
  if (sound?.isFrozen) sound.rebuild();
  trouble("dozing", !(await awake));
}

/** @param {typeof screen.stage} stage */
export function stop(stage) {
  sound?.close();
  sound = undefined;
  finished.abort();
  letSleep();
  Object.assign(screen, { stage, listening: false });
  for (const name of /** @type {const} */ ([...DEAF, "dozing"])) trouble(name, false);
}

/** Call it during a tap. */
export async function check() {
  awake = stayAwake();
  Object.assign(screen, { stage: "checking", checked: undefined });
  const made = begin(new Sound((block) => send("sound", block)));
  await made.open();
  send("check");
  made.listen();
}

/** @param {import("./check.js").Measured} measured @param {string} saving */
export async function finishCheck(measured, saving) {
  if (sound) screen.checked = await concluded(measured, sound, await awake, saving);
  stop("ready");
  draw();
}
