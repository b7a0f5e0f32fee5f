// Draws the part of a player's page that only pub cricket has. `page`, in __init__.py, makes the view.

import { addGame, buttons, h } from "./games.js";

addGame("pub-cricket", {
  handTab: "Pubs",
  belowHand: ({ legs }) => h("div.legs", {}, buttons(legs)),
});
