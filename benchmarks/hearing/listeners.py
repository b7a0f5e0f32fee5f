"""Roadcall, an earlier Roadcall and stock Whisper, each given the same sound."""

import json
import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import soundfile
from rich.console import Console
from rich.progress import track

from benchmarks.hearing import peers
from benchmarks.hearing.trials import Trial
from benchmarks.phrases.labelled import agree, grammar_for
from grammars.meaning import Context
from grammars.reading import Reading
from grammars.words import digits_in
from roadcall.listening.ear import Ear
from roadcall.storage.settings import Settings
from voice.samples import RATE

PROGRESS = Console(stderr=True)


@dataclass(frozen=True)
class Outcome:
    trial: Trial
    heard: str
    meaning: dict
    asked: bool  # it would have asked before acting
    cpu_s: float

    @property
    def right(self) -> bool:
        """Digits are judged by the transcript. A near miss may get a question, but a short word must be no play."""
        if self.trial.group in ("digits", "plates"):
            return digits_in(re.sub(r"(?<=\d)(?=\d)", " ", self.heard)) == self.trial.line.say
        if self.trial.group == "words":
            return self.meaning["intent"] not in ("play", "discard", "coup")
        return agree(self.trial.line.means, self.meaning) or (self.trial.group == "near" and self.asked)

    @property
    def wrong(self) -> bool:
        """It would have been acted on, with another meaning."""
        return self.meaning["intent"] != "none" and not self.right and not self.asked


Listener = Callable[[list[Trial]], Iterator[Outcome]]


def roadcall(settings: Settings, trials: list[Trial]) -> Iterator[Outcome]:
    """As `roadcall hear` does, this takes the first utterance that meant something."""
    for trial in track(trials, "Roadcall", console=PROGRESS):
        sound, scene = trial.sound(), (grammar_for(trial.line.game, trial.line.players), Context())
        ear, began = Ear(settings, lambda scene=scene: scene), time.process_time()
        readings = [scene[0].as_if_quiet(heard.proposal) for heard in (*ear.feed(sound), *ear.flush())]
        ignored = Reading(" / ".join(reading.text for reading in readings))
        yield _outcome(trial, next((each for each in readings if each.meanings), ignored), time.process_time() - began)


def stock(size: str, trials: list[Trial]) -> Iterator[Outcome]:
    """faster-whisper, with Roadcall's parser and a prompt of typical calls."""
    for trial in track(trials, f"Stock {size}", console=PROGRESS):
        grammar = grammar_for(trial.line.game, trial.line.players)
        text, cpu_s = peers.transcribe(trial.sound(), size, " ".join(grammar.examples()))
        yield _outcome(trial, grammar.read(text), cpu_s)


def earlier(checkout: Path, trials: list[Trial]) -> Iterator[Outcome]:
    """`roadcall hear` from another commit, with its own parser. Each clip takes a share of the loading."""
    for scene in dict.fromkeys((trial.line.game, trial.line.players) for trial in trials):
        some = [trial for trial in trials if (trial.line.game, trial.line.players) == scene]
        sounds = [trial.sound() for trial in some]
        lines, cpu_s = peers.remembered(f"{checkout.name}|{scene}", sounds, partial(_hear, checkout, *scene, sounds))
        for trial, line in zip(some, lines, strict=True):
            yield Outcome(trial, line["heard"], line["meaning"], "rival" in line or "unsure" in line, cpu_s / len(some))


def _hear(checkout: Path, game: str, players: tuple[str, ...], sounds: list) -> tuple[list[dict], float]:
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder, f"{index}.wav") for index in range(len(sounds))]
        for file, sound in zip(files, sounds, strict=True):
            soundfile.write(file, sound, RATE, "FLOAT")
        command = [sys.executable, "-m", "roadcall", "hear", "--game", game, "--players", ",".join(players), *files]
        began = os.times().children_user
        printed = subprocess.check_output(command, cwd=checkout, env=os.environ | {"ROADCALL_HOME": folder})
    return [json.loads(line) for line in printed.splitlines()], os.times().children_user - began


def _outcome(trial: Trial, reading: Reading, cpu_s: float) -> Outcome:
    return Outcome(trial, reading.text, reading.meaning.as_json(), bool(reading.rival or reading.unsure), cpu_s)
