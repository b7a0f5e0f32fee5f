"""The real `roadcall`, listening and speaking through PortAudio on a virtual sound card."""

import json
import os
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

from audio_fixtures import cabin
from benchmarks.live.sound_server import SoundServer
from voice.samples import Samples

PATIENCE_S = 90
SNR_DB = 15
TAIL_S = 0.6  # of road noise after each call


class Program:
    def __init__(
        self, server: SoundServer, home: Path, *arguments: str, module: str = "roadcall", checkout: Path | None = None
    ) -> None:
        self.server, self.lines = server, []
        self.times: list[float] = []  # at which each line came
        self.loudspeaker = server.tap("loudspeaker")
        self.process = subprocess.Popen(
            [sys.executable, "-m", module, *arguments, "--json"],
            env=os.environ | server.env | {"ROADCALL_HOME": str(home)},
            cwd=checkout,
            stdout=subprocess.PIPE,
            text=True,
        )
        threading.Thread(target=self._read, daemon=True).start()

    def until(self, happened: Callable[[], object]) -> None:
        deadline = time.monotonic() + PATIENCE_S
        while not happened():
            if time.monotonic() > deadline:
                raise TimeoutError(f"Still waiting, after {self.lines[-3:]}")
            time.sleep(0.01)

    def until_said(self, words: str, since: int = 0) -> None:
        self.until(lambda: any(words in line["said"] for line in self.lines[since:]))

    def until_spoken(self, from_s: float = 0.0, pause_s: float = 1.0) -> None:
        """Until the loudspeaker has sounded, and then fallen silent."""
        self.until(lambda: not self.loudspeaker.is_quiet(self.loudspeaker.seconds - from_s))
        self.until(lambda: self.loudspeaker.is_quiet(pause_s))

    def say(self, clip: Samples) -> dict:
        """Speak into the microphone, and return the line of JSON that answers."""
        first = len(self.lines)
        self.server.say(cabin.in_noise([clip], SNR_DB, margin_s=TAIL_S, seed=first))
        self.until(lambda: any(line["heard"] for line in self.lines[first:]))
        return next(line for line in self.lines[first:] if line["heard"])

    def memory_mb(self) -> float:
        return memory_mb(self.process.pid)

    def cpu_s(self) -> float:
        stats = (text.rpartition(")")[2].split() for text in _of_each_process(self.process.pid, "stat"))
        return sum(int(fields[11]) + int(fields[12]) for fields in stats) / os.sysconf("SC_CLK_TCK")

    def close(self) -> int:
        self.process.terminate()
        try:
            return self.process.wait(20)
        finally:
            self.process.kill()

    def _read(self) -> None:
        with self.process.stdout as pipe:
            for line in pipe:
                self.times.append(time.monotonic())
                self.lines.append(json.loads(line))


def memory_mb(pid: int | str = "self") -> float:
    """The resident memory of a process and its workers, with shared pages counted once."""
    lines = (line for text in _of_each_process(pid, "smaps_rollup") for line in text.splitlines())
    return sum(int(line.split()[1]) for line in lines if line.startswith("Pss:")) / 1024


def _of_each_process(pid: int | str, name: str) -> Iterator[str]:
    tasks = Path(f"/proc/{pid}/task").glob("*/children")
    for each in (pid, *(child for task in tasks for child in task.read_text().split())):
        with suppress(FileNotFoundError, ProcessLookupError):  # `pactl` comes and goes
            yield Path(f"/proc/{each}/{name}").read_text()
