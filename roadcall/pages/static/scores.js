// The scoreboard, and the result of a game.

import { h } from "./dom.js";
import { own } from "./games.js";
import { buttons, counter, panel, smallCards, standing } from "./parts.js";

/** @param {View} view */
export function scoresPage(view) {
  return [
    h("ul.facts", {}, (view.facts ?? []).map((fact) => h("li", {}, fact))),
    own(view).scores?.(view),
    view.banks?.map(bank),
    view.trip && panel("This trip", h("p", {}, view.trip)),
  ];
}

/** @param {View} view */
export function resultBanner({ winners, result, next }) {
  const names = new Intl.ListFormat("en-GB").format(winners);
  const text = winners.length === 1 ? `${names} wins!` : result.together ? `${names} win!` : `It's a tie: ${names}`;
  return h("section.result", {}, h("div", {}, result.colours.map(counter)), h("h2", {}, text), buttons(next));
}

/** @param {Bank} player */
function bank(player) {
  return h("section.panel", {},
    standing(player, "h2"),
    smallCards(player.cards, `${player.name}'s banked cards`),
    h("p.note", {}, player.note),
  );
}
