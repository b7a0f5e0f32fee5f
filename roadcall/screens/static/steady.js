// A finger that is on its way to one button must not land on another.

const SETTLE_MS = 700;
const SLOT_MS = 5000;

const taps = () =>
  [...document.querySelectorAll("[data-tap]")].map((node) => ({ name: nameOf(node), box: node.getBoundingClientRect() }));
export const nameOf = (node) => node.getAttribute("aria-label") ?? node.textContent;
const holds = (box, x, y) => x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;

let displaced = [];

// Redraws, and remembers where each button was that has since moved or gone.
export function redraw(draw) {
  const [before, at] = [taps(), performance.now()];
  draw();
  const after = taps();
  const stayed = (old) => after.some((now) => now.name === old.name && now.box.x === old.box.x && now.box.y === old.box.y);
  displaced = [...displaced.filter((old) => at - old.at < SETTLE_MS), ...before.filter((old) => !stayed(old)).map((old) => ({ ...old, at }))];
}

// Whether another button was at this spot a moment ago. One that this phone has just tapped does not count.
export function wasAnothers(button, x, y, lastTapped) {
  const recent = displaced.filter((old) => performance.now() - old.at < SETTLE_MS && old.name !== lastTapped);
  return recent.some((old) => old.name !== nameOf(button) && holds(old.box, x, y));
}

let slots = [];

// Each claim keeps its row. One that is settled leaves a gap for a while, so that the rows below it stay put.
export function inSlots(claims) {
  const now = performance.now();
  slots = slots.map((slot) => {
    const claim = claims.find((each) => each.key === slot.key);
    return claim ? { key: slot.key, claim } : { key: slot.key, gone: slot.gone ?? now };
  });
  while (slots.length && slots.at(-1).gone) slots.pop();
  for (const claim of claims.filter((each) => !slots.some((slot) => slot.key === each.key))) {
    const gap = slots.findIndex((slot) => now - slot.gone > SLOT_MS);
    slots[gap < 0 ? slots.length : gap] = { key: claim.key, claim };
  }
  return slots.map((slot) => slot.claim);
}
