// What can go wrong with the phone itself, each with its cure.

export const TROUBLES = {
  old: "This browser is too old for Roadcall. Update it, or use a recent Safari or Chrome.",
  insecure: "Roadcall needs an address that starts with https. Open it from one.",
  otherTab: "Roadcall is open in another tab. Close that one, and this one will go on.",
  download: "The download has stopped. Connect to the internet, and it will go on from where it was.",
  evicted: "The phone has cleared Roadcall's files to make room. Connect to the internet to fetch them again.",
  full: "The phone's storage is full, so nothing can be saved. Free some space.",
  refused: "I'm not allowed to use the microphone. Allow it in the browser's settings for this page. Until then, you can type.",
  noMicrophone: "I can't hear: the microphone is missing, or a call is using it. I'll listen again as soon as it's free.",
  asleep: "I can't hear until you tap the screen.",
  noVoice: "This phone has no English voice that works offline, so replies are only shown. Download one in its speech settings.",
  broken: "Roadcall has stopped. The game is saved: reload the page to go on.",
};

export const HEARING_AGAIN = "I can hear you now.";
