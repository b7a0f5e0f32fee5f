"""Whisper's tokens, and which of them English speech can use."""

import re
from itertools import pairwise
from pathlib import Path
from typing import Any

import msgspec
import numpy as np

PIECE = re.compile(r"'(?:s|t|re|ve|m|ll|d)| ?[^\W\d_]+| ?\d+| ?[^\s\w]+|_")
# Leaves out other scripts, and the brackets and notes with which Whisper describes noise and music.
SPEECH = re.compile(r" ?[A-Za-z0-9À-ÿ'.,?!-]+")
# A tuned model ends a turn with the mark of subtitles and a time, and says when two people speak at once.
CHANGE, TOGETHER = " >>", " &"
ENGLISH_END = 50_256  # the English-only models keep the tokens of GPT-2
PROMPT_TOKENS = 160  # each costs time at every utterance


class _Model(msgspec.Struct):
    vocab: dict[str, int]


class _Stored(msgspec.Struct):
    """Only what is needed of `tokenizer.json`, since the rest would take 10 MB."""

    model: _Model
    added_tokens: list[dict[str, Any]]


class Vocabulary:
    def __init__(self, path: Path, tuned: bool = False) -> None:
        stored = msgspec.json.decode(path.read_bytes(), type=_Stored)
        visible = [*range(33, 127), *range(161, 173), *range(174, 256)]
        hidden = [byte for byte in range(256) if byte not in visible]
        to_bytes = {256 + index: byte for index, byte in enumerate(hidden)}  # as GPT-2 writes them in JSON
        self._ranks = {text.translate(to_bytes).encode("latin-1"): n for text, n in stored.model.vocab.items()}
        self.special: dict[str, int] = {token["content"].strip("<|>"): token["id"] for token in stored.added_tokens}
        self.end = self.special["endoftext"]
        self.change, self.together = self._ranks[CHANGE.encode()], self._ranks[TOGETHER.encode()]
        self.first_time = self.special["notimestamps"] + 1  # each token from here on is one frame later
        self.multilingual = self.end > ENGLISH_END
        self.texts = [""] * (self.end + 1)
        for piece, token in self._ranks.items():
            if token < self.end and SPEECH.fullmatch(text := piece.decode(errors="replace")):
                self.texts[token] = text
        if tuned:
            self.texts[self.change], self.texts[self.together] = CHANGE, TOGETHER
        self.barred = np.array([0 if text else -np.inf for text in self.texts[:-1]] + [0], np.float32)

    def encode(self, text: str) -> list[int]:
        """Byte-pair encoding, in which a token's number is also its turn to be merged."""
        tokens: list[int] = []
        for piece in PIECE.findall(text):
            parts = [bytes([byte]) for byte in piece.encode(errors="ignore")]
            while merges := [
                (self._ranks[a + b], at) for at, (a, b) in enumerate(pairwise(parts)) if a + b in self._ranks
            ]:
                _, at = min(merges)
                parts[at : at + 2] = [parts[at] + parts[at + 1]]
            tokens += (self._ranks[part] for part in parts)
        return tokens

    def opening(self, before: str) -> list[int]:
        """The tokens that a transcript follows. `before` stands as earlier speech, whose spelling Whisper copies."""
        task = ["startoftranscript", *(["en", "transcribe"] if self.multilingual else []), "notimestamps"]
        earlier = [self.special["startofprev"], *self.encode(f" {before}")[-PROMPT_TOKENS:]] if before else []
        return [*earlier, *(self.special[name] for name in task)]
