// Keeps sound coming and going. It is judged by what arrives, since a dead track or context may say that it is well.

import { Loudspeaker } from "./loudspeaker.js";
import { openMicrophone } from "./microphone.js";

const RATE = 16000;
const CHECK_MS = 250;
const FROZEN_MS = 1500; // with no block at all
const SILENT_MS = 4000; // of pure zeros, which no working microphone gives. It is reported after twice as long
const RETRY_MS = 3000;
const SELDOM_MS = 20_000; // between tries that may not help: for silence, or while the browser has yet to answer

/** @typedef {"listening" | "refused" | "noMicrophone" | "asleep"} State */

export class Sound {
  /** @type {MediaStreamTrack | undefined} */
  track;
  /** @type {MediaStreamAudioSourceNode | undefined} */
  source;
  refused = false;
  opening = 0; // requests for the microphone that have not been answered
  closed = false;
  wasAway = false; // the page has been hidden since the last check
  missed = false; // and heard nothing meanwhile
  heardAt = 0;
  triedAt = 0;
  rebuiltAt = 0;
  timer = 0;

  /**
   * Make it during a tap, or the browser keeps it suspended.
   * @param {(block: Float32Array) => void} hear @param {(state: State, missed: boolean) => void} tell
   * @param {() => void} rebuilt called when what was still to be played has been lost
   */
  constructor(hear, tell = () => {}, rebuilt = () => {}) {
    this.rebuilt = rebuilt;
    this.hear = hear;
    this.tell = tell;
    this.blockAt = Date.now();
    this.parts = this.build();
    this.hidden = () => (this.wasAway ||= document.hidden);
    document.addEventListener("visibilitychange", this.hidden);
  }

  build() {
    // An iPhone otherwise interrupts a page's sound as soon as another app is in front.
    const session = /** @type {any} */ (navigator).audioSession;
    if (session) session.type = "play-and-record";
    const context = new AudioContext({ sampleRate: RATE });
    const loudspeaker = new Loudspeaker(context);
    const blocks = context.audioWorklet.addModule("blocks.js").then(() => {
      const node = new AudioWorkletNode(context, "blocks", { numberOfInputs: 2, channelCount: 1, channelCountMode: "explicit" });
      node.port.onmessage = ({ data }) => this.take(data);
      loudspeaker.output.connect(node, 0, 1);
      node.connect(context.destination);
      return node;
    });
    return { context, loudspeaker, blocks };
  }

  /** Returns whether there is a microphone. */
  async open() {
    this.opening++;
    this.triedAt = Date.now();
    this.release();
    try {
      const [stream, blocks] = [await openMicrophone(), await this.parts.blocks];
      this.release();
      [this.track] = stream.getAudioTracks();
      this.source = /** @type {AudioContext} */ (blocks.context).createMediaStreamSource(stream);
      this.source.connect(blocks);
      this.refused = false;
      if (this.closed) this.release();
    } catch (error) {
      this.refused = error instanceof DOMException && error.name === "NotAllowedError";
    }
    this.opening--;
    this.triedAt = Date.now();
    return Boolean(this.track);
  }

  listen() {
    this.blockAt = this.heardAt = Date.now();
    if (!this.closed) this.timer = setInterval(() => this.check(), CHECK_MS);
  }

  close() {
    this.closed = true;
    clearInterval(this.timer);
    this.timer = 0;
    document.removeEventListener("visibilitychange", this.hidden);
    this.release();
    this.parts.context.close();
  }

  release() {
    this.track?.stop();
    this.source?.disconnect();
    this.track = this.source = undefined;
  }

  /** @param {Float32Array} block */
  take(block) {
    this.blockAt = Date.now();
    if (block.subarray(0, block.length / 2).some(Boolean)) {
      this.noteGap();
      this.heardAt = this.blockAt;
    }
    if (this.timer) this.hear(block);
  }

  noteGap() {
    this.missed ||= this.wasAway && Date.now() - this.heardAt > FROZEN_MS;
  }

  get isFrozen() {
    return Date.now() - this.blockAt > FROZEN_MS;
  }

  /** Asking an interrupted context to resume can freeze it for good, so a new one takes its place. */
  rebuild() {
    if (this.closed) return;
    this.rebuilt();
    this.parts.context.close().catch(() => {});
    this.parts = this.build();
    this.triedAt = this.rebuiltAt = Date.now();
    if (!this.refused) this.open();
  }

  async check() {
    if (document.hidden) return;
    this.noteGap();
    this.wasAway = false;
    const silentMs = Date.now() - this.heardAt;
    const isDead = this.track?.readyState !== "live" || this.track.muted;
    if (this.isFrozen) this.hear(new Float32Array((2 * RATE * CHECK_MS) / 1000)); // sound is the game's clock
    if (this.opening && Date.now() - this.triedAt < RETRY_MS) return;
    const state = this.isFrozen ? "asleep" : this.refused ? "refused" : isDead || silentMs > 2 * SILENT_MS ? "noMicrophone" : "listening";
    const isBack = state === "listening" && silentMs < FROZEN_MS;
    this.tell(state, isBack && this.missed);
    if (isBack) this.missed = false;
    if (Date.now() - this.triedAt < (this.opening ? SELDOM_MS : RETRY_MS)) return;
    const isSilent = !isDead && silentMs > SILENT_MS && !this.parts.loudspeaker.playing.size;
    if (this.isFrozen || (isSilent && Date.now() - this.rebuiltAt > SELDOM_MS)) return this.rebuild();
    if (!isDead) return;
    this.triedAt = Date.now();
    // Asking again after a refusal would put the question on the screen over and over.
    if (!this.refused || (await navigator.permissions.query({ name: "microphone" }).catch(() => null))?.state === "granted") this.open();
  }
}
