// The caller's page.

import { h } from "./dom.js";
import { own } from "./games.js";
import { buttons, tally } from "./parts.js";
import { scoresPage } from "./scores.js";

/** @param {View} view */
export function callerPage(view) {
  const below = own(view).belowRulings?.(view);
  if (view.stage === "over") return [scoresPage(view), below, buttons(view.undo)];
  const heard = h("p.note", {}, view.heard ? `Heard: “${view.heard}”` : "Nothing heard yet");
  return [tally(view), h("div.heard", {}, heard, buttons(view.undo)), own(view).rulings?.(view), below];
}
