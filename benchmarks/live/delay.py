"""Delay, start-up, memory and idle load of the real program at real speed, beside the stock pipeline. Run it alone."""

import argparse
import json
import os
import random
import tempfile
import threading
import time
from collections.abc import Sequence
from contextlib import closing, suppress
from http.client import HTTPConnection
from pathlib import Path

import numpy as np
from rich.console import Console
from rich.progress import track

from audio_fixtures import cabin, crowd, people
from audio_fixtures.voices import speak
from benchmarks.hearing import corpus
from benchmarks.live.program import Program
from benchmarks.live.sound_server import AUDIBLE, SoundServer
from benchmarks.markdown import heading, row
from roadcall.storage.settings import FILE_NAME
from voice.samples import RATE, Samples

SPEECH, SNR_DB = 0.05, 10
IDLE_S = 8
AMID_TALK = 10  # of the calls are made again, between two real people's sentences
PLAY = ("play", "spotting", "--players", ",".join(corpus.PLAYERS), "--seed", "1")
RUNS = {
    "Roadcall": PLAY,
    "Roadcall, six pages": (*PLAY, "--screens", "--port", "0"),
    "Roadcall, small profile": (*PLAY, "--profile", "small"),
    "Stock pipeline": (),
}


class Drive:
    def __init__(self, server: SoundServer, program: Program | None = None) -> None:
        self._server, self._program, self._microphone = server, program, server.tap("microphone")

    def say(self, clip: Samples, talk: Sequence[Samples] = ()) -> float:
        """The time at which the clip ended, found in what the microphone really gave. It comes between two turns of
        `talk`, if they are given."""
        from_s = self._microphone.seconds
        sound = crowd.among(clip, talk, crowd.NEXT_TO["between"])[0] if talk else clip / cabin.level(clip)
        self._server.say(np.pad(sound * SPEECH, RATE // 5))
        time.sleep(0.1)
        heard = self._microphone.sound(from_s)
        size = len(heard) + len(clip)
        at = np.fft.irfft(np.fft.rfft(heard, size) * np.fft.rfft(clip, size).conj())[: len(heard)].argmax()
        last = np.flatnonzero(np.abs(clip) > 0.02 * np.abs(clip).max())[-1]
        return self._microphone.began + from_s + (at + last) / RATE

    def sounded(self, from_s: float) -> np.ndarray:
        """The times at which the loudspeaker has been audible."""
        tap = self._program.loudspeaker
        return tap.began + from_s + np.flatnonzero(np.abs(tap.sound(from_s)) > AUDIBLE) / RATE

    def reply_s(self, clip: Samples, talk: Sequence[Samples] = ()) -> float | None:
        """From the end of speech to the first sound of the reply. None if there was no reply."""
        program = self._program
        from_s, first = program.loudspeaker.seconds, len(program.lines)
        ended = self.say(clip, talk)

        def is_answered() -> bool:
            """A question that is put again in the gap is no reply."""
            return any(line["said"] and line["heard"] for line in program.lines[first:])

        program.until(lambda: is_answered() or time.monotonic() > ended + 3)
        if not is_answered():
            program.until(lambda: program.loudspeaker.is_quiet(1.0))
            return None
        program.until_spoken(from_s, 1.0)
        return float(self.sounded(from_s)[0] - ended)

    def hush_s(self, voice: str) -> float:
        """From the end of "quiet", said over a long reply, to the last sound."""
        from_s = self._program.loudspeaker.seconds
        self.say(speak("Remind us.", voice))
        self._program.until(lambda: len(self.sounded(from_s)))
        time.sleep(1)
        ended = self.say(speak("Quiet!", voice))
        self._program.until_spoken(from_s, 2)
        return float(self.sounded(from_s)[-1] - ended)


def connect_pages(home: Path) -> None:
    """Six clients that hold requests open as the page does. Real phones draw on their own processors."""
    seats = json.loads((home / "screens.json").read_text())

    def ask(connection: HTTPConnection, path: str, token: str = "", **body: object):
        headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
        connection.request("POST" if body else "GET", f"/api/{path}", json.dumps(body) if body else None, headers)
        response = connection.getresponse()
        return response.read(), response.getheader("Roadcall-Stamp")

    def follow(connection: HTTPConnection, token: str, seen: str = "") -> None:
        with suppress(OSError):
            while True:
                seen = ask(connection, f"view?seen={seen}", token)[1] or seen

    for player in (*corpus.PLAYERS, None):
        connection = HTTPConnection("127.0.0.1", seats["port"])
        token = json.loads(ask(connection, "join", code=seats["code"])[0])["token"]
        ask(connection, "seat", token, player=player, calling=player is None)
        threading.Thread(target=follow, args=(connection, token), daemon=True).start()


def start_the_road(server: SoundServer) -> None:
    road = cabin.noise(120)
    server.hum(np.tile(road * (SPEECH / cabin.level(road) * 10 ** (-SNR_DB / 20)), 8))


def calls(split: str, count: int) -> list[Samples]:
    lines = [line for line in corpus.calls(split) if line.means["intent"] == "sighting"][:count]
    return [speak(line.say, line.voice, line.manner) for line in lines]


def measure(name: str, clips: list[Samples], talk: list[Samples], checkout: Path | None = None) -> str:
    module = "roadcall" if RUNS[name] else "benchmarks.live.stock"
    with closing(SoundServer()) as server, tempfile.TemporaryDirectory() as home:
        start_the_road(server)
        Path(home, FILE_NAME).write_text(
            "version = 1\noffer_voices = false\n" + ("" if checkout else "teach = false\n")
        )
        began = time.monotonic()
        with closing(Program(server, Path(home), *RUNS[name], module=module, checkout=checkout)) as program:
            program.until(lambda: program.lines)
            start_s, drive = time.monotonic() - began, Drive(server, program)
            if "--screens" in RUNS[name]:
                connect_pages(Path(home))
            program.until_spoken(pause_s=2)
            delays, memory = [], []
            for clip in track(clips, name, console=Console(stderr=True)):
                delays.append(drive.reply_s(clip))
                memory.append(program.memory_mb())
            hushes = (
                [drive.hush_s(voice) for voice in corpus.VOICES["report"][:5]]
                if name == "Roadcall" and not checkout
                else []
            )
            amid_talk = [
                drive.reply_s(clip, talk[2 * at : 2 * at + 2]) for at, clip in enumerate(clips[: len(talk) // 2])
            ]
            memory.append(program.memory_mb())
            cpu_s, began = program.cpu_s(), time.monotonic()
            server.say(
                SPEECH * np.concatenate([np.pad(turn / cabin.level(turn), (0, RATE // 10)) for turn in talk[:12]])
            )
            busy = (program.cpu_s() - cpu_s) / (time.monotonic() - began)
            time.sleep(3)
            cpu_s = program.cpu_s()
            time.sleep(IDLE_S)
            idle = (program.cpu_s() - cpu_s) / IDLE_S
    answered = [1000 * delay for delay in delays if delay is not None]
    median, p95 = (f"{ms:.0f}" for ms in np.percentile(answered, [50, 95]))
    heard = [delay for delay in amid_talk if delay is not None and delay > 0]
    hush = f"{1000 * np.median(hushes):.0f}" if hushes else ""
    return row(
        checkout.name if checkout else name,
        len(answered),
        median,
        p95,
        f"{1000 * np.median(heard):.0f} ({len(heard)} of {len(amid_talk)})" if heard else "",
        hush,
        f"{start_s:.1f}",
        f"{max(memory):.0f}",
        f"{idle:.0%}",
        f"{busy:.0%}",
    )


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.live.delay", description=__doc__)
    parser.add_argument("audio", type=Path, help="the folder of recordings")
    parser.add_argument("--calls", type=int, default=30)
    parser.add_argument("--split", choices=("report", "tune"), default="report")
    parser.add_argument("--only", choices=RUNS, action="append")
    parser.add_argument("--earlier", type=Path, metavar="DIR", help="a checkout of another commit, to compare with")
    options = parser.parse_args()
    os.environ["ROADCALL_SCREENS_HOST"] = "127.0.0.1"
    clips = calls(options.split, options.calls)
    sentences = random.Random(0).sample(people.sentences(options.audio, options.split), 2 * AMID_TALK)
    talk = [crowd.tight(each.sound()) for each in sentences]
    delays = "Median, ms", "p95, ms", "Amid talk, ms", '"Quiet", ms'
    print(*heading("", "Replies", *delays, "Start, s", "Memory, MB", "Idle, of a core", "In talk"), sep="\n")
    for name in options.only or RUNS:
        print(measure(name, clips, talk), flush=True)
    if options.earlier:
        print(measure("Roadcall", clips, talk, options.earlier), flush=True)


if __name__ == "__main__":
    main()
