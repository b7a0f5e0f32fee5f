// What can go wrong with the phone itself, each with its cure.

/** These can be spoken, so the build records them. */
export const SPOKEN = {
  full: "The phone's storage is full, so nothing can be saved. Free some space.",
  unsaved: "The browser won't let me save. I'll keep trying, and you can back up from the Games page.",
  refused: "I'm not allowed to use the microphone. Allow it in the browser's settings for this page. Until then, you can type.",
  noMicrophone: "I can't hear: the microphone is missing, or a call is using it. I'll listen again as soon as it's free.",
  dozing: "I can't keep the screen awake, and I stop when it sleeps. Tap it, or turn off the phone's automatic lock.",
  broken: "Roadcall has stopped. The game is saved: reload the page to go on.",
  hearingAgain: "I can hear you now.",
  missed: "I couldn't hear while this page was away. Say again anything that I missed.",
};

export const TROUBLES = {
  ...SPOKEN,
  old: "This browser is too old for Roadcall. Update it, or use a recent Safari or Chrome.",
  insecure: "Roadcall needs an address that starts with https. Open it from one.",
  otherTab: "Roadcall is playing in another tab. Close that one, and this one will go on.",
  moved: "Roadcall is now open in another tab. To use this one again, reload it.",
  download: "The download has stopped. Connect to the internet, and it will go on from where it was.",
  evicted: "The phone has cleared Roadcall's files to make room. Connect to the internet to fetch them again.",
  stuck: "Roadcall is taking too long to start, and the phone may be short of memory. Close other apps and tabs, and reload.",
  asleep: "I can't hear or speak until you tap the screen.",
};

export const NOT_KEPT =
  "The browser has not promised to keep Roadcall's storage, and may clear your games if it is unused for a week. " +
  "Add the page to the home screen, and back up from the Games page.";
