// Stand-ins that behave as the phones' browsers are known to. A test turns on those that it needs.

const media = navigator.mediaDevices;
const reallyAsk = media.getUserMedia.bind(media);

// Android and iOS give the car's Bluetooth unless a device is named, and name none until the microphone is allowed.
window.withBluetooth = () => {
  const devices = { default: "Default", car: "Bluetooth headset", own: "Speakerphone" };
  window.captured = [];
  media.enumerateDevices = async () =>
    Object.entries(devices).map(([deviceId, label]) => ({ kind: "audioinput", deviceId, label: captured.length ? label : "" }));
  media.getUserMedia = async ({ audio: { deviceId, ...audio } }) => {
    const [id, stream] = [deviceId?.exact ?? "car", await reallyAsk({ audio })];
    const track = Object.defineProperty(stream.getTracks()[0], "label", { value: devices[id] });
    track.getSettings = () => ({ deviceId: id });
    captured.push(track);
    return stream;
  };
};

// An iPhone grants the wake lock only within five seconds of a tap, and a person may take longer over the microphone.
window.withFussyWakeLock = () => {
  let tappedAt = -Infinity;
  addEventListener("click", () => (tappedAt = Date.now()), true);
  const ask = media.getUserMedia;
  media.getUserMedia = (wanted) => {
    tappedAt = -Infinity;
    return ask.call(media, wanted);
  };
  navigator.wakeLock.request = async () => {
    if (Date.now() - tappedAt > 5000) throw new DOMException("", "NotAllowedError");
    return (window.wakeLock = { released: false, release() { this.released = true; } });
  };
};

// After a call, an iPhone's context may stay interrupted, and resuming it then freezes it for good.
window.contexts = [];
window.AudioContext = class extends AudioContext {
  constructor(options) {
    super(options);
    contexts.push(this);
  }
  interrupt() {
    this.suspend();
    Object.defineProperty(this, "state", { value: "interrupted" });
    this.resume = () => new Promise(() => (window.frozen = true));
  }
};
navigator.audioSession = { type: "auto" };

// Behind another app, Android gives a live track of silence. So does an iPhone after Siri, until it is opened again.
window.silence = () => (captured.at(-1).enabled = false);
window.hide = (hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
};

// A home-screen app on an iPhone is trapped by a download link.
window.withSharing = () => {
  navigator.canShare = () => true;
  navigator.share = async ({ files }) => void (window.shared = files[0].name);
  HTMLAnchorElement.prototype.click = () => (window.trapped = true);
};

// Android's own voices may send their words away, whatever they claim.
Object.defineProperty(window, "speechSynthesis", { get: () => (window.leaked = true) });
