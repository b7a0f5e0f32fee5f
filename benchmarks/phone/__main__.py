"""Roadcall in Chromium beside the desktop program: its start, delay, accuracy and memory. Run it alone."""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from itertools import cycle
from pathlib import Path

import numpy as np

from audio_fixtures import crowd, people
from audio_fixtures.voices import speak
from benchmarks.hearing import corpus, listeners, trials
from benchmarks.live import delay
from benchmarks.live.program import Program, memory_mb
from benchmarks.live.sound_server import SoundServer
from benchmarks.markdown import heading, interval, row
from benchmarks.phone.browser import CARAVANS, Phone, Site, chromium, processes_of
from benchmarks.phone.cabin import PATIENCE_MS, PhoneAloud, in_a_cabin
from benchmarks.phrases.labelled import agree
from roadcall.storage.settings import FILE_NAME, Settings
from voice.samples import RATE

PAGE = "--type=renderer"
SETTING_UP = ("spotting", ", ".join(corpus.PLAYERS), "yes", "nobody", "no")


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
    yield from heading("", "Download", "A later start")
    with ExitStack() as stack:
        sites = {options.built: site} | {each: stack.enter_context(Site(each)) for each in options.earlier}
        seconds = {built: [] for built in sites}
        for built in [*sites] * 6:
            with chromium(profile / built.name) as context:
                began = time.monotonic()
                Phone(context, sites[built]).start()
                seconds[built].append(time.monotonic() - began)
    for built, times in seconds.items():
        size = sum(path.stat().st_size for path in built.glob("parts/*"))
        yield row(built.name, f"{size / 1e6:.1f} MB", f"{np.median(times[1:]):.1f} s")


def delays(options: argparse.Namespace, site: Site, profile: Path) -> Iterator[str]:
    """From the end of a call at the virtual microphone to the first sound at the virtual loudspeaker."""
    clips = delay.calls("report", options.calls)

    def timed(name: str, host: Program | PhoneAloud) -> str:
        drive = delay.Drive(host.server, host)
        host.until_spoken(pause_s=2)
        found = [1000 * seconds for seconds in map(drive.reply_s, clips) if seconds]
        return row(name, len(found), *(f"{ms:.0f}" for ms in np.percentile(found, [50, 95])))

    yield from heading("", "Replies", "Median, ms", "p95, ms")
    with closing(SoundServer()) as server, tempfile.TemporaryDirectory() as home:
        delay.start_the_road(server)
        Path(home, FILE_NAME).write_text("version = 1\noffer_voices = false\nteach = false\n")
        with closing(Program(server, Path(home), *delay.PLAY)) as program:
            yield timed("Computer", program)
    with in_a_cabin(site, profile) as phone:
        phone.set_up(*SETTING_UP)
        yield timed("Chromium", phone)
        with slowed(profile):
            phone.type("what's the score")
            yield timed("Chromium, at half speed", phone)
            talk = [crowd.tight(each.sound()) for each in people.sentences(options.audio, "report")[::7][:14]]
            phone.hears(*(part for turn in talk for part in (turn, 0.1)))
            began = time.monotonic()
            phone.type("quiet")  # which is answered once all of the sound has been
            behind_s, talk_s = time.monotonic() - began, sum(map(len, talk)) / RATE
            yield f"At half speed, {PATIENCE_MS / 1000} s after {talk_s:.0f} s of talk, it is {behind_s:.1f} s behind."


def claims(options: argparse.Namespace, site: Site, profile: Path) -> Iterator[str]:
    """A child's claim begins 0.3 to 1 s after the call has ended, and so under the read-back."""
    voices = corpus.VOICES["report"]
    for late_ms in (30, 300):
        with in_a_cabin(site, profile / str(late_ms), late_ms) as phone:
            phone.load_deck(CARAVANS)
            phone.set_up()
            won = 0
            for at, gap_s in enumerate(np.linspace(0.3, 1, options.claims)):
                phone.until_quiet()
                before = phone.lines[-1]["scores"]
                claim = speak(("Mine!", "I've got a caravan!")[at % 2], voices[(at + 1) % len(voices)], "child")
                phone.hears(speak("There's a caravan.", voices[at % len(voices)]), gap_s, claim)
                won += phone.lines[-1]["scores"] != before
            yield f"With the echo {late_ms} ms late, {won} of {options.claims} quick claims won their card."


def hours(options: argparse.Namespace, site: Site, profile: Path) -> Iterator[str]:
    """Calls are heard in a game, as fast as they can be, and then again until so many hours of sound have passed."""
    every = (each for each in trials.synthetic("report", options.audio) if each.group == "calls")
    calls = [each for each in every if each.snr_db in (10, 0) and each.line.means["intent"] == "sighting"]
    right, memory, heard_s = [], [], 0.0
    with chromium(profile) as context:  # the download is done at home
        Phone(context, site).start()
    with chromium(profile) as context:
        phone = Phone(context, site)
        phone.set_up(*SETTING_UP)
        for trial in cycle(calls):
            first, sound = len(phone.lines), trial.sound()
            sound = np.append(sound, np.tile(sound[: RATE * 4 // 5], 10))  # eight seconds of the road alone
            if len(right) < len(calls):  # or the call would be taken for an echo of the last reply, which was real
                phone.page.wait_for_timeout(1300)
            phone.play(sound)
            phone.type("quiet")  # which is answered once all of the sound has been
            meant = [line["meaning"] for line in phone.lines[first:-1] if line["meaning"]]
            right.append(any(agree(trial.line.means, each) for each in meant))
            if heard_s >= 900 * len(memory):
                memory.append(max(map(memory_mb, processes_of(profile, PAGE))))
                yield f"After {heard_s / 60:.0f} minutes and {len(right)} calls, the page holds {memory[-1]:.0f} MB."
            if heard_s >= 3600 * options.hours and len(right) >= len(calls):
                break
            heard_s += len(sound) / RATE
    desktop = [outcome.right for outcome in listeners.roadcall(Settings(), calls)]
    yield from heading("", "Calls", "Chromium", "Computer")
    for snr_db in (10, 0):
        some = [at for at, trial in enumerate(calls) if trial.snr_db == snr_db]
        yield row(
            f"{snr_db} dB", len(some), *(interval(sum(r[at] for at in some), len(some)) for r in (right, desktop))
        )


def main() -> None:
    parts = {"start": start, "delay": delays, "claims": claims, "hours": hours}
    parser = argparse.ArgumentParser(prog="python -m benchmarks.phone", description=__doc__)
    parser.add_argument("built", type=Path, help="a folder from scripts/phone")
    parser.add_argument("audio", type=Path, help="the folder of recordings, for the car's noise")
    parser.add_argument("--earlier", type=Path, nargs="+", default=[], help="other releases' folders, for the start")
    parser.add_argument("--calls", type=int, default=30, help="for the delay")
    parser.add_argument("--claims", type=int, default=30, help="at each delay of the echo")
    parser.add_argument("--hours", type=float, default=4)
    parser.add_argument("--only", choices=parts, nargs="+", default=list(parts))
    options = parser.parse_args()
    for part in options.only:
        with Site(options.built) as site, tempfile.TemporaryDirectory() as profile:
            for line in parts[part](options, site, Path(profile)):
                print(line, flush=True)


if __name__ == "__main__":
    main()
