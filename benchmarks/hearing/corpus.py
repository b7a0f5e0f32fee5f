"""What is said, and by whom. No voice that is reported on was trained or tuned on."""

import json
import random
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import cycle
from pathlib import Path

PLAYERS = ("Alice", "Ben", "Priya", "Mum", "Dad")
VOICES = {
    "tune": ("bf_alice", "bm_george", "af_sarah", "am_adam", "af_nova", "am_liam", "john"),
    "report": (
        "bf_emma",
        "bm_daniel",
        "af_heart",
        "am_michael",
        "af_bella",
        "am_fenrir",
        "af_kore",
        "am_puck",
        "am_eric",
    ),
}
AWKWARD_FAMILIES = (("Niamh", "Siobhan", "Oluwaseun"), ("Ben", "Jen", "Priya"), ("Ruby", "Miles", "Tadhg"))
PRONOUNCED = {"Niamh": "Neeve", "Siobhan": "Shivawn", "Oluwaseun": "Oloo-wa-shayoon", "Tadhg": "Tige"}
CALLS = {"tune": 168, "report": 150}
MANNERS = ("adult", "child", "adult", "child", "shout")

UNITS = "oh one two three four five six seven eight nine".split()  # noqa: SIM905
TEENS = "ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen".split()  # noqa: SIM905
TENS = "twenty thirty forty fifty sixty seventy".split()  # noqa: SIM905
COLOURS = ("black", "blue", "green", "grey", "orange", "red", "silver", "white", "yellow", "brown")
KINDS = {
    **{kind: kind for kind in ("caravan", "campervan", "motorbike", "lorry", "tanker", "roadworks", "bus")},
    **dict.fromkeys(("police car", "ambulance", "fire engine"), "emergency"),
    **{"roof rack": "roof-rack", "petrol station": "petrol-station", "coach": "bus", "motorhome": "campervan"},
}
MILES = {"twenty five": "25", "fifty": "50", "seventy five": "75", "a hundred": "100", "two hundred": "200"}
HAZARDS = {
    **{"puncture": "flat-tire", "flat tyre": "flat-tire", "accident": "accident", "red light": "stop"},
    **{"out of petrol": "out-of-gas", "out of gas": "out-of-gas", "speed limit": "speed-limit", "stop": "stop"},
}
REMEDIES = {
    **{"green light": "roll", "roll": "roll", "petrol": "gasoline", "gasoline": "gasoline", "repairs": "repairs"},
    **{"spare tyre": "spare-tire", "end of limit": "end-of-limit"},
}
SAFETIES = {name.replace("-", " "): name for name in ("extra-tank", "puncture-proof", "driving-ace", "right-of-way")}
NOTHING = {"intent": "none"}
# Each is a sound or two from a call, and none is in the training script.
NEAR_MISSES = {
    "spotting": (
        *("red calf", "blue jar of jam", "white vat", "black guard", "a care plan", "camp a while", "motor pipe"),
        *("glory", "spanker", "road words", "I've got a quarry", "roof rat"),
        *("white fang", "canker", "hammer van", "motor hike", "a trolley", "road worms", "please star", "fire ending"),
        *("petal station", "I've got a hanky", "silver scar", "Marianne"),
    ),
    "mille": (
        *("punch it", "green bite", "clean night", "red lime", "spare fire", "extra tang", "driving age"),
        *("right a wrong", "play shifty", "speed lemon", "flat iron", "out of class"),
        *("juncture", "green lime", "bread knife", "spare choir", "extra plank", "diving race", "night away"),
        *("play nifty", "speed limp", "flat tile", "out of petals", "repeats"),
    ),
}
# Whole sentences in one voice, whose end or beginning would be a call by itself.
MENTIONS = (
    *("We stayed in a caravan", "My uncle used to drive a tanker", "When I'm older I want a motorbike"),
    *("Last summer, in Wales, we hired a campervan", "Grandad was late because of the roadworks"),
    *("Your cousin has just bought a red car", "I left my coat on the bus", "She's always wanted a campervan"),
    *("Caravan holidays are cheaper in June", "Motorbike helmets make my ears hot", "He dreamt about a fire engine"),
    *("Do you remember that yellow lorry", "They took her to hospital in an ambulance", "We sold the roof rack"),
    *("Lorry drivers have to stop for a rest", "I used to work at a petrol station", "Tom's toy is a police car"),
    *("Our old neighbour, the tall one, lived in a caravan", "Ambulance crews work all night"),
    *("The school trip went by coach", "Well, if you ask me, nobody needs a motorbike", "Tanker is a funny word"),
    *("The parcel came in a white van", "On Tuesday, after swimming, we missed the bus"),
)


@dataclass(frozen=True)
class Line:
    say: str
    means: dict
    game: str
    voice: str = ""
    manner: str = "adult"
    players: tuple[str, ...] = PLAYERS


