// Which page is showing, and what a tap does.

import { callerPage } from "./caller.js";
import { element, h, show } from "./dom.js";
import { joinPage, lobbyPage, seatsPage } from "./door.js";
import { own, useStyleOf } from "./games.js";
import { handPage, onLeavingCloseUp, showCloseUp } from "./hand.js";
import { follow, memory, refresh, send } from "./link.js";
import { ICONS, buttons, counter, icon } from "./parts.js";
import { resultBanner, scoresPage } from "./scores.js";
import { onTaps, rememberLayout } from "./steady.js";

const NOTICE_MS = 6000;
/** @type {Record<string, string>} */
const TABS = { hand: "My cards", caller: "Caller", scores: "Scores", seats: "Seats" };
/** @type {Record<string, (view: View, hint: string) => unknown>} */
const PAGES = { hand: handPage, caller: callerPage, scores: scoresPage, seats: seatsPage };

const prefersDark = matchMedia("(prefers-color-scheme: dark)");
const isDark = () => (memory.get("theme") ? memory.get("theme") === "dark" : prefersDark.matches);

/** @type {View | null | undefined} undefined until Roadcall answers, and null until this phone has joined */
let view;
let tab = memory.get("tab");
let chosen = ""; // the picture of the card in close-up
let connected = true;
let notice = "";
let noticeTimer = 0;
let hint = "";

const interlude = () => (view && own(view).interlude?.(view)) || undefined;
const interludeKey = () => `${view?.number} ${interlude()?.key}`;

function draw() {
  document.documentElement.dataset.theme = isDark() ? "dark" : "light";
  useStyleOf(view);
  const playing = view?.seats && view;
  const tabs = playing ? [...(playing.hand ? ["hand"] : []), ...(playing.caller.mine ? ["caller"] : []), "scores", "seats"] : [];
  const current = tabs.includes(tab) ? tab : playing?.me || playing?.caller.mine ? tabs[0] : "seats";
  const me = playing?.seats.find((seat) => seat.name === playing.me);

  show(element("top"),
    h("h1", { class: Boolean(me || playing?.caller.mine) && "roomy" }, "Roadcall"),
    h("p.me", {}, me ? [counter(me.colour), h("span.who", {}, me.name)] : view?.title),
    h("p.clock", {}, view?.stage === "paused" ? h("span.badge", {}, "Paused") : view?.length),
    h("button", { "data-theme": true, "aria-label": "Dark mode", "aria-pressed": String(isDark()) }, icon(ICONS.night)),
  );
  show(element("notice"), connected ? notice : "Looking for Roadcall… You can still play by voice.");
  show(element("said"), view?.said);
  const covered = interlude() && current !== "seats" && memory.get("dismissed") !== interludeKey();
  const page = covered ? interlude()?.page : playing ? PAGES[current](playing, hint) : view ? lobbyPage() : view === null && joinPage();
  show(element("page"), view?.stage === "over" && resultBanner(view), page);
  const amongRulings = view?.question?.ruling && current === "caller" && own(view).rulings;
  const question = !amongRulings && view?.question;
  show(element("asking"),
    question && [h("p", {}, question.wording), buttons(question.taps)],
    view?.hand?.advice && h("p", {}, view.hand.advice),
    buttons([...(view?.hand?.taps ?? []), ...(view?.stage === "paused" ? view.next : [])]),
  );
  show(element("tabs"), tabs.map((name) =>
    h("button", { "data-tab": name, "aria-current": name === current && "page" }, icon(ICONS[name]), (name === "hand" && own(view).handTab) || TABS[name]),
  ));

  showCloseUp(view?.hand?.cards.find((held) => held.art === chosen));
}

/** @param {View | null} next */
function receive(next) {
  if (JSON.stringify(next?.hand) !== JSON.stringify(view?.hand)) hint = "";
  // A close-up must not hide a button that is waiting, or come back when the same card is drawn again.
  if ((next?.hand?.taps.length && !next.hand.advice) || !next?.hand?.cards.some((card) => card.art === chosen)) chosen = "";
  if (next?.hand?.taps.some((tap) => tap.style === "shout")) tab = "hand";
  // A seat may be given some time after it was asked for.
  if (view?.seats && next?.seats && (next.me !== view.me || next.caller.mine !== view.caller.mine)) {
    notice = "";
    if (tab === "seats") turnTo(next.caller.mine ? "caller" : next.me ? "hand" : "seats");
  }
  const [wasOver, hadInterlude] = [view?.stage === "over", interlude()];
  view = next;
  const ended = view?.stage === "over" ? !wasOver : interlude() && !hadInterlude;
  // An interlude that is undone, and reached again, shows again.
  if (view?.seats && !interlude()) memory.set("dismissed", "");
  rememberLayout();
  draw();
  if (ended) toTheTop();
}

function tell(text = "") {
  notice = text;
  clearTimeout(noticeTimer);
  if (text) noticeTimer = setTimeout(tell, NOTICE_MS);
  draw();
}

const toTheTop = () => document.querySelector("main")?.scrollTo(0, 0);

/** @param {string} name */
function turnTo(name) {
  tab = name;
  memory.set("tab", name);
  if (interlude()) memory.set("dismissed", interludeKey());
  toTheTop();
}

/** @param {string} code */
async function join(code) {
  const answer = await send("join", { code });
  if (answer.token) {
    memory.set("token", answer.token);
    refresh();
  }
  tell(answer.error);
}

/** @param {string | null} player @param {boolean} calling @param {string} page */
async function sit(player, calling, page) {
  const { error } = await send("seat", { player, calling });
  if (!error) turnTo(page);
  tell(error);
}

/** @type {Record<string, (value: string) => unknown>} by a button's `data-` attribute */
const ACTIONS = {
  async tap(id) {
    chosen = "";
    draw();
    tell((await send("tap", { tap: id })).error);
  },
  async hint() {
    const answer = await send("hint", {});
    hint = answer.hint ?? "";
    tell(answer.error);
  },
  card: (place) => (chosen = view?.hand.cards[Number(place)].art ?? ""),
  close: () => (chosen = ""),
  sit: (player) => sit(player, false, "hand"),
  call: () => sit(null, true, "caller"),
  leave: () => sit(null, false, "seats"),
  tab: turnTo,
  dismiss: () => turnTo(tab),
  theme: () => memory.set("theme", isDark() ? "light" : "dark"),
};

onTaps((name, value) => {
  ACTIONS[name](value);
  draw();
}, tell);

addEventListener("submit", (event) => {
  event.preventDefault();
  join(element("code").value);
});

onLeavingCloseUp(() => {
  chosen = "";
  draw();
});
prefersDark.addEventListener("change", draw);

// The QR code carries the code. Scanning it again must not cost a phone the seat that it has.
let scanned = location.hash.slice(1);
history.replaceState(null, "", "/");
addEventListener("hashchange", () => location.reload());
draw();
follow(
  (next) => {
    if (next === null && scanned) join(scanned);
    scanned = "";
    receive(next);
  },
  (up) => {
    connected = up;
    if (!up) draw();
  },
);
