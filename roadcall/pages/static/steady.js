// A finger that is on its way to one button must not land on another.

const SETTLE_MS = 700;

// A card is the same card whatever its caption says, and a seat whether or not it is free.
const nameOf = (/** @type {HTMLElement} */ node) => node.dataset.sit ?? node.ariaLabel ?? (node.querySelector(".unseen") ?? node).textContent;
/** @param {DOMRect} box @param {number} x @param {number} y */
const holds = (box, x, y) => x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;

/** @type {{at: number, buttons: {name: string | null, box: DOMRect}[]}[]} */
let layouts = [];
const recent = () => layouts.filter((layout) => performance.now() - layout.at < SETTLE_MS);

// Call before a redraw that the person did not ask for.
export function rememberLayout() {
  const nodes = (document.querySelector("dialog[open]") ?? document).querySelectorAll("button");
  const buttons = [...nodes].map((node) => ({ name: nameOf(node), box: node.getBoundingClientRect() }));
  layouts = [...recent(), { at: performance.now(), buttons }];
}

export function forgetLayouts() {
  layouts = [];
}

/** Whether another button, and not this one, was at this spot a moment ago. @param {HTMLElement} button @param {number} x @param {number} y */
export function wasAnothers(button, x, y) {
  return recent().some((layout) => {
    const there = layout.buttons.filter((old) => holds(old.box, x, y));
    return there.length > 0 && !there.some((old) => old.name === nameOf(button));
  });
}
