// Plays the samples that Python sends, one lot after another.

const FADE_S = 0.02;

export class Loudspeaker {
  /** @param {AudioContext} context */
  constructor(context) {
    this.context = context;
    this.output = new GainNode(context);
    this.output.connect(context.destination);
    this.endsAt = 0;
    /** @type {Set<AudioBufferSourceNode>} */
    this.playing = new Set();
  }

  /** @param {Float32Array<ArrayBuffer>} samples @param {number} sampleRate */
  play(samples, sampleRate) {
    const buffer = new AudioBuffer({ length: samples.length, sampleRate });
    buffer.copyToChannel(samples, 0);
    const source = new AudioBufferSourceNode(this.context, { buffer });
    source.connect(this.output);
    source.onended = () => {
      source.disconnect();
      this.playing.delete(source);
    };
    this.playing.add(source);
    const at = Math.max(this.endsAt, this.context.currentTime);
    source.start(at);
    this.endsAt = at + buffer.duration;
  }

  stop() {
    for (const source of this.playing) source.stop();
    this.endsAt = 0;
  }

  /** @param {number} gain */
  setGain(gain) {
    this.output.gain.setTargetAtTime(gain, this.context.currentTime, FADE_S);
  }
}
