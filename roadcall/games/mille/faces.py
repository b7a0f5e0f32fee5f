"""The faces of the Mille Bornes cards."""

from pathlib import Path

from engines.mille.cards import CURES, HAZARDS, MILES, SAFETIES, Card
from grammars.american import in_english
from grammars.mille.sentences import name
from grammars.sentences import joined
from roadcall.rules.face import CREAM, HEIGHT, INK, WHITE, WIDTH, Face, Lettering, path, picture, rect, star, title

PICTURES = Path(__file__).with_name("pictures")
MILESTONE_CAPS = {25: "#a9dd8b", 50: "#5fd0e0", 75: "#ffd23f", 100: "#ff9a3d", 200: "#ff7eb0"}
# Each family has a corner mark too, so that colour is never the only sign.
WARNING = path("M42 23 61 56H23Z", "#cf2730") + rect(40, 34, 4, 12, WHITE, 2) + rect(40, 48, 4, 4, WHITE, 2)
TICK = rect(24, 24, 32, 32, "#17803f", 16) + path("M30 41 34 37 38 41 47 31 51 35 38 49Z", WHITE)
# The cards of each family, with its name, border, backdrop and mark.
FAMILIES = (
    (MILES, "Distance", "#1c5fc4", "#d9edff", ""),
    (HAZARDS, "Hazard", "#cf2730", "#ffdcd6", WARNING),
    (CURES, "Remedy", "#17803f", "#d8f5d5", TICK),
    (SAFETIES, "Safety", "#6a35b8", "#e9dcff", star(36, 35, 13, "#6a35b8")),
)


def mille_face(card: Card, english: str | None = None) -> Face:
    family, border, backdrop, mark = next(look for cards, *look in FAMILIES if card in cards)
    shapes = [
        rect(0, 0, WIDTH, HEIGHT, border),
        rect(14, 14, 222, 302, CREAM, 14),
        path("M14 28Q14 14 28 14H222Q236 14 236 28V244H14Z", backdrop),
        _milestone(MILES[card]) if card in MILES else picture(PICTURES / f"{card}.svg", 30, 42, 0.95),
        mark,
    ]
    words = f"{card} miles" if card in MILES else in_english(english, joined(name(card)))
    lettering = [*title(words, 280, 64), Lettering(family, WIDTH / 2, 339, 18, WHITE)]
    if card in MILES:
        lettering.append(Lettering(card.value, WIDTH / 2, 176, 100 if MILES[card] < 100 else 84))
    elif card is Card.SPEED_LIMIT:
        lettering.append(Lettering("50", WIDTH / 2, 148, 68))
    return Face("".join(shapes), tuple(lettering))


def _milestone(miles: int) -> str:
    """A roadside stone, with an arrow for every 25 miles, for those who can count but not read."""
    arrows = miles // 25
    left = WIDTH / 2 - arrows * 9
    return (
        path("M14 244V222Q125 196 236 222V244Z", "#8fcf72")
        + path("M38 230V100Q38 28 125 28T212 100V230Z", WHITE, 3.5)
        + path("M38 92Q42 28 125 28T212 92Z", MILESTONE_CAPS[miles], 3.5)
        + "".join(path(f"M{left + 18 * place:g} 194h9l9 12-9 12h-9l9-12Z", INK) for place in range(arrows))
    )