def calls(split: str) -> list[Line]:
    """Short calls and plays: three fifths from the spotting game, and two fifths from Mille Bornes."""
    draw = random.Random(split)
    kinds = [_plates(), _plates(), _spotting_others(), _mille(), _mille()]
    pools = [[line for line in kind if split_of(line.say) == split] for kind in kinds]
    for pool in pools:
        draw.shuffle(pool)
    pools[4] = pools[3][::-1]
    lines = [pools[index % 5][index // 5 % len(pools[index % 5])] for index in range(CALLS[split])]
    draw.shuffle(lines)
    return _voiced(lines, split)


def free(split: str) -> list[Line]:
    """Every third of the calls, claims and plays in free wording."""
    path = Path(__file__).parents[1] / "phrases" / ("tune" if split == "tune" else "test") / "phrases.jsonl"
    rows = [json.loads(row) for row in path.read_text("utf-8").splitlines()[::3]]
    return _voiced([Line(row["say"], row["means"], row["game"]) for row in rows], split)


def near_misses(split: str) -> list[Line]:
    return _voiced([Line(say, NOTHING, game) for game, lines in NEAR_MISSES.items() for say in lines], split)


def mentions(split: str) -> list[Line]:
    return _voiced([Line(f"{say}.", NOTHING, "spotting") for say in MENTIONS], split)


def awkward_names(split: str) -> list[Line]:
    """Each name as a claimant and as a target. The speaker is given a spelling that it pronounces properly."""
    lines = []
    for players in AWKWARD_FAMILIES:
        for player in players:
            said = PRONOUNCED.get(player, player)
            claim, attack = {"intent": "claim", "player": player}, {"intent": "play", "target": player}
            lines += [
                Line(f"{said} has a lorry", claim | {"kind": "lorry"}, "spotting", players=players),
                Line(f"{said}'s got it", claim, "spotting", players=players),
                Line(f"puncture on {said}", attack | {"card": "flat-tire"}, "mille", players=players),
                Line(f"speed limit on {said}", attack | {"card": "speed-limit"}, "mille", players=players),
            ]
    return _voiced(lines, split)


def split_of(say: str) -> str:
    return "tune" if zlib.crc32(say.encode()) % 5 < 2 else "report"


def _voiced(lines: list[Line], split: str) -> list[Line]:
    return [
        replace(line, voice=voice, manner=manner)
        for line, voice, manner in zip(lines, cycle(VOICES[split]), cycle(MANNERS))
    ]


def _number(value: int) -> str:
    if value < 20:
        return (UNITS + TEENS)[value]
    return f"{TENS[value // 10 - 2]} {UNITS[value % 10]}" if value % 10 else TENS[value // 10 - 2]


def _plates() -> Iterator[Line]:
    for colour in COLOURS:
        for kind in ("car", "car", "van", "lorry"):
            means = {"intent": "sighting", "kind": kind, "colour": colour}
            for value in range(1, 10):
                for say in (f"{colour} {kind}, plate {UNITS[value]}", f"{colour} {kind} {UNITS[value]}"):
                    yield Line(say, {**means, "digits": str(value)}, "spotting")
            for value in (*range(10, 27), *range(50, 76, 2)):
                said = (_number(value), f"plate {_number(value)}", f"{UNITS[value // 10]} {UNITS[value % 10]}")
                yield Line(f"{colour} {kind}, {said[value % 3]}", {**means, "digits": str(value)}, "spotting")


def _spotting_others() -> Iterator[Line]:
    for index, (name, kind) in enumerate(KINDS.items()):
        a_name = name if kind == "roadworks" else f"an {name}" if name[0] == "a" else f"a {name}"
        player = PLAYERS[index % len(PLAYERS)]
        for say in (name, f"there's {a_name}", f"look, {a_name}"):
            yield Line(say, {"intent": "sighting", "kind": kind}, "spotting")
        yield Line(f"oncoming {name}", {"intent": "sighting", "kind": kind, "side": "oncoming"}, "spotting")
        for say in (f"I've got {a_name}", f"I have the {name}"):
            yield Line(say, {"intent": "claim", "kind": kind}, "spotting")
        yield Line(f"{player} has {a_name}", {"intent": "claim", "kind": kind, "player": player}, "spotting")
    for say in ("mine", "that's mine", "I've got it", "snap"):
        yield Line(say, {"intent": "claim"}, "spotting")
    yield Line("undo", {"intent": "undo"}, "spotting")
    yield Line("what's the score", {"intent": "ask", "about": "score"}, "spotting")


def _mille() -> Iterator[Line]:
    for name, card in MILES.items():
        for say in (f"play {name}", f"{name} miles", f"I'll play {name}", f"play {name} miles"):
            yield Line(say, {"intent": "play", "card": card}, "mille")
    for name, card in HAZARDS.items():
        for player in PLAYERS:
            yield Line(f"{name} on {player}", {"intent": "play", "card": card, "target": player}, "mille")
    for name, card in (REMEDIES | SAFETIES).items():
        for say in (f"play {name}", f"I play {name}"):
            yield Line(say, {"intent": "play", "card": card}, "mille")
    for name, card in (MILES | HAZARDS | REMEDIES).items():
        yield Line(f"discard {name}", {"intent": "discard", "card": card}, "mille")
    for name, card in SAFETIES.items():
        yield Line(f"coup fourré, {name}", {"intent": "coup", "card": card}, "mille")
    yield Line("coup fourré", {"intent": "coup"}, "mille")
    yield Line("green light", {"intent": "play", "card": "roll"}, "mille")
    yield Line("whose turn is it", {"intent": "ask", "about": "status"}, "mille")
