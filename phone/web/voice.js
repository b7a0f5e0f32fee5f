// The sound of the recorded pieces, and eSpeak for a word that is not among them. Python joins them.

const RATE = 24000;
const PACKET = RATE / 50; // samples
const RUN_UP = 4; // packets, after which the decoder has settled
const STAND_IN = "en+f3"; // British, and a woman's, as the recorded voice is

const beside = (/** @type {string} */ name) => import(new URL(name, import.meta.url).href);

/** @type {Blob} */
let recording;
/** @type {{starts: Uint32Array, lengths: Uint8Array, skipped: number}} */
let packets;
/** @type {any} */
let decoder;
/** @type {any} */
let espeak;

/** @param {Blob} file in Ogg Opus */
export async function load(file) {
  const [bytes, { default: makeEspeak }] = await Promise.all([file.arrayBuffer(), beside("espeak-ng.js"), beside("opus-decoder.js")]);
  [recording, packets] = [file, findPackets(new Uint8Array(bytes))];
  /** @type {any} */ (bytes).transfer?.(0);
  const mono = { channels: 1, streamCount: 1, coupledStreamCount: 0, channelMappingTable: [0] };
  decoder = new (/** @type {any} */ (globalThis)["opus-decoder"].OpusDecoder)({ sampleRate: RATE, ...mono });
  await decoder.ready;
  espeak = new (await makeEspeak()).eSpeakNGWorker();
  espeak.set_voice(STAND_IN);
}

/** An Ogg page lists the lengths of its parts, and at this bit rate each part is a whole packet. @param {Uint8Array} ogg */
function findPackets(ogg) {
  const [starts, lengths] = /** @type {number[][]} */ ([[], []]);
  for (let at = 0, page = 0; at < ogg.length; page++) {
    const parts = ogg.subarray(at + 27, at + 27 + ogg[at + 26]);
    at += 27 + parts.length;
    for (const length of parts) {
      if (page > 1) { // the first two are headers
        starts.push(at);
        lengths.push(length);
      }
      at += length;
    }
  }
  const skipped = (new DataView(ogg.buffer).getUint16(38, true) * RATE) / 48000;
  return { starts: Uint32Array.from(starts), lengths: Uint8Array.from(lengths), skipped };
}

/** @param {number} start @param {number} length both in samples */
export function read(start, length) {
  const { starts, lengths, skipped } = packets;
  const first = Math.max(0, Math.floor((start + skipped) / PACKET) - RUN_UP);
  const some = starts.subarray(first, Math.ceil((start + skipped + length) / PACKET));
  const bytes = new /** @type {any} */ (globalThis).FileReaderSync().readAsArrayBuffer(recording.slice(some[0], starts[first + some.length]));
  const [sound] = decoder.decodeFrames(Array.from(some, (at, place) => new Uint8Array(bytes, at - some[0], lengths[first + place]))).channelData;
  return sound.subarray(start + skipped - first * PACKET).subarray(0, length);
}

/** @param {string} word of plain letters @param {number} rate */
export function improvise(word, rate) {
  /** @type {number[]} */
  const sound = [];
  espeak.synthesize(word, (/** @type {Int16Array} */ more) => void sound.push(...more));
  const step = espeak.get_samplerate() / rate;
  return Float32Array.from({ length: Math.max(0, sound.length - 1) / step }, (_, place) => {
    const [at, share] = [Math.floor(place * step), (place * step) % 1];
    return (sound[at] * (1 - share) + sound[at + 1] * share) / 32768;
  });
}
