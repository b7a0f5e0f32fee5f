// The caller's page.

import { h } from "./dom.js";
import { buttons, face, icon, panel, smallCards } from "./parts.js";
import { scoresPage } from "./scores.js";
import { inSlots } from "./steady.js";

export function callerPage(view) {
  const calling = view.calling;
  const won = calling?.won.length > 0 && panel("Last won", rulings(calling.won));
  if (view.stage === "over") return [scoresPage(view), won, buttons(view.undo)];
  const claims = inSlots(calling?.claims ?? []);
  return [
    calling && panel("Claims waiting", h("div.waiting", { "aria-live": "polite" }, rulings(claims) || h("p.note", {}, "None"))),
    calling && panel("The road", h("div.roads", {}, calling.roads.map(road))),
    panel("Just heard", buttons(view.undo), h("p", {}, view.heard ? `“${view.heard}”` : "Nothing yet")),
    won,
    calling?.wanted.length > 0 && panel("They're looking for", smallCards(calling.wanted, "Cards in hand")),
  ];
}

function rulings(claims) {
  const item = (claim) =>
    claim
      ? h("li", {}, face(claim), h("div", {}, buttons(claim.taps), claim.reason && h("p.note", {}, claim.reason)))
      : h("li", {}, h("span", {}), h("p.note", {}, "Settled"));
  return claims.length > 0 && h("ul.claims", {}, claims.map(item));
}

function road(choice) {
  const attributes = { "aria-pressed": String(choice.chosen), "data-tap": choice.taps[0]?.id };
  return h("button", attributes, icon(choice.road), choice.label);
}
