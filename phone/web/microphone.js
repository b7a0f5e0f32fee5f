// Opens the phone's own microphone. Left to choose, a browser takes the car's Bluetooth as a telephone.

// The recogniser does better without the browser's help, and Roadcall cancels its own echo.
const UNTOUCHED = { channelCount: 1, echoCancellation: false, noiseSuppression: false, autoGainControl: false };
const OWN = /speakerphone|built-?in|iphone|ipad/i;
const OF_THE_CAR = /bluetooth|carplay|hands-?free/i;

/** Devices have names only once the microphone has been allowed. */
async function ownMicrophone() {
  const devices = await navigator.mediaDevices.enumerateDevices();
  return devices.find((each) => each.kind === "audioinput" && OWN.test(each.label) && !OF_THE_CAR.test(each.label))?.deviceId;
}

/** @param {string} [id] */
const ask = (id) => navigator.mediaDevices.getUserMedia({ audio: id ? { ...UNTOUCHED, deviceId: { exact: id } } : UNTOUCHED });

export async function openMicrophone() {
  const known = await ownMicrophone();
  const stream = await ask(known);
  const [track] = stream.getAudioTracks();
  const own = known ?? (await ownMicrophone());
  if (!own || own === known || own === track.getSettings().deviceId) return stream;
  track.stop();
  return ask(own);
}

export const isOfTheCar = (/** @type {string} */ name) => OF_THE_CAR.test(name);
