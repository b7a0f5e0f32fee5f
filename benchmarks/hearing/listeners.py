"""Roadcall and its peers, each given the same sound and the same parser."""

import re
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from benchmarks.hearing import peers
from benchmarks.hearing.trials import Trial
from benchmarks.phrases.labelled import agree, grammar_for
from grammars import Context, Grammar, Reading
from grammars.words import digits_in
from roadcall.hearing import Ear
from roadcall.settings import Settings
from voice.samples import Samples

Listener = Callable[[Samples, Grammar], tuple[list[Reading], float]]  # what was heard, and the CPU seconds


@dataclass(frozen=True)
class Outcome:
    trial: Trial
    heard: str
    right: bool
    wrong: bool  # it would have been acted on, with another meaning
    cpu_s: float


def roadcall(settings: Settings, sound: Samples, grammar: Grammar) -> tuple[list[Reading], float]:
    ear, began = Ear(settings, lambda: (grammar, Context())), time.process_time()
    return [heard.reading for heard in (*ear.feed(sound), *ear.flush())], time.process_time() - began


def stock(size: str, prompted: bool, sound: Samples, grammar: Grammar) -> tuple[list[Reading], float]:
    text, cpu_s = peers.transcribe(sound, size, " ".join(grammar.examples()) if prompted else None)
    return [grammar.read(text)], cpu_s


OURS: dict[str, Listener] = {
    "Roadcall": partial(roadcall, Settings()),
    "Roadcall, small profile": partial(roadcall, Settings(profile="small")),
}
PEERS: dict[str, Listener] = {
    "Stock base.en": partial(stock, "base.en", False),
    "Stock base.en, prompt": partial(stock, "base.en", True),
}
SLOW_PEER: dict[str, Listener] = {"Stock small.en, prompt": partial(stock, "small.en", True)}


def run(listener: Listener, trial: Trial) -> Outcome:
    """As `roadcall hear` does, this takes the first utterance that meant something."""
    readings, cpu_s = listener(trial.sound(), grammar_for(trial.line.game, trial.line.players))
    heard = " ".join(reading.text for reading in readings)
    reading = next((reading for reading in readings if reading.meanings), Reading(heard))
    if trial.group == "digits":
        right = digits_in(re.sub(r"(?<=\d)(?=\d)", " ", heard)) == trial.line.say
        return Outcome(trial, heard, right, bool(reading.meanings), cpu_s)
    right = agree(trial.line.means, reading.meaning.as_json())
    return Outcome(trial, heard, right, bool(reading.meanings) and not right and not reading.rival, cpu_s)
