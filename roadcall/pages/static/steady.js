// A finger that is on its way to one button must not land on another.

const SETTLE_MS = 700;
// The second half of a double tap would land on whatever took the first button's place.
const DOUBLE_TAP_MS = 400;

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

const buttonOf = (/** @type {Event} */ event) => /** @type {Element} */ (event.target).closest("button");
const actionOf = (/** @type {Event} */ event) => Object.entries(buttonOf(event)?.dataset ?? {})[0];

/**
 * `act` is given a button's first `data-` attribute, and "close" for a tap beside a dialog.
 * @param {(name: string, value: string) => void} act @param {(notice: string) => void} tell
 */
export function onTaps(act, tell) {
  let lastTap = { at: -Infinity, x: 0, y: 0 };
  let pressed = "";
  addEventListener("pointerdown", (event) => (pressed = String(actionOf(event))));
  addEventListener("click", (event) => {
    const action = event.target instanceof HTMLDialogElement ? ["close"] : actionOf(event);
    if (!action) return;
    // A click from a keyboard or a screen reader has no count, and cannot slip.
    if (event.detail > 0) {
      const near = Math.hypot(event.clientX - lastTap.x, event.clientY - lastTap.y) < 40;
      const button = buttonOf(event);
      const changedUnderFinger =
        button && ((pressed && pressed !== String(action)) || wasAnothers(button, event.clientX, event.clientY));
      pressed = "";
      if (changedUnderFinger) return tell("That button has just changed. Tap again if you meant it.");
      if (near && event.timeStamp - lastTap.at < DOUBLE_TAP_MS) return;
      lastTap = { at: event.timeStamp, x: event.clientX, y: event.clientY };
    }
    layouts = [];
    act(action[0], action[1] ?? "");
  });
}

/** Whether another button, and not this one, was at this spot a moment ago. @param {HTMLElement} button @param {number} x @param {number} y */
function wasAnothers(button, x, y) {
  return recent().some((layout) => {
    const there = layout.buttons.filter((old) => holds(old.box, x, y));
    return there.length > 0 && !there.some((old) => old.name === nameOf(button));
  });
}
