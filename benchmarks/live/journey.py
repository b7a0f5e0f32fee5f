"""An hour in the simulated cabin, with a game in play: counts everything that goes wrong."""

import argparse
import random
import time
from collections import Counter
from itertools import cycle
from pathlib import Path

from rich.progress import track

from audio_fixtures.voices import speak
from benchmarks.hearing import corpus, trials
from benchmarks.live.endurance import PROGRESS, SIGHTINGS, driving
from benchmarks.live.simulation import NOISE_S, Acoustics, Simulation
from benchmarks.markdown import interval
from benchmarks.phrases.labelled import agree
from grammars.meaning import Expecting
from roadcall.conversation.reply import Reply
from training import real_talk
from voice.samples import RATE

CALLS_A_MINUTE, TURNS_A_MINUTE = 2, 6
CLAIMS = ("That's mine!", "Mine!", "I've got that one!")
LONGEST_TURN = 20  # words
TALKERS = (("john", "adult"), ("ljspeech", "adult"), ("ljspeech", "child"))  # quick to make, and clearly heard


class Family:
    """Calls what it sees, claims half of it, says no to any question, and chats in between."""

    def __init__(self, car: Simulation, talk: list[real_talk.Turn], seed: int) -> None:
        self.car, self._random = car, random.Random(seed)
        self.counts: Counter[str] = Counter()
        self.log: list[str] = []
        self._calls, self._talk = cycle(SIGHTINGS), iter(talk[self._random.randrange(len(talk) // 2) :])

    def call(self) -> None:
        line = next(self._calls)
        if self._mean(line) and self._random.random() < 0.5:
            voice = self._random.choice(corpus.VOICES["report"][:3])
            self._mean(corpus.Line(self._random.choice(CLAIMS), {"intent": "claim"}, "spotting", voice, "child"))

    def chat(self) -> None:
        turn = next(turn for turn in self._talk if len(turn.text.split()) <= LONGEST_TURN)
        scores = dict(self.car.conversation.scores)
        replies = self._say(corpus.Line(turn.text, {}, "spotting", *TALKERS[sum(turn.speaker.encode()) % 3]))
        self.counts["turns of talk"] += 1
        if replies:
            self._note("butted in", turn.text, scores)

    def _mean(self, line: corpus.Line) -> bool:
        scores = dict(self.car.conversation.scores)
        replies = self._say(line)
        self.counts["for the game"] += 1
        meant = [reply for reply in replies if reply.reading and reply.reading.meanings]
        if not meant or not meant[-1].reading or not agree(line.means, meant[-1].reading.meaning.as_json()):
            self._note("wrong" if meant else "missed", line.say, scores)
            return False
        if self.car.conversation.context.expecting != Expecting.NOTHING:
            self.counts["questions"] += 1
            self.car.type("no")
            self.car.wait_for_quiet()
        return True

    def _say(self, line: corpus.Line) -> list[Reply]:
        self.car.replies.clear()
        self.car.wait(self.car.talk(speak(line.say, line.voice, line.manner)) + 1.0)
        self.car.wait_for_quiet(0.3)
        return [reply for reply in self.car.replies if reply.reading and reply.said]

    def _note(self, kind: str, said: str, scores: dict[str, int]) -> None:
        self.counts[kind] += 1
        self.counts["changed a score"] += scores != dict(self.car.conversation.scores)
        heard = [(reply.reading.text, reply.said or reply.reading.why) for reply in self.car.replies if reply.reading]
        self.log.append(f"{kind}: {said!r}: {heard}")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.live.journey", description=__doc__)
    parser.add_argument("audio", type=Path, help="the folder of recordings, for the car's noise")
    parser.add_argument("talk", type=Path, help="the folder of real talk")
    parser.add_argument("--minutes", type=int, default=60)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--misses", action="store_true")
    parser.add_argument("--phone", action="store_true", help="as a phone hears")
    options = parser.parse_args()
    road = trials.noise(trials.car("report", options.audio, 2 * options.seed), NOISE_S * RATE, options.seed)
    began = time.monotonic()
    with driving("spotting", Acoustics(decoding_s=(0.05, 0.2), road=road), options.seed, phone=options.phone) as car:
        family = Family(car, real_talk.turns(options.talk, "test"), options.seed)
        for minute in track(range(options.minutes), "Journey", console=PROGRESS):
            for _ in range(CALLS_A_MINUTE):
                family.call()
                car.wait(3)
                for _ in range(TURNS_A_MINUTE // CALLS_A_MINUTE):
                    family.chat()
                car.wait(3)
            car.wait(max(0, 60 * (minute + 1) - car.now_s))
            if car.conversation.referee.over:
                car.type("play again")
    counts, hours = family.counts, car.now_s / 3600
    faults, lines = sum(counts[kind] for kind in ("missed", "wrong", "butted in")), counts["for the game"]
    lines += counts["turns of talk"]
    print(f"{faults / hours:.1f} things went wrong an hour, in {interval(faults, lines)} of {lines} lines: {counts}.")
    print(f"{hours:.1f} hours took {(time.monotonic() - began) / 60:.0f} minutes.")
    print(*family.log * options.misses, sep="\n")


if __name__ == "__main__":
    main()
