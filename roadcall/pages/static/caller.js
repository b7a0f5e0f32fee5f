// The caller's page.

import { h } from "./dom.js";
import { own } from "./games.js";
import { buttons, panel } from "./parts.js";
import { scoresPage } from "./scores.js";

/** @param {View} view */
export function callerPage(view) {
  const below = own(view).belowRulings?.(view);
  if (view.stage === "over") return [scoresPage(view), below, buttons(view.undo)];
  const heard = h("p", {}, view.heard ? `“${view.heard}”` : "Nothing yet");
  return [own(view).rulings?.(view), panel("Just heard", buttons(view.undo), heard), below];
}
