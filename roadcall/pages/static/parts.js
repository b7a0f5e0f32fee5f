// Pieces that several pages use.

import { h } from "./dom.js";

const ICONS = {
  hand: "M9 4h10v15H9zM9 7 3.5 8.5l3.5 12.5 7-2",
  caller: "M3 10v4h4l9 5V5l-9 5zM19.5 9a4 4 0 0 1 0 6M8 15l1 5",
  scores: "M5 21V4h14l-3 4.5 3 4.5H5",
  seats: "M12 4a4 4 0 0 1 0 8 4 4 0 0 1 0-8M4 21a8 6 0 0 1 16 0",
  night: "M20 14.5A8.5 8.5 0 0 1 9.5 4 8.5 8.5 0 1 0 20 14.5",
  single: "M4 3v18M20 3v18M9 19V6l-2 3M15 5v13l2-3",
  dual: "M2 3v18M22 3v18M12 3v18M7 19V6l-2 3M17 5v13l2-3",
  motorway: "M2 9h20M4 9v3M20 9v3M10 3 6 21M14 3l4 18M12 14v2M12 19v2",
};

// A page with no server behind it keeps its pictures elsewhere.
export const pictures = { href: (address) => `${address}#face` };
export const number = (value) => value.toLocaleString("en-GB");
export const described = (card) => [card.name, card.about].filter(Boolean).join(". ");
const unspoken = (viewBox) => ({ viewBox, "aria-hidden": "true" });

export const icon = (name) => h("svg.icon", unspoken("0 0 24 24"), h("path", { d: ICONS[name] }));
export const carShape = (colour) => h("use", { href: pictures.href(`/art/car/${colour}.svg`) });
export const car = (colour) => h("svg.car", unspoken("0 0 200 100"), carShape(colour));

// With a `label` the picture speaks for itself. Without, the text beside it does.
export function face(card, label) {
  const meaning = label ? { viewBox: "0 0 250 350", role: "img", "aria-label": label } : unspoken("0 0 250 350");
  return h("svg.face", meaning, h("use", { href: pictures.href(card.art) }));
}

export function buttons(taps) {
  const button = (tap) => h(`button.button.${tap.style}`, { "data-tap": tap.id }, tap.label);
  return taps.length > 0 && h("div.buttons", {}, taps.map(button));
}

export function smallCards(cards, label) {
  const item = (card) => {
    const extra = card.coup ? ", as a Coup Fourré" : card.count > 1 ? `, ${card.count} times` : "";
    const count = card.count > 1 && h("span.count", { "aria-hidden": "true" }, `×${card.count}`);
    return h("li", { class: card.coup && "sideways" }, face(card, described(card) + extra), count);
  };
  return cards.length > 0 && h("ul.small-cards", { "aria-label": label }, cards.map(item));
}

export const panel = (heading, ...content) => h("section.panel", {}, h("h2", {}, heading), content);
