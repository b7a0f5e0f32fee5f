// The spotting game on a phone: what the caller rules on. page.py makes the view.

import { addGame, face, h, icon, smallCards } from "./games.js";

/** @typedef {Held & {key: string, player: string}} Claim */

const GAP_MS = 5000; // for which a settled claim's row is not given to another
const ROAD_ICONS = {
  single: "M4 3v18M20 3v18M9 19V6l-2 3M15 5v13l2-3",
  dual: "M2 3v18M22 3v18M12 3v18M7 19V6l-2 3M17 5v13l2-3",
  motorway: "M2 9h20M4 9v3M20 9v3M10 3 6 21M14 3l4 18M12 14v2M12 19v2",
};

addGame("spotting", {
  cover: ["/art/spotting.svg?kind=roadworks&border=silver", "/art/spotting.svg?kind=caravan&border=gold"],
  // Claims come last, so that a new one moves no other button.
  rulings: ({ calling }) => [
    h("div.roads", { role: "group", "aria-label": "The road" }, calling.roads.map(road)),
    h("div.wanted", {}, smallCards(calling.wanted, "They're looking for")),
    h("div.won", {}, listed(calling.won, "Last won") || h("p.note", {}, "No card has been won yet")),
    h("div.waiting", { "aria-live": "polite" }, listed(inRows(calling.claims), "Claims waiting") || h("p.note", {}, "No claims waiting")),
  ],
  belowRulings: ({ stage, calling }) => stage === "over" && listed(calling.won, "Last won"),
});

/** A button says only its verb, since the row says whose card it is. @param {(Claim | undefined)[]} claims @param {string} label */
function listed(claims, label) {
  const verb = (/** @type {Tap} */ tap) => /^(Take back|\w+)/.exec(tap.label)?.[0];
  const button = (/** @type {Tap} */ tap) => h(`button.button.${tap.style}`, { "data-tap": tap.id, "aria-label": tap.label }, verb(tap));
  const item = (/** @type {Claim | undefined} */ claim) =>
    claim
      ? h("li", {}, face(claim), h("p", {}, h("strong.who", {}, claim.player), h("span", {}, [claim.name, claim.reason].filter(Boolean).join(". "))), claim.taps.map(button))
      : h("li", {}, h("p.note", {}, "Settled"));
  return claims.length > 0 && h("ul.claims", { "aria-label": label }, claims.map(item));
}

/** @param {{road: keyof typeof ROAD_ICONS, label: string, chosen: boolean, taps: Tap[]}} choice */
function road(choice) {
  const attributes = { "aria-pressed": String(choice.chosen), "data-tap": choice.taps[0]?.id };
  return h("button", attributes, icon(ROAD_ICONS[choice.road]), choice.label);
}

/** @type {{key: string, claim?: Claim, gone?: number}[]} */
let rows = [];

/** Each claim keeps its row. One that is settled leaves a gap for a while, so that the rows below it stay put. @param {Claim[]} claims */
function inRows(claims) {
  const now = performance.now();
  rows = rows.map((row) => {
    const claim = claims.find((each) => each.key === row.key);
    return claim ? { key: row.key, claim } : { key: row.key, gone: row.gone ?? now };
  });
  while (rows.at(-1)?.gone) rows.pop();
  for (const claim of claims.filter((each) => !rows.some((row) => row.key === each.key))) {
    const gap = rows.findIndex((row) => now - (row.gone ?? now) > GAP_MS);
    rows[gap < 0 ? rows.length : gap] = { key: claim.key, claim };
  }
  return rows.map((row) => row.claim);
}
