"""The faces of the spotting cards."""

from pathlib import Path
from zlib import crc32

from engines.spotting.cards import Border, Card
from grammars.american import in_english
from grammars.sentences import counted
from grammars.spotting.phrases import KINDS
from grammars.spotting.sentences import kind_name
from roadcall.rules.face import CREAM, HEIGHT, INK, WHITE, WIDTH, Face, Lettering, path, picture, rect, star, title
from roadcall.rules.onlooker import PAINTS as COUNTERS

PICTURES = Path(__file__).with_name("pictures")
# The paints of the players' counters, and the other colours that vehicles come in.
PAINTS = COUNTERS | {"black": "#30333b", "brown": "#8a5a33", "pink": "#ff8fc0", "silver": "#ccd2db", "white": WHITE}
PALE_PAINTS = frozenset({"orange", "pink", "silver", "white", "yellow"})
# The border, the glint across it, and the lettering on it. A real card's border may not be known yet.
BORDERS = {
    Border.BLACK: ("#16181d", "#2c303a", WHITE),
    Border.SILVER: ("#b4bcc8", "#e9edf3", INK),
    Border.GOLD: ("#eab020", "#ffe27a", INK),
    None: ("#7fb8d9", "#7fb8d9", INK),
}
# A family's own kind has no picture, so it gets a signpost whose shape, colour and letters come from its name.
SIGNS = (
    "M125 78A60 60 0 0 1 125 198A60 60 0 0 1 125 78Z",
    "M74 86H176Q188 86 188 98V178Q188 190 176 190H74Q62 190 62 178V98Q62 86 74 86Z",
    "M125 72 197 138 125 204 53 138Z",
    "M92 82H158L191 138 158 194H92L59 138Z",
    "M56 94H164L204 138 164 182H56Z",
)
SIGN_PAINTS = ("#0b7f78", "#a8326e", "#5b4bc4", "#a5541a", "#38701c", "#1c5f9e")
USUALLY_COLOURED = frozenset({"car", "van", "lorry", "bus"})
RAINBOW = {26: "red", 41: "orange", 56: "yellow", 181: "green", 196: "blue", 211: "purple"}

GLINTS = "M0 62 62 0H104L0 104ZM0 122 122 0H134L0 134ZM250 226V268L218 300V258ZM250 286V298L228 320V308Z"
SCENERY = (
    rect(16, 16, 218, 300, CREAM, 14)
    + path("M16 30Q16 16 30 16H220Q234 16 234 30V220H16Z", "#c9ecff")
    + path("M104 52Q104 40 117 41 121 27 136 30 147 31 149 42 160 42 160 52Z", WHITE)
    + path("M16 160Q70 112 130 156 186 120 234 146V220H16Z", "#a9dd8b")
    + rect(16, 208, 218, 36, "#6b7385")
    + "".join(rect(x, 233, 26, 4, WHITE, 2) for x in range(24, 220, 44))
)


def spotting_face(card: Card, english: str | None = None) -> Face:
    border, glint, on_border = BORDERS[card.border]
    shapes = [rect(0, 0, WIDTH, HEIGHT, border), path(GLINTS, glint), SCENERY]
    lettering: list[Lettering] = []
    if card.kind in KINDS:
        shapes.append(picture(PICTURES / f"{card.kind}.svg", 23, 83, 1.02, PAINTS.get(card.colour or "")))
    else:
        sign, initials = _signpost(card)
        shapes.append(sign)
        lettering.append(initials)
    if card.digit:
        shapes.append(rect(160, 23, 67, 62, "#ffdd33", 10, 3.5))
        lettering.append(Lettering(card.digit, 193.5, 75, 60))
    name = in_english(english, " ".join(filter(None, (card.colour, kind_name(card.kind), card.digit))))
    if card.kind in USUALLY_COLOURED and not card.colour:
        shapes += [rect(x, 295, 13, 13, PAINTS[colour], 6.5) for x, colour in RAINBOW.items()]
        lettering += [
            *title(_capital(name), 270, 44),
            Lettering(in_english(english, "any colour"), WIDTH / 2, 307, 19, "#525b70"),
        ]
    else:
        lettering += title(_capital(name), 280, 64)
    if card.border:
        # Stars tell the borders apart for those who can't read, or can't tell silver from gold.
        shapes += [star(39 + 28 * place, 39, 14, border, 2.5) for place in range(card.points)]
        worth = f"{_capital(card.border)} · {counted(card.points, 'point')}"
        lettering.append(Lettering(worth, WIDTH / 2, 339, 18, on_border))
    return Face("".join(shapes), tuple(lettering))


def _signpost(card: Card) -> tuple[str, Lettering]:
    paint, shape = divmod(crc32(card.kind.encode()) % (len(SIGN_PAINTS) * len(SIGNS)), len(SIGNS))
    fill = PAINTS[card.colour] if card.colour else SIGN_PAINTS[paint]
    initials = _capital(card.kind[: 2 if card.kind[:2].isascii() and card.kind[:2].isalpha() else 1])
    lettering = Lettering(initials, WIDTH / 2, 157, 54, INK if card.colour in PALE_PAINTS else WHITE)
    return rect(118, 180, 14, 44, "#e6eaf0", 2, 3.5) + path(SIGNS[shape], fill, 3.5), lettering


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]
