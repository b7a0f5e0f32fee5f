"""Silero VAD: how likely each moment is to be speech."""

from pathlib import Path

import numpy as np

from voice.listening.runtime import noise_suppressor, session
from voice.samples import RATE, Samples

FRAME = 512  # samples that Silero judges at a time: 32 ms
FRAME_S = FRAME / RATE
CONTEXT = 64  # samples of the previous frame that it sees as well
STEP = RATE // 100  # samples that the noise suppressor takes at a time
LEAST_PEAK = 0.1  # fainter sound is brought up to this, since Silero is late to notice it
MOST_GAIN = 50
FADE = 0.96  # of the recent peak, at each frame, so that a whisper can follow a shout within three seconds
SETTLING = 9  # frames at the start, during which Silero takes any sound for faint speech


class Detector:
    """Road noise is suppressed first, or Silero misses a third of the speech at 0 dB. Whisper does better without."""

    def __init__(self) -> None:
        self._session = session(Path(__file__).with_name("silero_vad.onnx"))
        self._state = np.zeros((2, 1, 128), np.float32)
        self._context: Samples = np.zeros(CONTEXT, np.float32)
        self._suppressor = noise_suppressor()
        self._noisy: Samples = np.zeros(0, np.float32)
        self._clean: Samples = np.zeros(STEP, np.float32)
        self._frames, self._peak = 0, 0.0

    def __call__(self, frame: Samples) -> float:
        """The chance that the next `FRAME` samples are speech."""
        if not frame.any():  # muted: skip it, or the suppressor would forget what the road sounds like
            return 0.0
        self._peak = max(float(np.abs(frame).max()), FADE * self._peak)
        frame = self._suppressed(frame) * np.float32(min(MOST_GAIN, max(1, LEAST_PEAK / self._peak)))
        inputs = {"input": np.append(self._context, frame)[None], "state": self._state, "sr": np.array(RATE, np.int64)}
        chance, self._state = self._session.run(None, inputs)
        self._context = frame[-CONTEXT:]
        self._frames += 1
        return float(chance[0, 0]) * (1 if self._frames > SETTLING else 0.5)

    def _suppressed(self, frame: Samples) -> Samples:
        noisy = np.append(self._noisy, frame)
        whole = len(noisy) // STEP * STEP
        clean = np.append(self._clean, self._suppressor.process(noisy[:whole]))
        self._noisy, self._clean = noisy[whole:], clean[FRAME:]
        return clean[:FRAME]
