"""Long runs in the simulated cabin: its own echo, talking over it, and quick claims."""

import argparse
import random
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import cycle
from pathlib import Path

from rich.console import Console
from rich.progress import track

from audio_fixtures.voices import speak
from benchmarks.hearing import corpus
from benchmarks.kills import next_line
from benchmarks.live.phone_simulation import PhoneSimulation
from benchmarks.live.simulation import Acoustics, Simulation
from benchmarks.phone.built import voice_in
from benchmarks.phrases.labelled import agree
from roadcall.conversation.conversation import Conversation
from roadcall.rules.lineup import Lineup
from roadcall.speaking.piper import voice_for
from roadcall.storage.settings import Settings

PROGRESS = Console(stderr=True)
DELAYS_S = (0.05, 0.12, 0.2, 0.3, 0.4)
CALLS = [line for line in corpus.calls("report") if line.game == "spotting"]
SIGHTINGS = [line for line in CALLS if line.means["intent"] == "sighting"]


@contextmanager
def driving(
    game: str, acoustics: Acoustics, seed: int = 0, speaker: str = "piper", phone: Path | None = None
) -> Iterator[Simulation]:
    with tempfile.TemporaryDirectory() as home, closing(voice_for(Settings(voice=speaker))) as voice:
        lineup = Lineup(game, corpus.PLAYERS if game == "spotting" else ("Alice", "Ben"), seed=seed)
        with closing(
            Conversation(Settings(offer_voices=False, teach=False), lineup, saved_in=Path(home))
        ) as conversation:
            host, voice = (PhoneSimulation, voice_in(phone)) if phone else (Simulation, voice)
            car = host(conversation, voice, acoustics, seed)
            car.wait_for_quiet()
            yield car


def talk(car: Simulation, line: corpus.Line) -> float:
    return car.talk(speak(line.say, line.voice, line.manner))


def understood(car: Simulation, line: corpus.Line, since: int) -> bool:
    return any(agree(line.means, reply.reading.meaning.as_json()) for reply in car.replies[since:] if reply.reading)


def echo(options: argparse.Namespace) -> None:
    """Moves are typed, so whatever the ear hears is Roadcall's own voice."""
    replies = acted_on = 0
    for seed, delay_s in enumerate(track(DELAYS_S * 2, "Echo", console=PROGRESS)):
        rng, acoustics = random.Random(seed), Acoustics(delay_s, echo_db=6, overdrive=2, decoding_s=(0.05, 0.2))
        with driving(("spotting", "mille")[seed % 2], acoustics, seed, options.voice, options.phone) as car:
            while replies < (seed + 1) * options.replies // 10:
                first = len(car.replies)
                car.type(next_line(car.conversation, rng))
                replies += any(reply.said for reply in car.replies[first:])
                del car.replies[first:]
                car.wait_for_quiet(delay_s + 0.5)
        acted_on += sum(bool(reply.reading and (reply.reading.meanings or reply.said)) for reply in car.replies)
    print(f"Echo: {replies} replies, {acted_on} acted on or asked about.")


def talk_over(options: argparse.Namespace) -> None:
    for echo_db in (-6, 0, 6):
        right = []
        for delay_s, lines in ((0.05, CALLS[:20]), (0.2, CALLS[20:40]), (0.4, CALLS[40:60])):
            with driving("spotting", Acoustics(delay_s, echo_db), phone=options.phone) as car:
                for line in track(lines, "Talking over", console=PROGRESS, transient=True):
                    car.conversation.announce("White van, six eight.")
                    first = len(car.replies)
                    car.wait(delay_s + 0.3)
                    car.wait(talk(car, line) + 1.5)
                    car.wait_for_quiet()
                    right.append(understood(car, line, first))
        print(f"Talking over an echo of {echo_db:+} dB: {sum(right)} of {len(right)} calls were right.", flush=True)


def quick_claims(options: argparse.Namespace) -> None:
    """A claim that begins so long after the call has ended, and so long after the read-back has."""
    claims = [corpus.Line("That's mine!", {"intent": "claim"}, "spotting", v, "child") for v in corpus.VOICES["report"]]
    for after, gap_s in (("call", 0.4), ("call", 1.0), ("read-back", 0.25), ("read-back", 0.8)):
        right = 0
        with driving("spotting", Acoustics(0.05, decoding_s=(0.05, 0.2)), 0, options.voice, options.phone) as car:
            for _, call, claim in zip(range(30), cycle(SIGHTINGS), cycle(claims)):
                car.wait(talk(car, call))
                if after == "read-back":
                    car.wait(0.8)
                    car.wait_for_quiet(0)
                car.wait(gap_s)
                first = len(car.replies)
                car.wait(talk(car, claim) + 1.5)
                right += understood(car, claim, first)
                car.type("no")
                car.wait_for_quiet(2)
        print(f"{gap_s} s after the {after}: {right} of 30 claims were heard.", flush=True)


def main() -> None:
    parts = {"echo": echo, "talk-over": talk_over, "quick-claims": quick_claims}
    parser = argparse.ArgumentParser(prog="python -m benchmarks.live.endurance", description=__doc__)
    parser.add_argument("part", choices=parts)
    parser.add_argument("--replies", type=int, default=2000, help="for the echo")
    parser.add_argument("--voice", choices=("piper", "system"), default="piper", help="for the echo and claims")
    parser.add_argument("--phone", type=Path, metavar="BUILT", help="as a phone does, with that folder's voice")
    options = parser.parse_args()
    parts[options.part](options)


if __name__ == "__main__":
    main()
