// ONNX Runtime, called through the functions of its WebAssembly module. Its usual interface gives promises, which
// Python cannot wait for without JSPI. package.json pins the version that these calls are written for.

const ALL_OPTIMISATIONS = 99;
const ERRORS_ONLY = 3;
const IN_MEMORY = 1;

/** @type {any} */
let ort;
/** @type {Map<string, number>} */
const sessions = new Map();

export const bytesHeld = () => ort.HEAPU8.length;

/** Loads the largest network first, so that the others fit in the room that it needed. @param {Map<string, Blob>} files */
export async function load(files) {
  const address = new URL("ort-wasm-simd-threaded.mjs", import.meta.url).href;
  ort = await (await import(address)).default({ numThreads: 1 });
  ort._OrtInit(1, ERRORS_ONLY);
  const options = ort._OrtCreateSessionOptions(ALL_OPTIMISATIONS, false, false, 0, false, 0, 0, ERRORS_ONLY, 0, 0);
  const weightsOf = (/** @type {string} */ path) => path.replace(".onnx", ".weights");
  const size = (/** @type {string} */ path) => files.get(weightsOf(path))?.size ?? 0;
  const read = async (/** @type {string} */ path) => new Uint8Array(await (files.get(path) ?? new Blob()).arrayBuffer());
  for (const path of [...files.keys()].filter((each) => each.endsWith(".onnx")).toSorted((a, b) => size(b) - size(a))) {
    const [name, graph, weights] = [path.slice("models/".length), await read(path), await read(weightsOf(path))];
    ort.mountExternalData(weightsOf(name), weights);
    scoped((put) => sessions.set(name, ort._OrtCreateSession(put(graph), graph.length, options) || fail()));
    ort.unmountExternalData();
    /** @type {any} */ (weights.buffer).transfer?.(0); // which frees it now, and not at some later collection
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
 * @param {string} name
 * @param {string} asked JSON: the name, type and shape of each input, and the names of the outputs wanted
 * @param {any} arrays a Python list of each input's bytes
 * @param {(shape: number[], bytes: Uint8Array) => void} take is lent each output, which is of 32-bit floats
 */
export function run(name, asked, arrays, take) {
  /** @type {[[name: string, type: number, shape: number[]][], string[]]} */
  const [feeds, wanted] = JSON.parse(asked);
  scoped((put) => {
    const list = (/** @type {number[]} */ numbers) => put(new Uint32Array(numbers));
    const labels = (/** @type {string[]} */ names) => list(names.map((each) => put(new TextEncoder().encode(`${each}\0`))));
    const inputs = feeds.map(([, type, shape], place) => {
      const array = arrays.get(place);
      const buffer = array.getBuffer("u8");
      const tensor = ort._OrtCreateTensor(type, put(buffer.data), buffer.data.length, list(shape), shape.length, IN_MEMORY);
      buffer.release();
      array.destroy();
      return tensor;
    });
    const [results, out] = [list(wanted.map(() => 0)), list([0, 0, 0, 0])];
    const names = labels(feeds.map(([label]) => label));
    const failed = ort._OrtRun(sessions.get(name), names, list(inputs), inputs.length, labels(wanted), wanted.length, results, 0);
    inputs.forEach((tensor) => ort._OrtReleaseTensor(tensor));
    if (failed) fail();
    for (const tensor of words(results, wanted.length)) {
      ort._OrtGetTensorData(tensor, out, out + 4, out + 8, out + 12);
      const [, start, shapeAt, rank] = words(out, 4);
      const shape = words(shapeAt, rank);
      take(shape, ort.HEAPU8.subarray(start, start + shape.reduce((a, b) => a * b, 4)));
      ort._OrtFree(shapeAt);
      ort._OrtReleaseTensor(tensor);
    }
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
