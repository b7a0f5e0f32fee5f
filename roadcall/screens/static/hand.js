// A player's page, and the close-up of one card.

import { h } from "./dom.js";
import { buttons, car, described, face, number } from "./parts.js";

export function handPage(view, hint) {
  const hand = view.hand;
  const prompt = view.stage === "paused" ? "Paused" : hand.prompt;
  const hints = hand.hints && h("li.hint", {},
    h("button.button", { "data-hint": true }, "Give me a hint"),
    h("p", { role: "status" }, hint),
  );
  return [
    view.race && h("ul.glance", { "aria-label": "The race" }, view.race.cars.map(glance)),
    h("h2.prompt", { class: hand.urgent && "urgent", "aria-live": "polite" }, prompt),
    h("div", {}, buttons(hand.taps), hand.note && h("p.note", {}, hand.note)),
    hand.cards.length > 0 && h(`ul.hand.${view.game}`, { "aria-label": "Your cards" }, hand.cards.map(held), hints),
  ];
}

function glance(racer) {
  return h("li", { class: racer.trouble && "trouble" },
    car(racer.colour),
    h("strong", {}, number(racer.miles), h("span.unseen", {}, " miles")),
    h("span.who", {}, racer.name),
    h("span.condition", {}, racer.condition),
  );
}

function held(card, place) {
  const instant = card.instant && card.taps[0];
  const action = instant ? { "data-tap": instant.id } : { "data-card": place, "aria-haspopup": "dialog" };
  // Out of turn, every Mille Bornes card has the same reason, and the heading gives it.
  const caption = card.ready ? (instant ? "Tap me!" : "Playable") : card.does && !card.dimmed ? "" : card.reason;
  return h("li", { class: card.ready ? "ready" : card.dimmed && "dimmed" },
    h("button.card", action,
      face(card),
      h("span.unseen", {}, `${described(card)}. `),
      h("span.caption", {}, caption.split(". ")[0].replace(/\.$/, "")),
    ),
  );
}

export function closeUp(card) {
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
