"""The simulated family's lines, spoken in the simulated cabin with a real talk's gaps and overlaps."""

import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from audio_fixtures.crowd import tight
from audio_fixtures.people import Recording
from audio_fixtures.voices import speak
from benchmarks.family.journeys import judge, position
from benchmarks.live.simulation import Simulation
from grammars.reading import Reading
from roadcall.conversation.conversation import Conversation
from roadcall.conversation.inbox import Utterance
from roadcall.conversation.reply import Reply
from training.family.journeys import QUICK, Turn
from training.family.lines import Said
from voice.samples import RATE

BESIDE_A_MOVE = 0.4  # the share of lines for the game that somebody talks straight after, or into the end of
PATIENCE_S = 2.0  # for a reply, after which the line is said again


class Seat(NamedTuple):
    voice: str
    manner: str
    db: float  # at the microphone


class Outcome(NamedTuple):
    """What Roadcall made of one stretch of sound."""

    began_s: float
    ended_s: float
    reply: Reply
    changed: bool
    scored: bool


class Watched(Conversation):
    outcomes: list[Outcome]

    def receive(self, utterance: Utterance) -> list[Reply]:
        assert self.referee
        before, replies = position(self.referee), super().receive(utterance)
        if utterance.ended_s and replies:
            after = position(self.referee)
            changes = after != before, after[0] != before[0]
            self.outcomes.append(Outcome(utterance.began_s, utterance.ended_s, replies[-1], *changes))
        return replies


@dataclass(frozen=True, slots=True)
class Spoken(Turn):
    """A line for the game, whose sound has just begun."""

    cabin: Simulation = None
    ends_s: float = 0.0

    def say(self, text: str = "") -> Reply:
        """Waits for what comes of it, and takes that from the conversation's outcomes."""
        outcomes = self.car.outcomes
        while self.cabin.now_s < self.ends_s + PATIENCE_S:
            self.cabin.wait(0.08)
            if any(self.agrees(each.reply.reading.meaning) for each in self._own()) and self.cabin.now_s > self.ends_s:
                self.cabin.wait(0.4)  # for the rest of a call that was answered early
                break
        own = self._own()
        outcomes[:] = [each for each in outcomes if each not in own]
        agreed = [each for each in own if self.agrees(each.reply.reading.meaning)]
        meant = agreed or [each for each in own if each.reply.reading.meanings]
        heard = " / ".join(f"{each.reply.reading.text} ({each.reply.reading.why})" for each in own)
        return meant[-1].reply if meant else Reply(Reading(heard), "", {}, False)

    def _own(self) -> list[Outcome]:
        return [
            each for each in self.car.outcomes if min(each.ended_s, self.ends_s) - max(each.began_s, self.at) > 0.15
        ]


@dataclass
class Aloud:
    """Talk about other things is read by real people, from `recorded`. The rest is in each seat's synthetic voice."""

    cabin: Simulation
    seats: dict[str, Seat]
    recorded: dict[str, Sequence[Recording]]
    draw: random.Random
    knows_voices: bool
    counts: Counter[str] = field(default_factory=Counter)
    log: list[str] = field(default_factory=list)
    _last: tuple[str, float] = ("", 0.0)  # who spoke, and until when

    def say(self, said: Said) -> None:
        self._wait_to_speak(said)
        if not said.meant:
            self._chat(said.speaker, said.text if said.moment != "real" else "")
            return
        cabin, seat, scores = self.cabin, self.seats[said.speaker], dict(self.cabin.conversation.scores)
        length_s = cabin.talk(tight(speak(said.text, seat.voice, seat.manner)), seat.db + self.draw.uniform(0, 5))
        self._last = said.speaker, cabin.now_s + length_s
        turn = Spoken(said, cabin.conversation, cabin.now_s, self.knows_voices, cabin, self._last[1])
        if self.draw.random() < BESIDE_A_MOVE:
            other = self.draw.choice([name for name in self.seats if name != said.speaker])
            cabin.after(max(0.2, length_s + self.draw.uniform(-0.3, 0.5)), lambda: self._chat(other))
        _, outcome, reply = judge(turn)
        self.counts[outcome] += 1
        self.counts["wrong scores"] += outcome == "wrong" and scores != dict(cabin.conversation.scores)
        if outcome in ("missed", "wrong"):
            self.log.append(f"{outcome}: {said.text!r}, heard as {reply.reading.text!r}: {reply.said!r}")
        if outcome == "missed":
            Turn(said, cabin.conversation, cabin.now_s, self.knows_voices).settle()

    def finish(self) -> None:
        """Whatever no line for the game accounts for came of talk, or of Roadcall's own echo."""
        self.cabin.wait(max(0, self._last[1] - self.cabin.now_s) + PATIENCE_S)
        for each in self.cabin.conversation.outcomes:
            if each.changed or (each.reply.said and each.reply.reading):
                self.counts.update(["answered", *["wrong scores"] * each.scored])
                self.log.append(f"answered: {each.reply.reading.text!r}: {each.reply.said!r}")

    def _chat(self, speaker: str, text: str = "") -> None:
        seat = self.seats[speaker]
        clip = speak(text, seat.voice, seat.manner) if text else self.draw.choice(self.recorded[speaker]).sound()
        clip = tight(clip)
        self.cabin.talk(clip, seat.db + self.draw.uniform(-3, 2))
        self._last = speaker, self.cabin.now_s + len(clip) / RATE
        self.counts["talk"] += 1

    def _wait_to_speak(self, said: Said) -> None:
        """Most gaps are under a second, and one in five is an overlap. People mostly let Roadcall finish."""
        cabin, draw, (speaker, ends_s) = self.cabin, self.draw, self._last
        is_quick = any(moment in said.moment for moment in QUICK)
        gaps = (draw.uniform(-0.5, 0), draw.uniform(0.05, 0.4), draw.uniform(0.4, 1.1), draw.uniform(2, 12))
        gap_s = draw.choices(gaps, (20, 40, 28, 0 if is_quick else 12))[0]
        cabin.wait(max(0, ends_s + (max(gap_s, 0.7) if speaker == said.speaker else gap_s) - cabin.now_s))
        is_polite = draw.random() < (0.5 if is_quick or not said.meant else 0.9)
        if cabin.busy and (is_polite or (said.meant and cabin.conversation.question)):
            cabin.wait_for_quiet(draw.uniform(0.2, 0.8))
