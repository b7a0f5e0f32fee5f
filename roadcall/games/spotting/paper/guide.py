"""The page of what to say."""

from engines.spotting.cards import Border, Card
from grammars.sentences import listed
from grammars.spotting.sentences import kind_name
from roadcall.games.spotting.decks.deck import Deck
from roadcall.games.spotting.faces import spotting_face
from roadcall.games.spotting.paper.sheet import Sheet

MARGIN = 16.0
BLUE, GREY, PALE = "#1c5fc4", "#525b70", "#eef6ff"
MOST_OWN_KINDS = 8
EXAMPLES = (
    Card("car", "blue", "6", Border.BLACK),
    Card("roadworks", border=Border.SILVER),
    Card("caravan", border=Border.GOLD),
)
RULES = (
    "Shuffle, and deal four cards each.",
    "The caller calls out what you pass.",
    "Got a match? Claim it, bank it, take a new card.",
    "A number can be any one digit of the plate.",
    "Each star is a point. The most points wins.",
)
COMMAND = "roadcall play spotting --players Alice,Ben --cards physical"
# Under each heading: the words, and what they do. The tests read every one through the grammar.
PHRASES = {
    "Your cards": (
        ("Ben has a gold caravan", "Name each card as it is dealt"),
        ("My new card is a lorry", "After you win one"),
        ("Swap my tanker", "Once it has sat through 20 calls"),
        ("The pack is empty", "Play on with what you hold"),
    ),
    "Calling": (
        ("Red car, plate 67", "The colour, the kind and the digits"),
        ("Caravan, on the other side", "Counts on a single carriageway"),
        ("We're on the motorway", "Or a single or dual carriageway"),
        ("Three cones", "Roadworks need three or more"),
    ),
    "Claiming": (
        ("I've got a caravan", "Within 20 seconds of the call"),
        ("Ben's got it", "When two might have it"),
        ("Mine", "Claims the newest call"),
        ("What has Ben got?", "Reads out a hand"),
    ),
    "The caller's last word": (
        ("Allowed", "For something the caller missed"),
        ("Disallowed", "Turns a claim down"),
        ("Take back Ben's caravan", "Returns a banked card"),
        ("Undo", "Mends the last mistake"),
    ),
    "Any time": (("What's the score?", "Everyone's points"), ("Say that again", "Repeats the last reply")),
    "Stopping": (("Pause", "Until you say: carry on"), ("We're here", "Ends the game, with the final scores")),
}


def own_kinds(deck: Deck) -> list[str]:
    """The family's own kinds, each with its other names."""
    lines = [listed((kind_name(thing.kind), *thing.names[:3]), "or") for thing in deck.things]
    extra = len(lines) - MOST_OWN_KINDS
    return [*lines[: MOST_OWN_KINDS - 1], f"and {extra + 1} more"] if extra > 0 else lines


def add_guide(sheet: Sheet, deck: Deck) -> None:
    sheet.add_page()
    width = sheet.w - 2 * MARGIN
    sheet.letter("Roadcall: what to say", MARGIN, 25, 11, width, BLUE)
    for row, rule in enumerate(RULES):
        sheet.letter(f"{row + 1}", MARGIN, 37 + row * 6.6, 4.2, 5, BLUE)
        sheet.letter(rule, MARGIN + 5, 37 + row * 6.6, 4, width - 86)
    for place, card in enumerate(EXAMPLES):
        sheet.draw(spotting_face(card), sheet.w - MARGIN - 78 + place * 26.5, 31, 25)
    command = COMMAND + (" --deck FILE" if deck.things else "")
    sheet.letter(f"Start with:  {command}", MARGIN, 73, 3.5, width, GREY)

    column, top = (width - 6) / 2, 79.0
    groups = list(PHRASES.items())
    for pair in zip(groups[::2], groups[1::2], strict=True):
        heights = [_panel(sheet, *group, MARGIN + side * (column + 6), top, column) for side, group in enumerate(pair)]
        top += max(heights) + 5
    if kinds := own_kinds(deck):
        sheet.letter("Your own cards are called", MARGIN, top + 4, 4.4, width, BLUE)
        for place, kind in enumerate(kinds):
            row, side = divmod(place, 2)
            sheet.letter(kind, MARGIN + side * (column + 6), top + 9.5 + row * 4.6, 3.5, column)


def _panel(sheet: Sheet, heading: str, phrases: tuple[tuple[str, str], ...], x: float, y: float, width: float) -> float:
    height = 12.5 + 11 * len(phrases)
    sheet.set_fill_color(PALE)
    sheet.rect(x, y, width, height, "F", round_corners=True, corner_radius=4)
    sheet.letter(heading, x + 5, y + 8, 5, width - 10, BLUE)
    for row, (words, effect) in enumerate(phrases):
        sheet.letter(f"“{words}”", x + 5, y + 15.5 + row * 11, 4.3, width - 10)
        sheet.letter(effect, x + 5, y + 19.8 + row * 11, 3.2, width - 10, GREY)
    return height
