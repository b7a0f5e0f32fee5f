// What is on the screen, and drawing it.

import { checkPage } from "./check.js";
import { element, h, show } from "./dom.js";
import { useStyleOf } from "./games.js";
import { showCloseUp } from "./hand.js";
import { ICONS, icon, pictures } from "./parts.js";
import { scoresPage } from "./scores.js";
import { fillIn, gamesPage, settingsPage } from "./shelf.js";
import { asking, cardNamed, tablePage } from "./table.js";
import { NOT_KEPT, TROUBLES } from "./troubles.js";

/** @typedef {import("./table.js").Table} Table */

const TABS = {
  table: ["Table", ICONS.hand],
  scores: ["Scores", ICONS.scores],
  games: ["Games", "M4 4h16v16H4zM8 9h8M8 13h8M8 17h5"],
  settings: ["Settings", "M4 7h16M4 17h16M9 4v6M15 14v6"],
};

export const screen = {
  /** @type {"loading" | "ready" | "checking" | "starting" | "playing" | "resting" | "stopped"} */
  stage: "loading",
  tab: "table",
  /** @type {Table | undefined} */
  view: undefined,
  /** @type {import("./shelf.js").Shelf | undefined} */
  shelf: undefined,
  /** @type {import("./check.js").Checked | undefined} */
  checked: undefined,
  /** @type {[done: number, total: number] | undefined} */
  download: undefined,
  /** @type {Map<keyof typeof TROUBLES, boolean>} each that holds, and whether it is still shown */
  troubles: new Map(),
  /** @type {string | undefined} */
  microphone: undefined,
  /** @type {import("./files.js").Made | undefined} */
  toShare: undefined,
  listening: false,
  kept: true,
  chosen: "", // the card in close-up
  notice: "",
  licences: "",
};

/** There is no server to draw the cards, so each is kept in the page. @type {Map<string, string>} */
const drawn = new Map();
pictures.href = (address) => drawn.get(address) ?? "#";

/** @param {Table} view */
export function keepPictures(view) {
  for (const [address, svg] of Object.entries(view.pictures).filter(([each]) => !drawn.has(each))) {
    const face = /** @type {Element} */ (new DOMParser().parseFromString(svg, "image/svg+xml").getElementById("face"));
    face.id = `picture-${drawn.size}`;
    drawn.set(address, `#${face.id}`);
    element("pictures").firstElementChild?.append(face);
  }
}

export function draw() {
  const { view, shelf, stage } = screen;
  const tabs = shelf && stage !== "stopped" ? Object.entries(TABS).filter(([name]) => name !== "scores" || view?.game) : [];
  const tab = tabs.some(([name]) => name === screen.tab) ? screen.tab : "table";
  const state = stateInWords();
  useStyleOf(view);
  show(element("state"), state);
  element("state").classList.toggle("listening", state === "Listening");
  show(element("clock"), view?.length);
  show(element("controls"), view && [
    h("button", { "data-do": "pause" }, view.paused ? "Carry on" : "Pause"),
    h("button", { "data-do": "undo", disabled: view.paused }, "Undo"),
  ]);
  show(element("troubles"), [...screen.troubles].map(([name, shown]) =>
    shown && h("div", {}, h("p", {}, TROUBLES[name]), cure(name), h("button", { "data-dismiss-trouble": name, "aria-label": "Dismiss" }, "✕"))));
  show(element("notice"), screen.notice);
  show(element("page"),
    screen.toShare && h("button.button.go", { "data-share": true }, `Save ${screen.toShare.name}`),
    tab === "table" && (view ? tablePage(view) : door()),
    tab === "scores" && view && scoresPage(view),
    tab === "games" && shelf && gamesPage(shelf, screen.kept),
    tab === "settings" && shelf && settingsPage(shelf, screen.microphone, screen.licences),
  );
  if (shelf) fillIn(shelf);
  show(element("said"), view && [h("span", {}, view.said), view.heard && h("span.note", {}, `Heard: ${view.heard}`)]);
  show(element("asking"), view && asking(view));
  element("typing").hidden = !view;
  show(element("tabs"), tabs.map(([name, [label, path]]) => h("button", { "data-tab": name, "aria-current": name === tab && "page" }, icon(path), label)));
  showCloseUp(view && cardNamed(view, screen.chosen));
}

/** A home-screen app has no button of the browser's to reload with. @param {string} trouble */
function cure(trouble) {
  if (trouble === "refused") return h("button.cure", { "data-ask-again": true }, "Try again");
  return ["broken", "moved", "stuck"].includes(trouble) && h("button.cure", { "data-reload": true }, "Reload");
}

function stateInWords() {
  const { stage, listening, view } = screen;
  if (stage === "playing" && listening) return view?.paused ? "Paused" : "Listening";
  return { loading: "Getting ready", ready: "Ready", checking: "Checking" }[/** @type {string} */ (stage)] ?? "Not listening";
}

function door() {
  const { stage, download, checked } = screen;
  const [done, total] = (download ?? []).map((bytes) => Math.round(bytes / 1e6));
  return [
    h("section.welcome", {},
      !checked && h("img", { src: "icon.svg", alt: "", width: 200, height: 100 }),
      !checked && h("p", {}, "Tap Start, put the phone down, and talk. It needs no signal, and nothing that you say leaves the phone."),
      download && [h("progress", { "aria-label": "Download", value: done, max: total }), h("p.note", {}, `Downloading, once: ${done} of ${total} MB`)],
      h("button.button.go", { "data-start": true, disabled: stage !== "ready" }, "Start"),
      h("button.button", { "data-check": true, disabled: stage !== "ready" }, stage === "checking" ? "Keep quiet for a moment" : "Check before leaving home"),
      stage === "ready" && !checked && h("p.note", {}, screen.kept ? "Ready to play with no signal." : NOT_KEPT),
    ),
    checked && checkPage(checked),
  ];
}

const night = matchMedia("(prefers-color-scheme: dark)");
const followTheLight = () => (document.documentElement.dataset.theme = night.matches ? "dark" : "light");
night.addEventListener("change", followTheLight);
followTheLight();
