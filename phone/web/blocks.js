// On the audio thread. Each block is what the microphone heard, and then what the loudspeaker was given meanwhile.

const BLOCK = 512;
/** @type {any} */
const scope = globalThis;

scope.registerProcessor("blocks", class extends scope.AudioWorkletProcessor {
  block = new Float32Array(2 * BLOCK);
  filled = 0;

  /** @param {Float32Array[][]} inputs @param {Float32Array[][]} outputs */
  process([[heard], [played]], [[silence]]) {
    this.block.set(heard ?? silence, this.filled);
    this.block.set(played ?? silence, BLOCK + this.filled);
    this.filled = (this.filled + silence.length) % BLOCK;
    if (!this.filled) this.port.postMessage(this.block);
    return true;
  }
});
