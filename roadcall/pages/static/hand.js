// A player's page, and the close-up of one card.

import { h, show } from "./dom.js";
import { own } from "./games.js";
import { buttons, described, face, tally } from "./parts.js";

const dialog = /** @type {HTMLDialogElement} */ (document.querySelector("dialog"));

/** @param {View} view @param {string} hint */
export function handPage(view, hint) {
  const { hand } = view;
  const prompt = view.stage === "paused" ? "Paused" : hand.prompt;
  const hints = hand.hints && h("li.hint", {}, h("button.button", { "data-hint": true }, "Give me a hint"));
  const cards = hand.places ? inPlaces(hand) : hand.cards.map(held);
  return [
    (own(view).glance ?? tally)(view),
    h("h2.prompt", { class: hand.urgent && view.stage !== "paused" && "urgent", "aria-live": "polite" }, prompt),
    cards.length > 0 && h("ul.hand", { class: hand.places ? "row" : cards.length > 4 && "many", "aria-label": "Your cards" }, cards, hints),
    hint && h("p.advice", { role: "status" }, hint),
    toPickFrom(hand),
    own(view).belowHand?.(view),
    hand.note && h("p.note", {}, hand.note),
    buttons(hand.more ?? []),
  ];
}

/** A missing card leaves its outline, so that neither the other cards nor the pictures below them move. @param {Hand} hand */
function inPlaces(hand) {
  const places = Array(Math.max(hand.places ?? 0, hand.cards.length)).fill(null);
  hand.cards.forEach((card, index) => (places[card.place !== undefined && places[card.place] === null ? card.place : places.indexOf(null)] = held(card, index)));
  return places.map((card) => card ?? h("li.gap", { "aria-hidden": "true" }));
}

/** @param {Hand} hand */
export function toPickFrom({ pictures = [] }) {
  const picture = (/** @type {Held} */ card) =>
    card.taps.map((tap) => h("li", {}, h("button.card", { "data-tap": tap.id }, face(card), h("span.caption", {}, tap.label))));
  return pictures.length > 0 && h("ul.pictures", { "aria-label": "Cards to pick from" }, pictures.map(picture));
}

/** @param {Held} card @param {number | string} place */
export function held(card, place) {
  const instant = card.instant && card.taps[0];
  const action = instant ? { "data-tap": instant.id } : { "data-card": place, "aria-haspopup": "dialog" };
  const caption = card.ready ? (instant ? "Tap me!" : "Playable") : card.quiet ? "" : (card.reason ?? "");
  return h("li", { class: card.ready ? "ready" : card.dimmed && "dimmed" },
    h("button.card", action,
      face(card),
      h("span.unseen", {}, `${described(card)}. `),
      h("span.caption", {}, caption.split(". ")[0].replace(/\.$/, "")),
    ),
  );
}

/** It has its own place in the history, so that the browser's Back closes it. @param {Held} [card] */
export function showCloseUp(card) {
  show(dialog, card && closeUp(card));
  if (card && !dialog.open) {
    dialog.showModal();
    if (!history.state) history.pushState("close-up", "");
  }
  if (!card && dialog.open) dialog.close();
}

/** @param {() => void} left */
export function onLeavingCloseUp(left) {
  addEventListener("popstate", left);
  dialog.addEventListener("cancel", left);
}

/** @param {Held} card */
function closeUp(card) {
  return h("div.close-up", {},
    face(card),
    h("div", {},
      h("h2", { id: "chosen-name" }, card.name),
      card.reason && h("p.reason", {}, card.reason),
      h("p.note", {}, card.does ?? card.about),
    ),
    h("div.choices", {}, buttons(card.taps), h("button.button.quiet", { "data-close": true }, "Back to my cards")),
  );
}
