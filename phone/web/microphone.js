// Keeps sound coming. While the microphone gives none, silence takes its place, because sound is the game's clock.

const RATE = 16000;
const CHECK_MS = 250;
const RETRY_MS = 3000;
// The recogniser does better without the browser's help, and echo cancelling turns a car's stereo into a telephone.
const UNTOUCHED = { channelCount: 1, echoCancellation: false, noiseSuppression: false, autoGainControl: false };

/** @typedef {"listening" | "refused" | "noMicrophone" | "asleep"} State */

export class Microphone {
  /** Make it during a tap, or the browser keeps it suspended. @param {(sound: Float32Array) => void} hear @param {(state: State) => void} tell */
  constructor(hear, tell) {
    this.hear = hear;
    this.tell = tell;
    this.context = new AudioContext({ sampleRate: RATE });
    this.module = this.context.audioWorklet.addModule("blocks.js");
    this.heardAt = this.triedAt = this.timer = 0;
    this.refused = this.opening = false;
    /** @type {MediaStreamTrack | undefined} */
    this.track = undefined;
    /** @type {AudioNode[]} */
    this.nodes = [];
  }

  async open() {
    this.opening = true;
    try {
      const stream = await navigator.mediaDevices.getUserMedia({ audio: UNTOUCHED });
      await this.module;
      this.release();
      const [source, blocks] = [this.context.createMediaStreamSource(stream), new AudioWorkletNode(this.context, "blocks")];
      blocks.port.onmessage = ({ data }) => {
        this.heardAt = performance.now();
        if (this.timer) this.hear(data);
      };
      source.connect(blocks).connect(this.context.destination);
      [this.track, this.nodes, this.refused] = [stream.getAudioTracks()[0], [source, blocks], false];
    } catch (error) {
      this.refused = error instanceof DOMException && error.name === "NotAllowedError";
    }
    [this.opening, this.triedAt] = [false, performance.now()];
    return Boolean(this.track);
  }

  listen() {
    this.timer = setInterval(() => this.check(), CHECK_MS);
  }

  close() {
    clearInterval(this.timer);
    this.release();
    this.context.close();
  }

  /** A soft sound, in place of a read-back. */
  tick() {
    const { context } = this;
    const tone = new OscillatorNode(context, { frequency: 1200 });
    tone.connect(new GainNode(context, { gain: 0.15 })).connect(context.destination);
    tone.start();
    tone.stop(context.currentTime + 0.04);
  }

  release() {
    this.track?.stop();
    this.nodes.forEach((node) => node.disconnect());
  }

  async check() {
    if (document.hidden) return;
    const { track, context } = this;
    if (performance.now() - this.heardAt > 4 * CHECK_MS) this.hear(new Float32Array((RATE * CHECK_MS) / 1000));
    if (context.state !== "running") context.resume().catch(() => {});
    const live = track?.readyState === "live";
    this.tell(this.refused ? "refused" : !live || track.muted ? "noMicrophone" : context.state === "running" ? "listening" : "asleep");
    if (live || this.opening || performance.now() - this.triedAt < RETRY_MS) return;
    this.triedAt = performance.now();
    // Asking again after a refusal would put the question on the screen over and over.
    if (!this.refused || (await navigator.permissions.query({ name: "microphone" }).catch(() => null))?.state === "granted") this.open();
  }
}
