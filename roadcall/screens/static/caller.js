// The caller's page.

import { h } from "./dom.js";
import { buttons, face, icon, panel, smallCards } from "./parts.js";

export function callerPage(view) {
  const heard = h("div.heard", {}, h("p", {}, view.heard ? `“${view.heard}”` : "Nothing yet"), buttons(view.undo));
  const calling = view.calling;
  return [
    panel("Just heard", heard),
    calling && [
      panel("Claims waiting", h("div", { "aria-live": "polite" }, rulings(calling.claims) || h("p.note", {}, "None"))),
      panel("The road", h("div.roads", {}, calling.roads.map(road))),
      calling.won.length > 0 && panel("Last won", rulings(calling.won)),
      calling.wanted.length > 0 && panel("They're looking for", smallCards(calling.wanted, "Cards in hand")),
    ],
  ];
}

function rulings(claims) {
  const item = (claim) =>
    h("li", {},
      face(claim),
      h("div", {},
        h("p", {}, h("strong", {}, claim.player), `: ${claim.name}`),
        claim.reason && h("p.note", {}, claim.reason),
        buttons(claim.taps, `${claim.player}'s ${claim.name}`),
      ),
    );
  return claims.length > 0 && h("ul.claims", {}, claims.map(item));
}

function road(choice) {
  const attributes = { "aria-pressed": String(choice.chosen), "data-tap": choice.taps[0]?.id };
  return h("button", attributes, icon(choice.road), choice.label);
}
