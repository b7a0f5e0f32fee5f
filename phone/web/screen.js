// Draws what Python sends: the last words, the hands and the passengers' scoreboard.

import { element, h, show } from "./dom.js";
import { useStyleOf } from "./games.js";
import { pictures } from "./parts.js";
import { scoresPage } from "./scores.js";

/** @typedef {View & {paused: boolean, pictures: Record<string, string>, hands: Record<string, string[]>}} OwnView */

/** There is no server to draw the cards, so each is kept in the page. @type {Map<string, string>} */
const drawn = new Map();
pictures.href = (address) => drawn.get(address) ?? "#";

/** @param {OwnView} view */
export function draw(view) {
  for (const [address, svg] of Object.entries(view.pictures)) {
    if (drawn.has(address)) continue;
    const face = /** @type {Element} */ (new DOMParser().parseFromString(svg, "image/svg+xml").getElementById("face"));
    face.id = `picture-${drawn.size}`;
    drawn.set(address, `#${face.id}`);
    element("pictures").firstElementChild?.append(face);
  }
  useStyleOf(view);
  show(element("heard"), view.heard && `Heard: ${view.heard}`);
  show(element("reply"), view.said);
  show(element("pause"), view.paused ? "Carry on" : "Pause");
  const hands = Object.entries(view.hands).filter(([, cards]) => cards.length);
  const hand = (/** @type {[string, string[]]} */ [name, cards]) => h("p", {}, h("strong.who", {}, name), `: ${cards.join(", ")}`);
  show(element("board"),
    view.length && h("p.advice", {}, view.length),
    view.game && scoresPage(view),
    hands.length > 0 && h("section.panel", {}, h("h2", {}, "Hands"), hands.map(hand)),
  );
}

const night = matchMedia("(prefers-color-scheme: dark)");
const followTheLight = () => (document.documentElement.dataset.theme = night.matches ? "dark" : "light");
night.addEventListener("change", followTheLight);
followTheLight();
