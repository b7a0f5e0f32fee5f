// The pages before play: the code, the wait for a game, and the choice of seat.

import { h } from "./dom.js";
import { covers } from "./games.js";
import { ICONS, counter, face, icon } from "./parts.js";

const fan = () => h("div.fan", {}, covers().slice(0, 3).map((art) => face({ art })));

export function joinPage() {
  const digits = { inputmode: "numeric", pattern: "[0-9]{4}", maxlength: 4, autocomplete: "off", required: true };
  return h("form.welcome", {},
    fan(),
    h("h2", {}, "Join the game"),
    h("label", { for: "code" }, "Type the four-digit code"),
    h("input", { id: "code", name: "code", ...digits }),
    h("button.button.go", {}, "Join"),
    h("p.note", {}, "Missed it? Ask aloud: “What's the code?”"),
  );
}

export function lobbyPage() {
  return h("div.welcome", {},
    fan(),
    h("h2", {}, "You're in!"),
    h("p.note", {}, "Answer Roadcall to set up a game. Your seat will appear here."),
  );
}

/** @param {View} view */
export function seatsPage(view) {
  /** @param {Element} picture @param {string} name @param {Seat} place @param {boolean} mine @param {object} attributes */
  const seat = (picture, name, place, mine, attributes) => {
    const state = mine ? "That's you" : place.free ? "Free" : "Taken";
    const kind = mine ? "mine" : place.free ? "free" : "taken";
    const text = [h("strong", {}, name), " ", h("span.note", {}, state)];
    return h("li", {}, h(`button.seat.${kind}`, attributes, picture, text));
  };
  const caller = view.caller.name ? `${view.caller.name}, calling` : "The caller";
  const calls = (/** @type {Seat} */ place) => place.name === view.caller.name;
  const seated = view.me || view.caller.mine;
  return [
    h("h2.prompt", {}, "Who are you?"),
    h("ul.seats", {},
      view.seats.map((place) => seat(counter(place.colour), calls(place) ? caller : place.name, place, place.name === view.me, { "data-sit": place.name })),
      !view.seats.some(calls) && seat(icon(ICONS.caller), caller, view.caller, view.caller.mine, { "data-call": true }),
    ),
    seated
      ? h("button.button", { "data-leave": true }, "Give up my seat")
      : h("button.button", { "data-tab": "scores" }, "Just watch"),
  ];
}
