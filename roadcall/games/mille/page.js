// Mille Bornes on a phone: the cars on their road, and the score sheets. page.py makes the view.

import { addGame, counter, counterShape, h, number, panel, smallCards, standing } from "./games.js";

/** @typedef {{name: string, colour: string, miles: number, points: number, note: string, trouble: boolean, turn: boolean, cards: Laid[]}} Car */
/** @typedef {Card & {coup: boolean}} Laid */
/** @typedef {{title: string, names: string[], rows: {label: string, points: number[]}[], totals: number[]}} Round */

// The road is 340 wide. A car's nose starts at START and ends on the line at FINISH.
const START = 62;
const FINISH = 322;

addGame("mille", {
  cover: ["/art/mille/roll.svg"],
  glance: ({ race }) => h("ul.glance", { "aria-label": "The race" }, race.cars.map(glance)),
  scores: ({ race, totals, sheets }) => [
    panel(`The road to ${number(race.trip)}`, race.cars.map((/** @type {Car} */ car) => lane(car, race.trip))),
    panel("Score sheet", h("ul", {}, totals.map(total)), sheets.map(sheet)),
  ],
  interlude: ({ round }) => round && {
    key: `${round.title} ${round.totals}`,
    page: panel(`${round.title} is over`, sheet(round), h("button.button.go", { "data-dismiss": true }, "On to the next round")),
  },
});

/** @param {Car} car */
function glance(car) {
  return h("li", { class: car.trouble && "trouble" },
    counter(car.colour),
    h("span.who", {}, car.name),
    h("span.condition", {}, car.note),
    h("strong", {}, `${number(car.miles)} miles`),
    h("span.points", {}, `${number(car.points)} points`),
  );
}

/** @param {Car} car @param {number} trip */
function lane(car, trip) {
  const along = (/** @type {number} */ miles) => START + ((FINISH - START) * Math.min(miles, trip)) / trip;
  const posts = Array.from({ length: trip / 100 }, (_, post) => `M${along(post * 100)} 39v5`).join("");
  const chequers = Array.from({ length: 6 }, (_, row) => `M${FINISH + (row % 2) * 6} ${8 + row * 6}h6v6h-6z`).join("");
  const laid = (/** @type {Laid} */ card) => (card.coup ? { ...card, name: `${card.name}, as a Coup Fourré`, style: "sideways" } : card);
  return h("div.lane", {},
    h("h3", {},
      h("span.who", {}, car.name),
      car.turn && h("span.badge", {}, "To play"),
      h("span.score", {}, `${number(car.miles)} miles`),
    ),
    h("svg.road", { viewBox: "0 0 340 46", "aria-hidden": "true" },
      h("rect.tarmac", { y: 8, width: 340, height: 36, rx: 6 }),
      h("path.markings", { d: `M8 26H${FINISH}` }),
      h("path.posts", { d: posts }),
      h("rect.line", { x: FINISH, y: 8, width: 12, height: 36 }),
      h("path.chequers", { d: chequers }),
      h("g.racer", { transform: `translate(${along(car.miles) - 59} 5) scale(.3)` }, counterShape(car.colour)),
    ),
    h("div.showing", {},
      smallCards(car.cards.map(laid), `${car.name}'s hazards and safeties`),
      h("p.condition", { class: car.trouble && "trouble" }, car.note),
    ),
  );
}

/** @param {Standing} team */
function total(team) {
  return h("li", {}, standing(team), team.note && h("p.note", {}, team.note));
}

/** A table for each car, since three columns would leave no room for long names. @param {Round} round */
function sheet(round) {
  const row = (/** @type {string} */ label, /** @type {number} */ points) => h("tr", {}, h("th", { scope: "row" }, label), h("td", {}, number(points)));
  const table = (/** @type {string} */ name, /** @type {number} */ car) =>
    h("table", {},
      h("caption", {}, `${round.title}: ${name}`),
      h("tbody", {}, round.rows.map((line, place) => (place === 0 || line.points[car] > 0) && row(line.label, line.points[car]))),
      h("tfoot", {}, row("Total", round.totals[car])),
    );
  return h("div.sheet", {}, round.names.map(table));
}
