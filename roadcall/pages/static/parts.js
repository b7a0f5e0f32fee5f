// Pieces that the pages and the games' own scripts are built from.

import { h } from "./dom.js";

/** @type {Record<string, string>} */
export const ICONS = {
  hand: "M9 4h10v15H9zM9 7 3.5 8.5l3.5 12.5 7-2",
  caller: "M3 10v4h4l9 5V5l-9 5zM19.5 9a4 4 0 0 1 0 6M8 15l1 5",
  scores: "M5 21V4h14l-3 4.5 3 4.5H5",
  seats: "M12 4a4 4 0 0 1 0 8 4 4 0 0 1 0-8M4 21a8 6 0 0 1 16 0",
  night: "M20 14.5A8.5 8.5 0 0 1 9.5 4 8.5 8.5 0 1 0 20 14.5",
};

// Where a picture is found. The phone that referees has no server, and replaces this.
export const pictures = { href: (/** @type {string} */ address) => `${address}#face` };
export const number = (/** @type {number} */ value) => value.toLocaleString("en-GB");
export const described = (/** @type {Card} */ card) => [card.name, card.about].filter(Boolean).join(". ");
const unspoken = (/** @type {string} */ viewBox) => ({ viewBox, "aria-hidden": "true" });

export const icon = (/** @type {string} */ path) => h("svg.icon", unspoken("0 0 24 24"), h("path", { d: path }));
// A counter stands for a player, in their colour.
export const counterShape = (/** @type {string} */ colour) => h("use", { href: pictures.href(`/art/counter/${colour}.svg`) });
export const counter = (/** @type {string} */ colour) => h("svg.counter", unspoken("0 0 200 100"), counterShape(colour));

/** With a `label` the picture speaks for itself. Without, the text beside it does. @param {{art: string}} card @param {string} [label] */
export function face(card, label) {
  const meaning = label ? { viewBox: "0 0 250 350", role: "img", "aria-label": label } : unspoken("0 0 250 350");
  return h("svg.face", meaning, h("use", { href: pictures.href(card.art) }));
}

/** @param {Tap[]} taps */
export function buttons(taps) {
  const button = (/** @type {Tap} */ tap) => h(`button.button.${tap.style}`, { "data-tap": tap.id }, tap.label);
  return taps.length > 0 && h("div.buttons", {}, taps.map(button));
}

/** @param {Card[]} cards @param {string} label */
export function smallCards(cards, label) {
  const item = (/** @type {Card} */ card) => {
    const several = (card.count ?? 1) > 1;
    const extra = several ? `, ${card.count} times` : "";
    const count = several && h("span.count", { "aria-hidden": "true" }, `×${card.count}`);
    return h("li", { class: card.style }, face(card, described(card) + extra), count);
  };
  return cards.length > 0 && h("ul.small-cards", { "aria-label": label }, cards.map(item));
}

/** @param {Standing} player */
export function standing(player, heading = "strong") {
  return h("div.standing", {}, counter(player.colour), h(`${heading}.who`, {}, player.name), h("span.score", {}, player.score));
}

/** @param {string} heading @param {unknown[]} content */
export const panel = (heading, ...content) => h("section.panel", {}, h("h2", {}, heading), content);

/** Everybody's score, in as little room as it can take. @param {View} view */
export function tally(view) {
  const item = (/** @type {Standing} */ each) => h("li", {}, counter(each.colour), h("span.who", {}, each.name), h("strong", {}, each.score));
  return h("ul.tally", { "aria-label": "Scores" }, view.tally.map(item));
}
