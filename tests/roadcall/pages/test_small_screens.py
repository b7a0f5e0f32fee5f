"""On small phones, with long names and three cars, everything can be reached and read."""

import os
import re
from pathlib import Path

import pytest

NAMES = ("Bartholomew-Alexander", "Anastasia Konstantinopoulos", "Great Grandma Wilhelmina")
SIZES = [(360, 640), (390, 720), (640, 360), (844, 390)]
FAULTS = """(inView) => {
  const faults = [], name = (node) => (node.textContent || node.className).slice(0, 40);
  const main = document.querySelector("main"), root = document.querySelector("dialog[open]") ?? document.body;
  const reached = (node) => {
    const box = node.getBoundingClientRect();
    const corners = [[box.left + 9, box.top + 9], [box.right - 9, box.bottom - 9]];
    return corners.every(([x, y]) => node.contains(document.elementFromPoint(x, y)));
  };
  if (document.documentElement.scrollWidth > innerWidth || main.scrollWidth > main.clientWidth) faults.push("too wide");
  for (const node of inView ? root.querySelectorAll(inView) : []) {
    if (!reached(node)) faults.push(`out of view: ${name(node)}`);
  }
  for (const node of root.querySelectorAll("button")) {
    node.scrollIntoView({ block: "center" });
    if (!reached(node)) faults.push(`cannot be reached: ${name(node)}`);
    if (Math.min(node.offsetWidth, node.offsetHeight) < 40) faults.push(`too small: ${name(node)}`);
  }
  const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT), range = document.createRange();
  while (texts.nextNode()) {
    const text = texts.currentNode;
    const shortened = "#said, .tally .who, .glance, .claims .who, .heard";  // each is given in full elsewhere
    if (!text.data.trim() || text.parentElement.closest(`.unseen, .roomy, noscript, ${shortened}`)) continue;
    const holder = text.parentElement.closest("button, li, td, th, caption, section, header, p, h2");
    const around = holder.getBoundingClientRect();
    for (const word of text.data.matchAll(/[\\p{L}\\d']+/gu)) {
      range.setStart(text, word.index);
      range.setEnd(text, word.index + word[0].length);
      const lines = [...range.getClientRects()];
      if (new Set(lines.map((line) => line.top)).size > 1) faults.push(`broken: ${word[0]}`);
      const out = (at) => at.right > around.right + 1 || at.left < around.left - 1 || at.bottom > around.bottom + 5;
      if (lines.some(out)) faults.push(`clipped: ${word[0]}`);
    }
  }
  main.scrollTo(0, 0);
  return faults;
}"""


@pytest.fixture(params=SIZES, ids=lambda size: "{}x{}".format(*size))
def phone(request, open_page):
    return lambda seat: open_page(seat, viewport=dict(zip(("width", "height"), request.param, strict=True)))


def examine(page, shows, in_view=""):
    """Set ROADCALL_SCREENSHOTS to a folder to look at each page too."""
    page.get_by_text(shows).first.wait_for()
    if folder := os.environ.get("ROADCALL_SCREENSHOTS"):
        page.screenshot(path=Path(folder, "{width}x{height} {0}.png".format(shows, **page.viewport_size)))
    assert page.evaluate(FAULTS, in_view) == [], shows


def press(page, name):
    page.get_by_role("button", name=re.compile(f"^{name}")).first.press("Enter")


def test_mille_bornes(car, phone):
    first, second, _ = NAMES
    hands = ["speed limit", "puncture proof", "end of limit", "out of gas", "200", "spare tyre"], ["speed limit"], []
    car.race(**dict(zip(NAMES, hands, strict=True)), then=["roll", "25", "25", "right of way"], rules=["one-round"])
    page = phone(first)
    examine(page, "Your turn!", ".card, .hint button, .glance, #said")
    press(page, "Speed limit")
    examine(page, "Back to my cards")
    press(page, f"Play speed limit on {second}")
    page.get_by_role("heading", name="Speed limit on").wait_for()
    car.say("carry on", f"{second}: speed limit on {first}")
    examine(page, "Carry on", "#asking button")
    press(page, "Scores")
    examine(page, "Score sheet")
    press(page, "Seats")
    examine(page, "Who are you?")
    car.say("we're here", "yes")
    examine(page, "Play again", "#asking button")


def test_spotting(car, phone):
    car.deal(**{name: ["emergency vehicle", "petrol station", "white van 6"] for name in NAMES[:2]}, caller=NAMES[2])
    player, caller = phone(NAMES[0]), phone("calling")
    car.say(
        "play for twenty minutes",
        "petrol station",
        f"{NAMES[0]}: mine",
        "motorway",
        "oncoming white van 6",
        "ambulance",
    )
    examine(player, "Tap it to claim!", ".card, .tally, #said, .clock")
    car.wait(25)
    car.say(f"Roadcall, {NAMES[1]} has a white lorry 2", f"Roadcall, {NAMES[0]} has a white lorry 2")
    upright = caller.viewport_size["height"] >= 640
    examine(caller, "Not called yet", "#page button, .tally, .wanted, .clock, #said" if upright else "")
    car.say("pause")
    examine(caller, "Paused", ".clock")
    car.start("spotting", NAMES, cards="physical")
    examine(phone(NAMES[1]), "I have tanker")
