// What a game's own script imports: the pieces to build with, and the way to add what it builds to the pages.

export { h } from "./dom.js";
export * from "./parts.js";

/**
 * Every part is optional. A function is given the view, and returns nodes made with `h`, or false.
 * @typedef {object} OwnParts
 * @property {string[]} [cover] addresses of cards to show on the first page
 * @property {string} [handTab] the name of a player's page, in place of "My cards"
 * @property {(view: View) => unknown} [glance] above a player's cards, in place of the row of scores
 * @property {(view: View) => unknown} [belowHand] on a player's page
 * @property {(view: View) => unknown} [scores] on the scoreboard
 * @property {(view: View) => unknown} [rulings] on the caller's page, in place of questions for the caller
 * @property {(view: View) => unknown} [belowRulings] at the foot of the caller's page
 * @property {(view: View) => false | {key: string, page: unknown}} [interlude] a page that covers the others, once
 *   for each key, until a button with `data-dismiss` is tapped
 */

/** @type {Map<string, OwnParts>} */
const games = new Map();

/** @param {string} name as in its `Game` @param {OwnParts} parts */
export const addGame = (name, parts) => games.set(name, parts);
/** @param {View | null | undefined} view @returns {OwnParts} those of the game that is on */
export const own = (view) => games.get(view?.game ?? "") ?? {};
export const covers = () => [...games.values()].flatMap((parts) => parts.cover ?? []);

/** Only the style sheet of the game that is on applies, so that no game can spoil another's page. @param {View?} [view] */
export function useStyleOf(view) {
  for (const link of document.querySelectorAll("link")) if (link.dataset.game) link.media = link.dataset.game === view?.game ? "all" : "not all";
}
