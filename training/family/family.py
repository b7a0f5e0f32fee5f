"""The people in the car, and the talk that is the same whatever they play."""

import random
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from grammars.learned.examples import NOT_FOR_THE_GAME
from grammars.meaning import Intent, Meaning
from roadcall.conversation.conversation import Conversation
from training.family.lines import Lines, Said

DRIVER, PARENT = "Dad", "Mum"
ANY_TIME = ("any.bored", "any.later", "any.manners", "any.about-it", "any.agree")
OTHER_THINGS = f"{NOT_FOR_THE_GAME} about=other"


@dataclass(frozen=True)
class Family:
    """It sees what Roadcall has made of each line before it says the next, as people would."""

    car: Conversation
    children: Sequence[str]
    lines: Lines
    draw: random.Random
    chatty: float  # the chance of each remark about the game
    real_turns: Iterator[str]  # of people who are talking of other things
    digressions: float  # the chance of a stretch of those, at each pause in the game
    is_known: bool  # Roadcall has learned their voices
    request: Callable[["Family"], Iterator[Said]] = lambda family: iter(())  # anything else that is for Roadcall

    def sometimes(self, chance: float) -> bool:
        return self.draw.random() < chance

    def anyone(self, *but: str | None) -> str:
        return self.draw.choice([name for name in (*self.children, PARENT, DRIVER) if name not in but])

    def child(self, *but: str | None) -> str:
        return self.draw.choice([name for name in self.children if name not in but])

    def grown_up(self) -> str:
        return self.draw.choice((PARENT, DRIVER))

    def says(
        self, moment: str, speaker: str, blanks: Mapping[str, str], meant: Meaning | None = None
    ) -> Iterator[Said]:
        name = blanks.get("name") or self.child(speaker)
        return self.lines.say(moment, speaker, {"name": name, "rival": self.child(name), **blanks}, meant)

    def remarks(self, blanks: Mapping[str, str], *choices: tuple[str, str]) -> Iterator[Said]:
        """A few of these moments, each with who would speak at it."""
        for moment, speaker in self.draw.sample(choices, len(choices)):
            if not self.sometimes(self.chatty):
                break
            yield from self.says(moment, speaker, blanks)
        if self.sometimes(self.digressions / 3):
            yield from self.digress(self.draw.randint(1, 3))

    def digress(self, turns: int) -> Iterator[Said]:
        pair = (first := self.anyone()), self.anyone(first)
        for turn in range(turns):
            yield Said(pair[turn % 2], next(self.real_turns), OTHER_THINGS, moment="real")

    def between_moves(self) -> Iterator[Said]:
        if self.sometimes(self.digressions):
            yield from self.digress(self.draw.randint(1, 14))
        if self.sometimes(self.chatty / 2):
            moment = self.draw.choice(ANY_TIME)
            yield from self.says(moment, self.child() if moment == "any.bored" else self.anyone(), {})
        if self.sometimes(0.08):
            yield from self.says("any.ask-score", self.anyone(), {}, Meaning(Intent.ASK, about="score"))
            yield from self.remarks({}, ("any.score-heard", self.child()), ("any.score-heard", self.anyone()))
        yield from self.request(self)

    def after_a_reply(self) -> Iterator[Said]:
        if self.sometimes(0.06):
            yield from self.says("any.missed-it", self.anyone(), {}, Meaning(Intent.REPEAT))
        elif self.sometimes(0.3):
            yield from self.request(self)
