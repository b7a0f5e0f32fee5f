// The pages for earlier games and for settings.

import { h } from "./dom.js";
import { panel } from "./parts.js";
import { NOT_KEPT } from "./troubles.js";

/** @typedef {{title: string, started: string, finished: boolean, scores: [string, number][], winners: string[]}} Earlier */
/** @typedef {{games: Earlier[], settings: Record<string, any>, restored: boolean}} Shelf */

const SWITCHES = {
  read_backs: "Repeat each call",
  sounds: "Sound effects",
  fewer_words: "Fewer words",
  teach: "Teach a first game",
  offer_voices: "Offer to learn our voices",
};
const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

const action = (/** @type {string} */ name, /** @type {string} */ label) => h("button.button", { "data-do": name }, label);

/** @param {Shelf} shelf @param {boolean} kept */
export function gamesPage({ games, restored }, kept) {
  return [
    panel("Keep them safe",
      h("p.note", {}, kept ? "One file holds your games, voices, settings and pack, for this phone or another." : NOT_KEPT),
      h("div.buttons", {}, action("back up", "Back up"), h("button.button", { "data-restore": true }, "Restore"), action("history", "Export history")),
      restored && h("button.button.quiet", { "data-put-back": true }, "Put back what was here before the restore"),
    ),
    panel("Earlier games", games.length ? h("ul.games", {}, games.map(earlier)) : h("p.note", {}, "There are none yet.")),
  ];
}

/** @param {Earlier} game */
function earlier({ title, started, finished, scores, winners }) {
  const result = !finished ? "not finished" : winners.length ? `${new Intl.ListFormat("en-GB").format(winners)} won` : "no winner";
  return h("li", {},
    h("strong", {}, `${title}: ${result}`),
    h("span", {}, scores.map(([name, score]) => `${name} ${score.toLocaleString("en-GB")}`).join(", ")),
    h("span.note", {}, WHEN.format(new Date(started))),
  );
}

/** @param {Shelf} shelf @param {string | undefined} microphone @param {string} licences */
export function settingsPage({ settings }, microphone, licences) {
  const row = (/** @type {string} */ label, /** @type {Element} */ control) => h("label.setting", {}, label, control);
  const slider = (/** @type {string} */ name, /** @type {number} */ min, /** @type {number} */ max) =>
    h("input", { name, type: "range", min, max, step: 0.05, value: settings[name] });
  const words = (/** @type {string} */ name, /** @type {string} */ placeholder) => h("input", { name, placeholder, value: settings[name] ?? "" });
  return [
    panel("Settings",
      row("Volume", slider("volume", 0.2, 2)),
      row("Speed", slider("speed", 0.6, 1.6)),
      Object.entries(SWITCHES).map(([name, label]) => row(label, h("input", { name, type: "checkbox", checked: settings[name] }))),
      row("Words and cards", h("select", { name: "english" }, h("option", { value: "british" }, "British"), h("option", { value: "american" }, "American"))),
      row("Answer only to", words("wake_word", "Everything")),
      row("Say names like this", words("pronounce", "Xiu=Shoo")),
      microphone && h("p.note", {}, `Listening with: ${microphone}`),
    ),
    panel("The pack",
      h("p.note", {}, settings.deck ? "You are playing with your own pack." : "To make your own, save this one, change it in a spreadsheet, and load it."),
      h("div.buttons", {}, action("save deck", "Save the deck"), h("button.button", { "data-deck": true }, "Load a deck")),
      settings.deck && h("button.button.quiet", { "data-usual-deck": true }, "Use Roadcall's own deck"),
    ),
    panel("About", h("button.button", { "data-licences": true, "aria-expanded": String(Boolean(licences)) }, "Licences"), licences && h("pre", {}, licences)),
  ];
}

/** A control that has been touched no longer follows its attributes, and a setting may be changed by voice. @param {Shelf} shelf */
export function fillIn({ settings }) {
  for (const control of /** @type {NodeListOf<HTMLInputElement>} */ (document.querySelectorAll(".setting [name]"))) {
    if (control.type === "checkbox") control.checked = settings[control.name];
    else if (control !== document.activeElement) control.value = settings[control.name] ?? "";
  }
}
