"""The sentences that synthetic voices say, and who says each."""

import random
import re
import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from audio_fixtures.voices import ESPEAK
from grammars.names import first_names
from grammars.numbers import UNITS, say_number

HERE = Path(__file__).parent
# The benchmark reports on other Kokoro voices. Those that begin with neither a nor b speak English with an accent.
KOKORO = (
    *("af_alloy", "af_aoede", "af_jessica", "af_nova", "af_river", "af_sarah", "af_sky", "am_adam", "am_echo"),
    *("am_liam", "am_onyx", "am_santa", "bf_alice", "bf_alice", "bf_alice", "bm_george", "bm_george", "bm_george"),
    *("ef_dora", "ff_siwis", "hf_alpha", "hf_beta", "hm_omega", "hm_psi", "if_sara", "im_nicola", "pm_alex"),
)
# How many clips each group of voices makes. A Kokoro clip costs as much as 15 from Piper or 100 from Flite.
CAST = (
    (("awb", "rms", "slt", "kal16"), 3600),
    (("john", "ljspeech"), 1900),
    (("cori",), 30),
    (KOKORO, 180),
    (ESPEAK, 900),
)
MANNERS = ("adult", "adult", "child", "child", "shout")
KINDS = {"calls": 26, "plays": 20, "numbers": 8, "controls": 10, "near": 14, "natural": 15, "talk": 30}  # shares
TALK_WORDS = (2, 9)  # the fewest and the most, of a real turn that a synthetic voice says
LIKE_THE_GAME = re.compile(r"\b(red|white|blue|green|black|right|play|lay|plate|\w+teen|\w+ty|one|two|four|eight)\b")
FAMILY = ("Mum", "Dad", "Mummy", "Daddy", "Mom", "Grandma", "Grandad", "Nana")
NATURAL_NAME = re.compile(r"\b(Alice|Ben|Priya|Isla|Theo)\b")
SLOT = re.compile(r"\{(\w+)\}")


@dataclass(frozen=True)
class Line:
    text: str  # as it is written
    said: str
    names: tuple[str, ...]  # the names that it says
    voice: str
    manner: str

    @property
    def speaker(self) -> str:
        """Somebody who shouts is still the same person."""
        return f"{self.voice} {self.manner == 'child'}"


def script(seed: int, talk: list[str]) -> list[Line]:
    """`talk` is real turns. Half of those that are said hold a word that the games lean on, used in another way."""
    draw, lines = random.Random(seed), []
    natural = (HERE / "natural.txt").read_text("utf-8").splitlines()
    draw.shuffle(natural)
    sayable = [
        turn for turn in talk if re.fullmatch(r"[A-Z][a-z' ,]+[.?!]", turn) and len(turn.split()) in range(*TALK_WORDS)
    ]
    near = [turn for turn in sayable if LIKE_THE_GAME.search(turn)]
    for voices, count in CAST:
        for kind in draw.choices(list(KINDS), list(KINDS.values()), k=count):
            if kind == "natural":
                template = NATURAL_NAME.sub("{name}", natural[len(lines) % len(natural)])
            elif kind == "talk":
                template = draw.choice(draw.choice((sayable, near))).rstrip(".!")
            else:
                template = draw.choice(_templates()["lines"][kind])
            lines.append(Line(*_fill(template, draw), draw.choice(voices), draw.choice(MANNERS)))
    return lines


def any_name(draw: random.Random) -> str:
    """A random name, as "written", or as "written=said" if it is pronounced otherwise."""
    pools = FAMILY, _templates()["slots"]["hard_name"], _first_names()
    return draw.choice(draw.choices(pools, (2, 2, 6))[0])


def _fill(template: str, draw: random.Random) -> tuple[str, str, tuple[str, ...]]:
    written, said, names = template, template, []
    while slot := SLOT.search(written):
        spelling, _, sound = _value(slot[1], draw).partition("=")
        written, said = written.replace(slot[0], spelling, 1), said.replace(slot[0], sound or spelling, 1)
        names += [spelling] if slot[1] == "name" else []
    written, said = (re.sub(r"\ba(?= [aeio]| RV)", "an", text).replace("a roadw", "roadw") for text in (written, said))
    return written[0].upper() + written[1:], said + ("" if said.endswith("?") else draw.choice("..!")), tuple(names)


def _value(slot: str, draw: random.Random) -> str:
    match slot:
        case "digit":
            return draw.choice(UNITS)
        case "digits":
            return " ".join(draw.choices([*UNITS, "oh"], k=draw.choice((2, 2, 2, 3, 3, 4))))
        case "number":
            return say_number(
                str(draw.choice([*range(10, 100), *range(10, 26), *[*range(13, 20)] * 4, *range(20, 100, 10)]))
            )
        case "letters":
            return " ".join(draw.choices("BCDEFGHJKLMNPRSTVWXY", k=draw.choice((2, 3))))
        case "name":
            return any_name(draw)
        case "word":
            return draw.choice(_everyday_words())
    return draw.choice(_templates()["slots"][slot])


@cache
def _templates() -> dict[str, dict[str, list[str]]]:
    return tomllib.loads((HERE / "lines.toml").read_text("utf-8"))


@cache
def _first_names() -> list[str]:
    return sorted(name.capitalize() for name in first_names() if name.isalpha())


@cache
def _everyday_words() -> list[str]:
    return sorted(set(re.findall(r"(?<= )[a-z]{4,}\b(?!')", (HERE / "natural.txt").read_text("utf-8"))))
