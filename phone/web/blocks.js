// Gathers the microphone's sound into blocks, on the audio thread.

const BLOCK = 512;
/** @type {any} */
const scope = globalThis;

scope.registerProcessor("blocks", class extends scope.AudioWorkletProcessor {
  block = new Float32Array(BLOCK);
  filled = 0;

  /** @param {Float32Array[][]} inputs */
  process([[sound]]) {
    for (const sample of sound ?? []) {
      this.block[this.filled++] = sample;
      if (this.filled < BLOCK) continue;
      this.port.postMessage(this.block);
      this.filled = 0;
    }
    return true;
  }
});
