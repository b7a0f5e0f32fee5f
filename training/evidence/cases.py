"""What `decide` is given on whole journeys, each time with whether the line was for the game."""

import random
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import cycle, islice
from pathlib import Path
from typing import NamedTuple
from unittest import mock

from grammars.decision import Decision, Outcome
from grammars.evidence import Evidence
from grammars.grammar import Grammar
from grammars.intents import AmidTalk, split_key
from grammars.learned.examples import Example
from grammars.meaning import Intent, Meaning
from grammars.proposal import Candidate
from training import real_talk
from training.family.family import OTHER_THINGS, PARENT, Family
from training.family.journeys import CALM, CHILDREN, DISTRACTED, LIVELY, QUIET, TYPED, Turn, journeys
from training.family.lines import Lines, Said
from training.reader import rows
from training.reader.table import FOR_THE_EVIDENCE

MOODS = (LIVELY, CALM, DISTRACTED, QUIET, LIVELY, TYPED, DISTRACTED)
PLAIN_REQUESTS = (
    *("undo", "pause", "quiet", "ask about=score", "ask about=hand") * 3,
    *("repeat", "help", "arrive", "ask about=hands", "ask about=status", "ask about=rules", "play-again", "game"),
    *("adjust adjust=louder", "adjust adjust=softer", "adjust adjust=slower", "carry-on"),
)
REQUESTS = 0.3  # the chance of one at each pause in the game
NAMED, NAMED_TALK = 0.12, 0.002  # the shares of the lines that begin with Roadcall's name
UNHEARD = 0.05  # of the lines for the game, which are then said again
RADIO, MISTAKEN_FOR_IT = 0.1, 0.005  # the shares of real turns, and of other lines, in a voice that is nobody's


class Case(NamedTuple):
    best: Candidate
    evidence: Evidence
    is_meant: bool
    moment: str
    text: str


def cases(folder: Path, turns: int, seed: int, files: Sequence[Path] = FOR_THE_EVIDENCE) -> list[Case]:
    """Only lines that the reader was not trained on are said."""
    draw, found = random.Random(seed), list[Case]()
    real = [text for turn in real_talk.turns(folder, "tune") if (text := real_talk.as_typed(turn))]
    real_turns = islice(cycle(real), draw.randrange(len(real)), None)
    held_out = [each for each in rows.all_examples() if rows.is_held_out(each[1])]
    for turn in islice(journeys(Lines(files, draw), real_turns, draw, MOODS, 200, _Requests(held_out)), turns):
        said, is_real = turn.said, turn.said.moment == "real"
        text = said.text if draw.random() < 0.7 else said.text.replace("?", "")  # as a recogniser may write it
        text = f"Roadcall, {text}" if draw.random() < (NAMED if said.meant else NAMED_TALK * is_real) else text
        if draw.random() < (RADIO if is_real else MISTAKEN_FOR_IT):
            turn = replace(turn, said=replace(said, speaker="Radio"))
        if said.meant and turn.at and draw.random() < UNHEARD:
            _say(turn, text, [], unheard=True)
            turn.car.wait(3)
            turn = replace(turn, at=turn.car.elapsed_s)
        if not _say(turn, text, found) and said.moment != "request":
            turn.settle()
    return found


def _say(turn: Turn, text: str, found: list[Case], unheard: bool = False) -> bool:
    """Say a line to a Roadcall that always decides rightly. False if the readers gave it nothing to act on."""
    said, acted = turn.said, False

    def decide(candidates: Sequence[Candidate], evidence: Evidence) -> Decision:
        nonlocal acted
        is_right = bool(candidates and said.meant and turn.agrees(candidates[0].meanings[0]))
        if candidates and (is_right or not (said.meant or _is_unfair(said, candidates[0], evidence))):
            found.append(Case(candidates[0], evidence, is_right, said.moment, text))
        # A request is only weighed, since it might end the game or change it beyond the family's play.
        acted = is_right and not unheard and (said.moment != "request" or said.label.startswith(Intent.ASK))
        return Decision(Outcome.ACT if acted else Outcome.IGNORE, "")

    with mock.patch("grammars.decision.decide", decide):
        turn.say(text)
    return acted


def _is_unfair(said: Said, best: Candidate, evidence: Evidence) -> bool:
    """A real "yeah" or "what" was said to a person. Straight after Roadcall has spoken, anybody would take it amiss."""
    replies = evidence.answers or best.declared.follows_on
    return said.moment == "real" and ((replies and not evidence.talk) or (evidence.named and not best.learned))


class _Requests:
    """Lines for all the other intents, in their plain words or in others, and other examples of talk."""

    def __init__(self, examples: Sequence[tuple[str, Example]]) -> None:
        self._examples = examples

    def __call__(self, family: Family) -> Iterator[Said]:
        grammar, draw = family.car.grammar, family.draw
        if family.sometimes(0.04):
            yield from self._question(family)
        elif family.sometimes(REQUESTS / 2):
            label = draw.choice(PLAIN_REQUESTS)
            plain = [line for line in grammar.book.phrasings.get(label, ()) if "{" not in line]
            yield self._request(family, Example(draw.choice(plain), label))
        elif family.sometimes(REQUESTS):
            yield self._request(family, draw.choice(self._fitting(family, lambda each: not _is_a_move(each, grammar))))

    def _question(self, family: Family) -> Iterator[Said]:
        """Roadcall is made to ask something, and the answer comes sooner or later."""
        yield Said(family.grown_up(), "Roadcall, end the game", Intent.ARRIVE, Meaning(Intent.ARRIVE))
        if family.sometimes(max(family.chatty, family.digressions) / 2):
            yield from family.digress(family.draw.randint(1, 3))
        if family.car.question:
            plain = [
                Example(text, label) for label in ("yes", "no") for text in family.car.grammar.book.phrasings[label]
            ]
            answers = (
                plain if family.sometimes(0.6) else self._fitting(family, lambda each: each.label in ("yes", "no"))
            )
            yield self._request(family, family.draw.choice(answers))
            yield Said(family.grown_up(), "Roadcall, no", Intent.NO, Meaning(Intent.NO))

    def _fitting(self, family: Family, wanted: Callable[[Example], bool]) -> list[Example]:
        situation, games = family.car.context.situation, (family.car.grammar.game, rows.ANY_GAME)
        here = (each for game, each in self._examples if game in games and wanted(each))
        return [each for each in here if not each.situations or any(own <= situation for own in each.situations)]

    def _request(self, family: Family, example: Example) -> Said:
        if example.is_talk:
            return Said(family.anyone(), example.text, OTHER_THINGS, moment="example")
        text = re.sub("|".join(CHILDREN), lambda found: family.children[len(found[0]) % 2], example.text)
        # People know to use its name for words that they say to each other all day.
        is_common = family.car.grammar.book.declared_for(*split_key(example.label)).amid_talk is AmidTalk.NEEDS_NAME
        text = (
            f"Roadcall, {text}"
            if is_common and family.sometimes(2 * family.chatty + family.digressions - 0.4)
            else text
        )
        speaker = PARENT if family.sometimes(0.7) else family.anyone()
        return Said(speaker, text, example.label, Meaning(split_key(example.label)[0]), "request")


def _is_a_move(example: Example, grammar: Grammar) -> bool:
    """The family makes its own, when they are due."""
    declared = grammar.book.declared_for(*split_key(example.label))
    return declared.amid_talk is AmidTalk.STANDS and not example.situations
