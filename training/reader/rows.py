"""From the examples and from real talk to the lines that the reader is trained on, each in its situations."""

import random
import re
import zlib
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache

from grammars.games import PHRASES
from grammars.grammar import Grammar
from grammars.intents import split_key
from grammars.learned.examples import NOT_FOR_THE_GAME, PLAYERS, SHARED, Example, Situation, read_examples
from grammars.learned.reader import OTHER_THINGS, SAME_THING, Words
from grammars.meaning import COMPUTER, Expecting, Intent
from grammars.names import first_names
from grammars.words import split
from training.real_talk import Turn

OTHER_TALK = f"{NOT_FOR_THE_GAME} about={OTHER_THINGS}"
GAMES = ("spotting", "mille")
ANY_GAME = ""  # marks the shared examples. As a situation, it is setting up, or a plug-in game
TERMS = ["", "name", "player", "machine", "number", "kind", "kinds", "make", "colour", "card", "loose", "deed", "road"]
TERMS += ["game", "rule", "unrule", "letter", "border"]
EVERYWHERE = (Intent.GAME, Intent.RULE)  # a game's examples of these are heard whichever game is in play
FAIR_SIZE, MOST_REPEATS = 60, 3  # a label with fewer examples is shown more often
HELD_OUT = 30  # one example in so many is kept for calibrating, and for fitting the evidence
LONGEST_TALK = 16  # words; a longer turn is cut, as the recogniser cuts one at a breath
UNPUNCTUATED = 0.3  # of the lines, as Vosk writes them all
AFTER_A_REMARK = 0.06
BREAKS_OFF = 0.3  # of the short calls: the caller was in the middle of saying something else
AS_WRITTEN = 0.4  # the share of the examples that are not varied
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
    *(
        "um",
        "oh",
        "okay",
        "right",
        "so",
        "er",
        "erm",
        "hey",
        "well",
        "ah",
        "and",
        "mum",
        "dad",
        "now",
        "alright",
        "ooh",
    ),
    *("sorry", "hang on", "actually", "oh no", "listen", "go on then", "excuse me", "aw", "okay so", "I think"),
)
CLOSERS = ("now", "then", "okay", "guys", "love", "mum", "so", "I think", "you know", "everyone", "please", "kids")
AFTER = {"spotting": ("after-sighting", "after-sighting", "after-claim"), "mille": ("after-play",)}
MAY_ANSWER = re.compile(r"\b(yes|yeah|yep|no|nope|okay|right|alright|aye|not|sure|please|course)\b")


@dataclass(frozen=True, slots=True)
class Row:
    words: Words
    game: str
    example: Example
    real: bool = False
    at_a_table: bool = False  # its one situation is just as it was


def all_examples(commands: Sequence[tuple[str, str]] = ()) -> list[tuple[str, Example]]:
    """Every example, with its game. `commands` are real people's lines, each with its label."""
    examples = [(ANY_GAME, _in_every_game(example)) for example in read_examples(SHARED)]
    for game in GAMES:
        own = read_examples(PHRASES[game].examples)
        examples += [(ANY_GAME if split_key(each.label)[0] in EVERYWHERE else game, each) for each in own]
    asked = (frozenset({Expecting.YES_NO.value}),)
    answers = (Example(text, label, *((asked, True) if label in ("yes", "no") else ())) for label, text in commands)
    return [*examples, *((ANY_GAME, each) for each in answers)]


def is_held_out(example: Example) -> bool:
    return zlib.crc32(example.text.lower().encode()) % HELD_OUT == 0


def _in_every_game(example: Example) -> Example:
    """A shared way to answer a question about a detail also answers the questions that the games add to its intent."""
    if frozenset({Expecting.DETAIL}) not in example.situations:
        return example
    adds = (table.get("adds", {}).get(example.label, {}) for game in GAMES for table in PHRASES[game].tables)
    more = (frozenset({question}) for each in adds for question in each.get("answers", ()))
    return replace(example, situations=(*example.situations, *more))


