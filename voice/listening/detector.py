"""Silero VAD: how likely each moment is to be speech."""

from pathlib import Path

import numpy as np

from voice.listening.runtime import session
from voice.samples import RATE, Samples

FRAME = 512  # samples that Silero judges at a time: 32 ms
FRAME_S = FRAME / RATE
CONTEXT = 64  # and how many of the frame before it also sees


class Detector:
    def __init__(self) -> None:
        self._session = session(Path(__file__).with_name("silero_vad.onnx"))
        self._state = np.zeros((2, 1, 128), np.float32)
        self._context: Samples = np.zeros(CONTEXT, np.float32)

    def __call__(self, frame: Samples) -> float:
        """The chance that the next `FRAME` samples are speech."""
        inputs = {"input": np.append(self._context, frame)[None], "state": self._state, "sr": np.array(RATE, np.int64)}
        chance, self._state = self._session.run(None, inputs)
        self._context = frame[-CONTEXT:]
        return float(chance[0, 0])
