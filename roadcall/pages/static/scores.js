// The scoreboard.

import { h } from "./dom.js";
import { buttons, car, carShape, number, panel, smallCards } from "./parts.js";

// The road is 340 wide. A car's nose starts at START and ends on the line at FINISH.
const START = 62;
const FINISH = 322;

export function scoresPage(view) {
  return [
    h("ul.facts", {}, (view.facts ?? []).map((fact) => h("li", {}, fact))),
    view.race && panel(`The road to ${number(view.race.trip)}`, view.race.cars.map((racer) => lane(racer, view.race.trip))),
    view.banks?.map(bank),
    view.totals && panel("Score sheet", h("ul", {}, view.totals.map((total) => h("li", {}, standing(total), total.note && h("p.note", {}, total.note)))), view.sheets.map(sheet)),
    view.trip && panel("This trip", h("p", {}, view.trip)),
  ];
}

export function result({ winners, race, banks, totals, next }) {
  const partners = race?.cars.some((racer) => racer.name === winners.join(" and "));
  const names = new Intl.ListFormat("en-GB").format(winners);
  const text = winners.length === 1 ? `${names} wins!` : partners ? `${names} win!` : `It's a tie: ${names}`;
  const cars = (banks ?? totals).filter((player) => winners.includes(player.players?.[0] ?? player.name)).map((player) => car(player.colour));
  return h("section.result", {}, h("div", {}, cars), h("h2", {}, text), buttons(next));
}

export function roundPage(view) {
  return panel(`${view.round.title} is over`,
    sheet(view.round),
    h("button.button.go", { "data-dismiss": true }, "On to the next round"),
  );
}

function lane(racer, trip) {
  const along = (miles) => START + ((FINISH - START) * miles) / trip;
  const posts = Array.from({ length: trip / 100 }, (_, post) => `M${along(post * 100)} 39v5`).join("");
  const chequers = Array.from({ length: 6 }, (_, row) => `M${FINISH + (row % 2) * 6} ${8 + row * 6}h6v6h-6z`).join("");
  return h("div.lane", {},
    h("h3", {},
      h("span.who", {}, racer.name),
      racer.turn && h("span.badge", {}, "To play"),
      h("span.score", {}, `${number(racer.miles)} miles`),
    ),
    h("svg.road", { viewBox: "0 0 340 46", "aria-hidden": "true" },
      h("rect.tarmac", { y: 8, width: 340, height: 36, rx: 6 }),
      h("path.markings", { d: `M8 26H${FINISH}` }),
      h("path.posts", { d: posts }),
      h("rect.line", { x: FINISH, y: 8, width: 12, height: 36 }),
      h("path.chequers", { d: chequers }),
      h("g.racer", { transform: `translate(${along(racer.miles) - 59} 5) scale(.3)` }, carShape(racer.colour)),
    ),
    h("div.showing", {},
      smallCards(racer.cards, `${racer.name}'s hazards and safeties`),
      h("p.condition", { class: racer.trouble && "trouble" }, racer.condition),
    ),
  );
}

function standing(player, heading = "strong") {
  return h("div.standing", {}, car(player.colour), h(`${heading}.who`, {}, player.name), h("span.score", {}, player.score));
}

function bank(player) {
  return h("section.panel", {},
    standing(player, "h2"),
    smallCards(player.cards, `${player.name}'s banked cards`),
    h("p.note", {}, player.note),
  );
}

// A table for each car, since three columns would leave no room for long names.
function sheet(round) {
  const row = (label, points) => h("tr", {}, h("th", { scope: "row" }, label), h("td", {}, number(points)));
  const table = (name, car) =>
    h("table", {},
      h("caption", {}, `${round.title}: ${name}`),
      h("tbody", {}, round.rows.map((line, place) => (place === 0 || line.points[car] > 0) && row(line.label, line.points[car]))),
      h("tfoot", {}, row("Total", round.totals[car])),
    );
  return h("div.sheet", {}, round.names.map(table));
}
