"""Recording the pieces with Piper, into one Opus file with an index."""

import json
import shutil
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from hashlib import sha256
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
import numpy as np
import onnx
import soundfile
import soxr
from piper import PiperConfig, PiperVoice
from piper.patch_voice_with_alignment import add_alignment_output
from rich.console import Console
from rich.progress import track

from voice.downloads import made_once, models_folder
from voice.files import replacing
from voice.listening.runtime import session
from voice.machine import threads
from voice.samples import RATE, Samples
from voice.speaking.models import PiperModel
from voice.speaking.pieces import VERSION, Index, Listing, Piece, Span
from voice.speaking.renderers import PIPER_NOISE, PIPER_TIMING_NOISE
from voice.speaking.shaping import LEAD_S, SPEECH_RATE, TRAIL_S, amplified, edges, gain_for

# A piece from inside a clause is said between these, and cut out where their consonants close the mouth.
BEFORE, AFTER = "Pat", "Tom"
JOIN_S = 0.008  # of silence, at most, at an end that other words will meet
APART_S = 0.03  # between pieces in the file
QUALITY = {"compression_level": 0.945}  # about 20 kbit/s
SOUND, INDEX = "voice.opus", "pieces.json"


class Take(NamedTuple):
    sound: Samples
    breaks: list[int]  # between its words


def record(script: Mapping[Piece, bool], piper: PiperModel) -> dict[str, bytes]:
    """It is kept with the models, and so is each take, so that a later build records only what is new."""

    def fill(folder: Path) -> None:
        for earlier in {*folder.parent.glob(f"{piper.name}-whole-*")} - {folder}:
            shutil.rmtree(earlier, ignore_errors=True)
        with soundfile.SoundFile(folder / SOUND, "w", SPEECH_RATE, 1, "OPUS", format="OGG", **QUALITY) as opus:
            index = _recorded(script, piper, opus.write)
        (folder / INDEX).write_bytes(msgspec.json.encode(Listing(index)))

    stamp = sha256(repr((script, QUALITY)).encode()).hexdigest()[:12]
    kept = made_once(models_folder() / f"pieces-{VERSION}" / f"{piper.name}-whole-{stamp}", fill)
    return {SOUND: (kept / SOUND).read_bytes(), f"models/{INDEX}": (kept / INDEX).read_bytes()}


def _recorded(script: Mapping[Piece, bool], piper: PiperModel, write: Callable[[Samples], object]) -> Index:
    index: dict[str, dict[str, Span]] = {}
    studio, at = _Studio(piper), 0
    with ThreadPoolExecutor(threads()) as pool:
        takes = zip(script, pool.map(studio.take, script, script.values()), strict=True)
        for piece, take in track(takes, "Recording the voice", len(script), console=Console(stderr=True)):
            index.setdefault(piece.words, {})[piece.mark] = Span(at, len(take.sound))
            for word, span in _single_words(piece, take, at):
                index.setdefault(word.words, {}).setdefault(word.mark, span)
            write(sound := np.pad(take.sound, (0, int(APART_S * SPEECH_RATE))))
            at += len(sound)
    return index


def _single_words(piece: Piece, take: Take, at: int) -> Iterator[tuple[Piece, Span]]:
    """They cost no more sound, and can say a sentence that no book has."""
    words = piece.words.split()
    if len(words) == len(take.breaks) + 1 > 1:  # Piper runs some small words together
        marks = [*[""] * len(take.breaks), piece.mark]
        for word, mark, (start, end) in zip(words, marks, pairwise([0, *take.breaks, len(take.sound)]), strict=True):
            yield Piece(word, mark), Span(at + start, end - start, is_cut_out=True)


class _Studio:
    def __init__(self, piper: PiperModel) -> None:
        self._piper, self._folder = piper, models_folder() / f"pieces-{VERSION}" / piper.name
        self._folder.mkdir(parents=True, exist_ok=True)
        self._model = piper.fetch()

    def take(self, piece: Piece, follows: bool) -> Take:
        text = f"{BEFORE * follows} {piece.words}{piece.mark or f' {AFTER}.'}".strip()
        path = self._folder / f"{sha256(text.encode()).hexdigest()[:24]}.npz"
        if not path.exists():
            sound, breaks = self._cut(*self._say(text), follows, goes_on=not piece.mark)
            with replacing(path) as draft:
                np.savez(draft, sound=sound.astype(np.float16), breaks=breaks)
        with np.load(path) as kept:
            return Take(kept["sound"].astype(np.float32), kept["breaks"].tolist())

    @cached_property
    def _voice(self) -> Any:
        """It also gives the length of each phoneme."""
        add_alignment_output(model := onnx.load(self._model))
        config = PiperConfig.from_dict(json.loads(self._model.with_suffix(".onnx.json").read_bytes()))
        return PiperVoice(session(model.SerializeToString()), config)

    def _say(self, text: str) -> Take:
        voice = self._voice
        phonemes = [each for sentence in voice.phonemize(text) for each in sentence]
        ids = np.array([voice.phonemes_to_ids(phonemes)], np.int64)
        scales = np.array([PIPER_NOISE, self._piper.length, PIPER_TIMING_NOISE], np.float32)
        inputs = {"input": ids, "input_lengths": np.array(ids.shape[1:], np.int64), "scales": scales}
        sound, lengths = voice.session.run(None, inputs)
        # The page plays at `RATE`, and anything higher would come out as noise.
        sound = soxr.resample(soxr.resample(sound.ravel(), voice.config.sample_rate, RATE), RATE, SPEECH_RATE)
        ends = np.cumsum(lengths.ravel()) * len(sound) / lengths.sum()
        spaces = np.flatnonzero(ids[0] == voice.config.phoneme_id_map[" "][0])
        return Take(amplified(sound, gain_for(sound)), [int(ends[space]) for space in spaces])

    @staticmethod
    def _cut(sound: Samples, breaks: list[int], follows: bool, goes_on: bool) -> Take:
        first, last = breaks[0] if follows else 0, breaks[-1] if goes_on else len(sound)
        start, end = (first + edge for edge in edges(sound[first:last]))
        start = max(first, start - int((JOIN_S if follows else LEAD_S) * SPEECH_RATE))
        end = min(last, end + int((JOIN_S if goes_on else TRAIL_S) * SPEECH_RATE))
        return Take(sound[start:end], [each - start for each in breaks if start < each < end])
