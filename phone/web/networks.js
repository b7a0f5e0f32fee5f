// ONNX Runtime, called through the functions of its WebAssembly module. Its usual interface gives promises, which
// Python cannot wait for without JSPI. package.json pins the version that these calls are written for.

const ALL_OPTIMISATIONS = 99;
const ERRORS_ONLY = 3;
const IN_MEMORY = 1;

/** @type {any} */
let ort;
/** @type {Map<string, number>} */
const sessions = new Map();

export const bytes = async (/** @type {string} */ address) => new Uint8Array(await (await fetch(address)).arrayBuffer());

/** Loads every network, one at a time so that only one is ever held twice. @param {string[]} files */
export async function load(files) {
  const address = new URL("ort-wasm-simd-threaded.mjs", import.meta.url).href;
  ort = await (await import(address)).default({ numThreads: 1 });
  ort._OrtInit(1, ERRORS_ONLY);
  const options = ort._OrtCreateSessionOptions(ALL_OPTIMISATIONS, false, false, 0, false, 0, 0, ERRORS_ONLY, 0, 0);
  for (const name of files.filter((file) => file.endsWith(".onnx"))) {
    const weights = name.replace(".onnx", ".weights");
    if (files.includes(weights)) ort.mountExternalData(weights, await bytes(`models/${weights}`));
    const graph = await bytes(`models/${name}`);
    scoped((put) => sessions.set(name, ort._OrtCreateSession(put(graph), graph.length, options) || fail()));
    ort.unmountExternalData();
  }
}

/** The name and shape of each input, and of each output, as JSON. @param {string} name */
export function describe(name) {
  return scoped((put) => {
    const [session, out] = [sessions.get(name), put(new Uint32Array(2))];
    ort._OrtGetInputOutputCount(session, out, out + 4);
    const [inputs, outputs] = words(out, 2);
    const values = Array.from({ length: inputs + outputs }, (_, index) => {
      ort._OrtGetInputOutputMetadata(session, index, out, out + 4);
      const [label, about] = words(out, 2);
      const rank = words(about, 2)[1];
      return [ort.UTF8ToString(label), words(about + 8 + 4 * rank, rank)];
    });
    return JSON.stringify([values.slice(0, inputs), values.slice(inputs)]);
  });
}

/**
 * Every output is of 32-bit floats.
 * @param {string} name
 * @param {[name: string, type: number, shape: number[], data: Uint8Array][]} feeds
 * @param {string[]} wanted
 */
export function run(name, feeds, wanted) {
  return scoped((put) => {
    const list = (/** @type {number[]} */ numbers) => put(new Uint32Array(numbers));
    const labels = (/** @type {string[]} */ names) => list(names.map((each) => put(new TextEncoder().encode(`${each}\0`))));
    const inputs = feeds.map(([, type, shape, data]) => ort._OrtCreateTensor(type, put(data), data.length, list(shape), shape.length, IN_MEMORY));
    const [results, out] = [list(wanted.map(() => 0)), list([0, 0, 0, 0])];
    const names = labels(feeds.map(([label]) => label));
    const failed = ort._OrtRun(sessions.get(name), names, list(inputs), inputs.length, labels(wanted), wanted.length, results, 0);
    inputs.forEach((tensor) => ort._OrtReleaseTensor(tensor));
    if (failed) fail();
    return words(results, wanted.length).map((tensor) => {
      ort._OrtGetTensorData(tensor, out, out + 4, out + 8, out + 12);
      const [, start, shapeAt, rank] = words(out, 4);
      const shape = words(shapeAt, rank);
      const data = ort.HEAPU8.slice(start, start + shape.reduce((a, b) => a * b, 4));
      ort._OrtFree(shapeAt);
      ort._OrtReleaseTensor(tensor);
      return { shape, data };
    });
  });
}

/** @param {number} at @param {number} count @returns {number[]} */
const words = (at, count) => Array.from(ort.HEAPU32.subarray(at / 4, at / 4 + count));

/**
 * Whatever is put into the runtime's memory is freed afterwards.
 * @template Result
 * @param {(put: (data: Uint8Array | Uint32Array) => number) => Result} work
 */
function scoped(work) {
  /** @type {number[]} */
  const taken = [];
  try {
    return work((data) => {
      const at = ort._malloc(data.byteLength || 1);
      taken.push(at);
      ort.HEAPU8.set(new Uint8Array(data.buffer, data.byteOffset, data.byteLength), at);
      return at;
    });
  } finally {
    taken.forEach((at) => ort._free(at));
  }
}

/** @returns {never} */
function fail() {
  return scoped((put) => {
    const out = put(new Uint32Array(2));
    ort._OrtGetLastError(out, out + 4);
    throw new Error(ort.UTF8ToString(words(out, 2)[1]));
  });
}
