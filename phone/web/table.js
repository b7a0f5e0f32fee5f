// The family's table: the scores and every open hand, from the passengers' own parts.

import { h } from "./dom.js";
import { own } from "./games.js";
import { held, toPickFrom } from "./hand.js";
import { buttons, counter, tally } from "./parts.js";
import { resultBanner, scoresPage } from "./scores.js";

/** @typedef {Hand & {player: string}} OpenHand */
/** @typedef {View & {paused: boolean, pictures: Record<string, string>, hands: OpenHand[]}} Table */

const CROWD = 5; // hands, which no longer fit one above another

/** @param {Table} view */
export function tablePage(view) {
  if (view.stage === "lobby") return h("section.welcome", {}, h("img", { src: "icon.svg", alt: "", width: 200, height: 100 }), h("p", {}, "Answer aloud, and we'll begin."));
  if (view.stage === "over") return [resultBanner(view), scoresPage(view)];
  const glance = own(view).glance?.(view);
  const across = Math.max(4, ...view.hands.map((hand) => hand.cards.length));
  const hasCards = view.hands.some((hand) => hand.cards.length);
  const turn = view.hands.find((hand) => hand.urgent);
  return [
    glance ?? (view.hands.length < view.tally.length && tally(view)),
    hasCards
      ? h("div.table", { class: view.hands.length >= CROWD && "crowded", style: `--across: ${across}` }, view.hands.map((hand) => place(view, hand, !glance)))
      : turn && h("h2.prompt.urgent", {}, `${turn.player}: ${turn.prompt}`),
    view.hands.map((hand) => (hand.pictures?.length || hand.more?.length) ? h("section.panel", {}, h("h2.who", {}, hand.player), toPickFrom(hand), buttons(hand.more ?? [])) : false),
  ];
}

/** @param {Table} view @param {OpenHand} hand @param {boolean} scored */
function place(view, hand, scored) {
  const standing = view.tally.find((each) => each.name === hand.player);
  return h("section.place", { class: hand.urgent && !view.paused && "turn", "aria-label": hand.player },
    h("h2", {},
      counter(standing?.colour ?? "grey"),
      h("span.who", {}, hand.player),
      (hand.urgent || !hand.cards.length) && !view.paused && h("small", {}, hand.prompt),
      scored && h("span.score", {}, standing?.score),
    ),
    h("ul.open", {}, hand.cards.map((card) => held(card, nameOf(hand, card)))),
  );
}

const nameOf = (/** @type {OpenHand} */ hand, /** @type {Held} */ card) => `${hand.player} ${card.art}`;

/** @param {Table} view @param {string} name */
export const cardNamed = (view, name) => view.hands.flatMap((hand) => hand.cards.filter((card) => nameOf(hand, card) === name))[0];

/** The open question, and the buttons that will not wait, such as a coup. @param {Table} view */
export function asking({ question, hands }) {
  const named = (/** @type {OpenHand} */ hand) => hand.taps.map((tap) => ({ ...tap, label: `${hand.player}: ${tap.label}` }));
  return question?.taps.length ? [h("p", {}, question.wording), buttons(question.taps)] : buttons(hands.flatMap(named));
}