def varied(examples: Sequence[tuple[str, Example]], draw: random.Random) -> list[Row]:
    sizes, rows = Counter(example.label for _, example in examples), []
    for own, example in examples:
        for _ in range(min(MOST_REPEATS, -(-FAIR_SIZE // sizes[example.label]))):
            game = own or draw.choice((*GAMES, *GAMES, ANY_GAME))
            text = example.text if draw.random() < AS_WRITTEN else _changed(example, draw)
            # A name is often not a player's yet when the players are asked for.
            strangers = example.label in (Intent.PLAYERS, Intent.CALLER) and draw.random() < 0.5
            rows.append(Row(_seen(text, game, draw, () if strangers else (*PLAYERS, COMPUTER)), game, example))
    return rows


def from_the_table(
    lines: Sequence[Sequence[tuple[str, Example]]], remarks: Sequence[str], draw: random.Random
) -> list[Row]:
    """Each of the simulated family's lines in two ways, now and then straight after a remark on something else."""

    def row(game: str, example: Example) -> Row:
        if example.label == "sighting" and len(example.text.split()) < 5 and draw.random() < BREAKS_OFF:
            broken_off = " ".join(draw.choice(remarks).rstrip(".?!").split()[: draw.randint(1, 6)]).rstrip(",")
            joint = draw.choice((", ", ", ", ". ", ", oh, ", ", ooh, ", " oh ", " ooh "))
            words, _ = _grammar(game, PLAYERS).as_seen(f"{broken_off}{joint}{example.text}")
            return Row(words, game, example, at_a_table=True)
        if draw.random() < AFTER_A_REMARK and "yes-no" not in example.situations[0]:
            words, _ = _grammar(game, PLAYERS).as_seen(f"{draw.choice(remarks)}. {example.text}")
            return Row(words, game, example, at_a_table=True)
        return Row(_seen(example.text, game, draw), game, example, at_a_table=True)

    return [row(*way) for ways in lines for way in draw.choices(ways, k=2)]


def other_talk(
    turns: Sequence[Turn], examples: Sequence[tuple[str, Example]], draw: random.Random
) -> Callable[[int], list[Row]]:
    """A function that gives so many fresh turns of talk. Turns that are also examples are left out."""
    meant = {" ".join(split(each.text)) for _, each in examples if not each.is_talk}
    cut = (" ".join(turn.text.lower().split()[:LONGEST_TALK]) for turn in turns)
    texts = sorted(
        text for words, text in {" ".join(split(text)): text for text in cut}.items() if words and words not in meant
    )
    draw.shuffle(texts)

    def row(text: str) -> Row:
        # Talk must name players too, or the reader would take a name for a sign that a line is for the game.
        words = ["sam" if word in first_names() and draw.random() < 0.5 else word for word in text.split()]
        if words[2:] and draw.random() < 0.4:  # a recogniser writes more commas than the transcribers did
            words[draw.randrange(len(words) - 1)] += ","
        text = " ".join(words)
        game = draw.choice((*GAMES, *GAMES, ANY_GAME))
        return Row(_seen(text, game, draw), game, Example(text, OTHER_TALK), real=True)

    return lambda count: [row(texts.pop()) for _ in range(min(count, len(texts)))]


class Situations:
    def __init__(self, examples: Sequence[tuple[str, Example]]) -> None:
        self._of_game = {
            game: sorted(
                {frozenset(), *(s for own, e in examples if own in (game, ANY_GAME) for s in e.situations)}, key=sorted
            )
            for game in (*GAMES, ANY_GAME)
        }
        self.facts = sorted(
            {*GAMES, SAME_THING, *(fact for every in self._of_game.values() for each in every for fact in each)}
        )

    def place(self, row: Row, draw: random.Random) -> tuple[Situation, str]:
        """The facts of a situation drawn at random, and what the line means there."""
        example, label, every = row.example, row.example.label, self._of_game[row.game]
        if row.at_a_table:  # the same words would mostly mean the same a little later, with the last move forgotten
            (facts,), forgotten = example.situations, example.is_talk and draw.random() < 0.25
            kept = (fact for fact in facts if not (forgotten and fact.startswith(("after-", SAME_THING))))
            return frozenset({*(facts if Expecting.YES_NO in facts else kept), row.game}), label
        if example.only and draw.random() < 0.3:
            elsewhere = [each for each in every if not any(own & each for own in example.situations)]
            choices, label = [*every[:1] * 3, *elsewhere], NOT_FOR_THE_GAME
        elif example.situations:
            choices = [*example.situations, *(each for each in every if any(own < each for own in example.situations))]
        elif row.real and MAY_ANSWER.search(example.text):
            choices = [each for each in every if not each & {*Expecting, "card", "border"}]
        else:
            choices = every[:1] if draw.random() < 0.35 else every
        facts = {*draw.choice(choices), row.game}
        # Facts that a heading does not mention may hold as well, and must make no difference.
        if label == example.label:
            if draw.random() < 0.25 and not any(fact.startswith(("after-", "paused")) for fact in facts):
                facts.add(draw.choice(AFTER.get(row.game, AFTER["spotting"])))
            facts |= {"someone-away"} if draw.random() < 0.1 else set()
        names_a_thing = any(term in ("kind", "card") for _, term in row.words)
        if names_a_thing and any(fact.startswith("after-") for fact in facts) and draw.random() < 0.2:
            facts.add(SAME_THING)
        return frozenset(facts), label


def _seen(text: str, game: str, draw: random.Random, players: tuple[str, ...] = PLAYERS) -> Words:
    text = re.sub(r"[,.!?;:]", " ", text) if draw.random() < UNPUNCTUATED else text
    return _grammar(game, players).as_seen(text)[0]


@cache
def _grammar(game: str, players: tuple[str, ...]) -> Grammar:
    return Grammar(game or None, players)


def _changed(example: Example, draw: random.Random) -> str:
    """The line with other things and names in it, and perhaps a hesitation, a false start or a lost word."""
    text = f" {example.text.lower().replace(',', ' ,').replace(chr(39) + 's', ' ' + chr(39) + 's')} "
    for group in () if "card=" in example.label else INTERCHANGEABLE:
        if said := next((term for term in group if f" {term} " in text), None):
            text = text.replace(f" {said} ", f" {draw.choice(group)} ")
    if example.label.startswith("points") and draw.random() < 0.5:
        text = re.sub(r"\b(two|three|four|five|ten)(?= points)", str(draw.randrange(2, draw.choice((20, 3000)))), text)
    words, luck = text.replace(" 's", "'s").split(), draw.random()
    if luck < 0.25:
        words.insert(0, draw.choice(OPENERS))
    elif luck < 0.35:
        words.append(draw.choice(CLOSERS))
    elif luck < 0.42:
        words = [*words[: draw.randint(1, 2)], *words]
    elif luck < 0.6 and len(words) > (3 if example.label == NOT_FOR_THE_GAME else 6):
        del words[draw.randrange(len(words))]
    return " ".join(words)
