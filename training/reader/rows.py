"""From a game's examples to the rows that its head is trained on."""

import hashlib
import random
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from grammars import Grammar, Intent
from grammars.games import PHRASES
from grammars.intents import split_key
from grammars.learned import features
from grammars.learned.examples import NOT_FOR_THE_GAME, PLAYERS, SHARED, Example, Situation, read_examples
from grammars.meaning import COMPUTER
from roadcall import sentence_model

VARIANTS = 3  # of each example, besides the line as written
# A game's examples of these are heard whichever game is in play.
EVERYWHERE = (Intent.GAME, Intent.RULE)
# Terms that can stand for one another without changing what a line means.
INTERCHANGEABLE = (
    ("caravan", "tanker", "motorbike", "campervan", "lorry", "truck", "bus", "coach", "ambulance", "police car", "van"),
    ("red", "blue", "green", "white", "black", "grey", "silver", "yellow"),
    ("twenty five", "fifty", "seventy five", "hundred"),
    ("puncture", "flat tyre", "flat tire", "speed limit", "red light", "accident"),
    ("driving ace", "puncture proof", "extra tank", "right of way"),
    ("sam", "mum", "dad"),
    ("motorway", "highway", "freeway"),
    ("grandma", "noah", "maisie", "grandad", "oscar", "freya", "zara", "tadhg", "priyanka", "mateo", "kayleigh"),
    ("he", "she"),
    ("ref", "referee", "game"),
    ("petrol", "gas", "fuel"),
)
OPENERS = (
    *("um", "oh", "okay", "right", "so", "er", "hey", "well", "ah", "and", "mum", "dad", "now", "alright", "ooh"),
    *("sorry", "hang on", "actually", "oh no", "listen", "go on then", "excuse me", "aw", "okay so", "I think"),
)
CLOSERS = ("now", "then", "okay", "guys", "love", "mum", "so", "I think", "you know", "everyone", "please", "kids")


@dataclass(frozen=True, slots=True)
class Row:
    sentence: str
    cues: frozenset[str]
    example: Example
    source: int  # the example's number, which its variants share


def examples_folder(game: str | None) -> Path:
    return (game and PHRASES[game].examples) or SHARED


def games_with_examples() -> list[str | None]:
    """None stands for setting up, and for any game that brings no examples."""
    return [None, *(game for game, phrases in PHRASES.items() if phrases.examples)]


def examples_for(game: str | None) -> list[Example]:
    examples = list(read_examples(SHARED))
    for other in games_with_examples()[1:]:
        own = read_examples(examples_folder(other))
        examples += [each for each in own if other == game or split_key(each.label)[0] in EVERYWHERE]
    return examples


def situations_in(examples: list[Example]) -> list[Situation]:
    return sorted({frozenset(), *(situation for each in examples for situation in each.situations)}, key=sorted)


def rows_for(game: str | None, examples: list[Example], variants: int = VARIANTS) -> Iterator[Row]:
    # A name is often not a player's yet when the players are asked for.
    grammar, strangers = Grammar(game, PLAYERS), Grammar(game, ())
    with_computer = Grammar(game, (*PLAYERS, COMPUTER))
    for source, example in enumerate(examples):
        chance = random.Random(example.text)  # so that adding a line changes no other line's variants
        texts = [example.text, *(_varied(example, chance) for _ in range(variants))]
        for at, text in enumerate(dict.fromkeys(texts)):
            other = strangers if example.label == Intent.PLAYERS else with_computer
            utterance, pieces = (other if at % 2 else grammar).tagged(text)
            yield Row(features.sentence(utterance), frozenset(features.cues(utterance, pieces)), example, source)


def fingerprint(game: str | None) -> str:
    """Changes with the examples, with how the phrase files tag them, with the encoder, and with the training code."""
    digest = hashlib.sha256(sentence_model.checksum().encode())
    for row in rows_for(game, examples_for(game), variants=0):
        example = row.example
        where = [sorted(situation) for situation in example.situations]
        digest.update(repr((row.sentence, sorted(row.cues), example.label, where, example.only)).encode())
    for name in ("rows.py", "fitting.py"):
        digest.update(Path(__file__).with_name(name).read_text("utf-8").encode())
    return digest.hexdigest()


def _varied(example: Example, chance: random.Random) -> str:
    """The line with other things and names in it, and perhaps a hesitation, a false start or a lost word."""
    text = f" {example.text.lower().replace(',', ' ,').replace(chr(39) + 's', ' ' + chr(39) + 's')} "
    settled = "card=" in example.label
    for group in () if settled else INTERCHANGEABLE:
        if said := next((term for term in group if f" {term} " in text), None):
            text = text.replace(f" {said} ", f" {chance.choice(group)} ")
    words = text.replace(" 's", "'s").split()
    luck = chance.random()
    if luck < 0.3:
        words.insert(0, chance.choice(OPENERS))
    elif luck < 0.42:
        words.append(chance.choice(CLOSERS))
    elif luck < 0.5:
        words = [*words[: chance.randint(1, 2)], *words]
    elif luck < 0.7 and len(words) > (3 if example.label == NOT_FOR_THE_GAME else 5):
        del words[chance.randrange(len(words))]
    return " ".join(words)
