// The phone's own voice. Only one that works offline is used, since the others send the words away.

/** @typedef {{text: string, rate?: number, volume?: number, english?: string}} Speech */

// Some engines never say that they have finished, and the microphone is muted until they do.
const CHECK_MS = 1000;
let timer = 0;
/** @type {SpeechSynthesisUtterance | undefined} */
let current;

function offlineVoice(english = "british") {
  const voices = globalThis.speechSynthesis?.getVoices().filter((voice) => voice.localService && voice.lang.startsWith("en")) ?? [];
  return voices.find((voice) => voice.lang.endsWith(english === "american" ? "US" : "GB")) ?? voices[0];
}

/** An iPhone lets a page speak only once it has done so during a tap. */
export const wake = () => offlineVoice() && speak({ text: " ", volume: 0 });

/** Returns whether there is a voice. `done` is called either way, unless it is hushed. @param {Speech} speech */
export function speak({ text, rate = 1, volume = 1, english }, done = () => {}) {
  const voice = offlineVoice(english);
  if (!voice) {
    done();
    return false;
  }
  const utterance = Object.assign(new SpeechSynthesisUtterance(text), { voice, lang: voice.lang, rate, volume: Math.min(volume, 1) });
  const finish = () => {
    if (current !== utterance) return;
    current = undefined;
    done();
  };
  current = Object.assign(utterance, { onend: finish, onerror: finish });
  clearInterval(timer);
  timer = setInterval(() => speechSynthesis.speaking || speechSynthesis.pending || finish(), CHECK_MS);
  speechSynthesis.speak(utterance);
  return true;
}

export function hush() {
  current = undefined;
  globalThis.speechSynthesis?.cancel();
}

offlineVoice(); // the list is filled only once it has been asked for
