"""Saving utterances with what was understood, for a family that wants to report a miss."""

import json
import sys
import tempfile
import time
from pathlib import Path

from grammars.grammar import Grammar
from grammars.meaning import NOTHING
from grammars.proposal import Proposal
from roadcall.errors import RoadcallError
from voice.samples import RATE, Samples

VERSION = 1
INDEX = "utterances.jsonl"


class Keeper:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._warned = False
        try:
            folder.mkdir(parents=True, exist_ok=True)
            (folder / INDEX).touch()
        except OSError as error:
            raise RoadcallError(f"Cannot save utterances in {folder}: {error.strerror}. Choose another.") from None

    def keep(self, samples: Samples, proposal: Proposal, grammar: Grammar) -> None:
        """A full disk costs the recordings, and not the game."""
        import soundfile  # a browser has none, and keeps no sound

        means, why = (
            (proposal.likeliest[0], "") if proposal.likeliest else (NOTHING, proposal.why or "not for the game")
        )
        line = {"say": proposal.text, "means": means.as_json(), "why": why}
        scene = {"game": grammar.game, "players": grammar.players}
        try:
            stamp = time.strftime("%Y%m%d-%H%M%S-")
            with tempfile.NamedTemporaryFile(suffix=".flac", prefix=stamp, dir=self._folder, delete=False) as file:
                soundfile.write(file.name, samples.clip(-1, 1), RATE)
            with (self._folder / INDEX).open("a", encoding="utf-8") as index:
                print(json.dumps({"version": VERSION, "file": Path(file.name).name, **line, **scene}), file=index)
        except (OSError, soundfile.SoundFileError, AssertionError):  # soundfile asserts that a write was whole
            if not self._warned:
                print(f"Cannot save utterances in {self._folder}. Free some disk space.", file=sys.stderr)
            self._warned = True
