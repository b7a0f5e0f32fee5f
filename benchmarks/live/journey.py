"""The simulated family plays aloud in the simulated cabin, with a real car's noise and Roadcall's own echo."""

import argparse
import random
import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from itertools import count, groupby, repeat
from pathlib import Path

from audio_fixtures import cabin, people
from audio_fixtures.voices import speak
from benchmarks.family.journeys import LINES
from benchmarks.hearing import trials
from benchmarks.live.aloud import Aloud, Seat, Watched
from benchmarks.live.phone_simulation import PhoneSimulation
from benchmarks.live.simulation import NOISE_S, Acoustics, Simulation
from benchmarks.markdown import heading, interval, row
from benchmarks.phone.built import voice_in
from roadcall.speaking.piper import voice_for
from roadcall.storage.settings import Settings
from roadcall.storage.voice_prints import Voices
from training.family.family import DRIVER, PARENT, Family
from training.family.journeys import GAMES, LIVELY, seated
from training.family.lines import Lines
from training.reader.table import FOR_THE_EVIDENCE
from voice.prints.printer import printer
from voice.samples import RATE

HOSTS = {"computer": Simulation, "phone": PhoneSimulation}
# The caller sits by the microphone, and the two children behind.
SEATS = {
    "report": (
        Seat("bf_emma", "adult", 2),
        Seat("bm_daniel", "adult", 0),
        Seat("af_heart", "child", -3),
        Seat("af_bella", "child", -4),
    ),
    "tune": (
        Seat("ljspeech", "adult", 2),
        Seat("john", "adult", 0),
        Seat("ljspeech", "child", -3),
        Seat("john", "child", -4),
    ),
}
LESSON = "I like looking out of the window, and counting all the sheep in the fields."
LONGEST_S = 900  # of one game, so that a journey has games with voices known and unknown


def games(options: argparse.Namespace, game: str, host: str) -> Iterator[Aloud]:
    """Each once it has been played."""
    draw, left_s = random.Random(f"{options.seed} {game}"), 60 * options.minutes
    lines = Lines(sorted(LINES.glob("*.txt")) if options.split == "report" else FOR_THE_EVIDENCE, draw)
    for number in count(options.seed):
        if left_s < 30:
            return
        (children, lineup), known = seated(game, draw), bool((number + (game == "mille")) % 2)
        seats = dict(zip((PARENT, DRIVER, *children), SEATS[options.split], strict=True))
        road = trials.noise(trials.car(options.split, options.audio, 2 * number), NOISE_S * RATE, number)
        with tempfile.TemporaryDirectory() as home, closing(voice_for(Settings(voice=options.voice))) as voice:
            for name, seat in seats.items() if known else ():
                lesson = speak(LESSON, seat.voice, seat.manner)
                Voices(Path(home)).learn(name, printer()(cabin.in_noise([lesson], margin_s=0.2), len(lesson) / RATE))
            with closing(
                Watched(Settings(offer_voices=False, teach=False), lineup, saved_in=Path(home))
            ) as conversation:
                conversation.outcomes = []
                spoken = voice_in(options.built) if host == "phone" else voice
                car = HOSTS[host](conversation, spoken, Acoustics(decoding_s=(0.05, 0.2), road=road), number)
                car.wait_for_quiet()
                aloud = Aloud(car, seats, _readers(options, seats), random.Random(number), known)
                family = Family(
                    conversation, children, lines, draw, LIVELY.chatty, repeat(""), LIVELY.digressions, known
                )
                for said in GAMES[game](family):
                    aloud.say(said)
                    if car.now_s >= min(left_s, options.minutes * 30, LONGEST_S):
                        break
                aloud.finish()
        left_s -= car.now_s
        yield aloud


def _readers(options: argparse.Namespace, seats: dict[str, Seat]) -> dict[str, list[people.Recording]]:
    """A real adult's or child's sentences for each seat."""
    read = people.sentences(options.audio, options.split)
    readers = [[*own] for _, own in groupby(sorted(read, key=lambda each: each.speaker), lambda each: each.speaker)]
    adults, children = ([own for own in readers if (own[0].age <= 12) == is_child] for is_child in (False, True))
    return {
        name: [each for own in (children if seat.manner == "child" else adults)[at % 2 :: 2] for each in own]
        for at, (name, seat) in enumerate(seats.items())
    }


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.live.journey", description=__doc__)
    parser.add_argument("audio", type=Path, help="the folder of recordings")
    parser.add_argument("--minutes", type=int, default=30, help="of each game, on each host")
    parser.add_argument("--game", choices=GAMES, action="append")
    parser.add_argument("--host", choices=HOSTS, action="append")
    parser.add_argument("--built", type=Path, default=Path("phone/.built"), help="for the phone's voice")
    parser.add_argument("--split", choices=SEATS, default="report")
    parser.add_argument("--voice", choices=("piper", "system"), default="piper", help="Roadcall's own")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--misses", action="store_true")
    options = parser.parse_args()
    columns = "Host", "Game", "Minutes", "For the game", "Had its effect", "Asked first", "Wrong", "Talk", "Answered"
    print(*heading(*columns, "Wrong scores"), sep="\n")
    for host, game in ((host, game) for host in options.host or HOSTS for game in options.game or GAMES):
        played = list(games(options, game, host))
        counts, minutes = (
            sum((each.counts for each in played), Counter()),
            sum(each.cabin.now_s for each in played) / 60,
        )
        had_effect = counts["right"] + counts["asked first"]
        meant = had_effect + counts["missed"] + counts["wrong"]
        for_the_game = meant, interval(had_effect, meant), counts["asked first"], counts["wrong"]
        talk = counts["talk"], interval(counts["answered"], counts["talk"])
        print(row(host, game, f"{minutes:.0f}", *for_the_game, *talk, counts["wrong scores"]), flush=True)
        print(*(f"  {line}\n" for each in played for line in each.log * options.misses), sep="", end="")


if __name__ == "__main__":
    main()
