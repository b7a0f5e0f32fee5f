"""Roadcall in Chromium beside the desktop program: its start, delay, accuracy and memory. Run it alone."""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import cycle
from pathlib import Path

import numpy as np

from benchmarks.hearing import corpus, listeners, trials
from benchmarks.live import delay
from benchmarks.live.program import Program, memory_mb
from benchmarks.live.sound_server import SoundServer
from benchmarks.markdown import heading, interval, row
from benchmarks.phone.browser import SETTING_UP, Phone, Site, chromium, processes_of
from benchmarks.phrases.labelled import agree
from roadcall.storage.settings import Settings
from voice.samples import RATE

PAGE = "--type=renderer"
NO_CLOCK = "window.setInterval = () => 1"  # or the page would fill the time between clips with silence of its own
REST_S = 2.5  # after a call, in which the reply must come


def playing(context, site: Site) -> Phone:
    phone = Phone(context, site)
    phone.start()
    for line in (SETTING_UP[0], ", ".join(corpus.PLAYERS), *SETTING_UP[2:], "no"):
        phone.type(line)
    return phone


@contextmanager
def slowed(profile: Path) -> Iterator[None]:
    """The page shares one core with a busy loop. Chromium's own throttle does not reach a worker."""
    with subprocess.Popen([sys.executable, "-c", "while True: pass"]) as rival:
        threads = (task for page in processes_of(profile, PAGE) for task in Path(f"/proc/{page}/task").iterdir())
        for thread in (rival.pid, *(int(each.name) for each in threads)):
            os.sched_setaffinity(thread, {0})
        try:
            yield
        finally:
            rival.kill()


def start(options: argparse.Namespace, site: Site, profile: Path) -> Iterator[str]:
    seconds = []
    for _ in range(6):
        with chromium(profile) as context:
            began = time.monotonic()
            Phone(context, site).start()
            seconds.append(time.monotonic() - began)
    parts, whole = (sum(path.stat().st_size for path in options.built.glob(files)) for files in ("parts/*", "**/*"))
    yield f"The download is {parts / 1e6:.0f} MB, and the folder {whole / 1e6:.0f} MB."
    yield f"A later start, from opening the page to its first words: {np.median(seconds[1:]):.1f} s."


def delays(options: argparse.Namespace, site: Site, profile: Path) -> Iterator[str]:
    """Both hear the same virtual microphone. The desktop hands a reply to its voice as it prints the line."""
    clips = delay.calls("report", options.calls)

    def timed(name: str, drive: delay.Drive, replies) -> str:
        found = []
        for clip in clips:
            before, ended = len(replies()), drive.say(clip)
            time.sleep(REST_S)
            found += [1000 * (at - ended) for at in replies()[before : before + 1]]
        return row(name, len(found), *(f"{ms:.0f}" for ms in np.percentile(found, [50, 95])))

    yield from heading("", "Replies", "Median, ms", "p95, ms")
    with closing(SoundServer()) as server, tempfile.TemporaryDirectory() as home:
        delay.start_the_road(server)
        with closing(Program(server, Path(home), *delay.PLAY)) as program:
            program.until_spoken(pause_s=3)

            def printed() -> list[float]:
                time.sleep(0.5)
                program.until(lambda: program.loudspeaker.is_quiet(0.7))
                return [at for at, line in zip(program.times, program.lines, strict=False) if line["said"]]

            yield timed("Desktop", delay.Drive(server), printed)
        server.offer_to_browsers()
        with chromium(profile, server.env) as context:
            phone = playing(context, site)

            def spoken() -> list[float]:
                times = phone.page.evaluate("spoken.map((line) => line.at)")
                return [ms / 1000 - time.time() + time.monotonic() for ms in times]

            yield timed("Chromium", delay.Drive(server), spoken)
            with slowed(profile):
                yield timed("Chromium, at half speed", delay.Drive(server), spoken)


def hour(options: argparse.Namespace, site: Site, profile: Path) -> Iterator[str]:
    """Calls are heard in a game, as fast as they can be, and then again until an hour of sound has passed."""
    every = (each for each in trials.synthetic("report", options.audio) if each.group == "calls")
    calls = [each for each in every if each.snr_db in (10, 0) and each.line.means["intent"] == "sighting"]
    right, memory, heard_s = [], [], 0.0
    with chromium(profile) as context:  # the download is done at home, and the debugger would keep a copy of it
        Phone(context, site).start()
    with chromium(profile) as context:
        context.add_init_script(NO_CLOCK)
        phone = playing(context, site)
        for trial in cycle(calls):
            first, sound = len(phone.lines), trial.sound()
            sound = np.append(sound, np.tile(sound[: RATE * 4 // 5], 10))  # eight seconds of the road alone
            phone.play(sound, hurry=True)
            phone.type("quiet")  # which is answered once all of the sound has been
            meant = [line["meaning"] for line in phone.lines[first:-1] if line["meaning"]["intent"] != "none"]
            right.append(bool(meant) and agree(trial.line.means, meant[0]))
            if heard_s >= 600 * len(memory):
                memory.append(max(map(memory_mb, processes_of(profile, PAGE))))
            if heard_s >= 3600 and len(right) >= len(calls):
                break
            heard_s += len(sound) / RATE
    yield f"The page's memory, every ten minutes of {len(right)} calls: {', '.join(f'{mb:.0f}' for mb in memory)} MB."
    desktop = [outcome.right for outcome in listeners.roadcall(Settings(), calls)]
    yield from heading("", "Calls", "Chromium", "Desktop")
    for snr_db in (10, 0):
        some = [at for at, trial in enumerate(calls) if trial.snr_db == snr_db]
        yield row(
            f"{snr_db} dB", len(some), *(interval(sum(r[at] for at in some), len(some)) for r in (right, desktop))
        )


def main() -> None:
    parts = {"start": start, "delay": delays, "hour": hour}
    parser = argparse.ArgumentParser(prog="python -m benchmarks.phone", description=__doc__)
    parser.add_argument("built", type=Path, help="a folder from scripts/phone")
    parser.add_argument("audio", type=Path, help="the folder of recordings, for the car's noise")
    parser.add_argument("--calls", type=int, default=30, help="for the delay")
    parser.add_argument("--only", choices=parts, nargs="+", default=list(parts))
    options = parser.parse_args()
    for part in options.only:
        with Site(options.built) as site, tempfile.TemporaryDirectory() as profile:
            for line in parts[part](options, site, Path(profile)):
                print(line, flush=True)


if __name__ == "__main__":
    main()
