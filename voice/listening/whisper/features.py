"""Sound as the encoder takes it. Training uses the same code, so the two cannot drift apart."""

from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from voice.samples import RATE, Samples

PEAK = 0.5  # every utterance is brought to this level, from the front seat or the back
HOP, WINDOW = 160, 400  # the spectrogram's step and window, in samples
FRAME = 2 * HOP  # the encoder sees one frame for every two columns
FRAMES = 1500  # Whisper was trained on 30 seconds, padded with silence
PADDING_FRAMES = 12  # of that silence, this much is computed in full
# The rest of the silence is represented by a few frames, each weighted by how many it replaces. The English models
# attend heavily to the last frames, and stop after one word unless each stretch between these edges has its own frame.
LAST_EDGES = (1446, 1472, FRAMES)
SPACING = np.linspace(0, 1, 12, endpoint=False) ** 1.5  # of the frames before those edges: closest near the speech
MULTILINGUAL_SPACING = np.linspace(0, 1, 90, endpoint=False)  # these models need many, evenly spaced


def features(samples: Samples, bands: int, multilingual: bool = False) -> dict[str, NDArray[Any]]:
    """The encoder's inputs for up to 20 seconds, at a cost in proportion to their length."""
    dense = len(samples) // FRAME + PADDING_FRAMES
    spacing = MULTILINGUAL_SPACING if multilingual else SPACING
    edges = np.append(dense + (LAST_EDGES[0] - dense) * spacing, LAST_EDGES)
    sparse = (edges[:-1] + edges[1:]) // 2
    levelled = samples * np.float32(PEAK / np.abs(samples).max(initial=1e-9))
    return {
        "spectrogram": _spectrogram(np.pad(levelled, (0, (dense + 2) * FRAME - len(samples))), bands),
        "frames": np.append(np.arange(dense), np.full(len(sparse), dense)).astype(np.int64),
        "positions": np.append(np.arange(dense), sparse).astype(np.int64),
        "weight": np.log(np.append(np.ones(dense), np.diff(edges))).astype(np.float32),
    }


def _spectrogram(samples: Samples, bands: int) -> NDArray[np.float32]:
    windows = np.lib.stride_tricks.sliding_window_view(np.pad(samples, WINDOW // 2, "reflect"), WINDOW)[::HOP]
    power = np.abs(np.fft.rfft(windows[:-1] * np.hanning(WINDOW + 1)[:-1].astype(np.float32))) ** 2
    # einsum keeps clear of BLAS, whose idle threads would spin on the other cores.
    bels = np.log10(np.einsum("mf,tf->mt", _mel_filters(bands), power).clip(1e-10))
    return np.asarray(bels.clip(bels.max() - 8)[None] / 4 + 1, np.float32)


@cache
def _mel_filters(bands: int) -> NDArray[np.float32]:
    """Slaney's triangular filters: evenly spaced up to 1 kHz, and by ratio above."""
    step = np.log(6.4) / 27
    mels = np.linspace(0, 15 + np.log(RATE / 2 / 1000) / step, bands + 2)
    edges = np.where(mels < 15, mels * 1000 / 15, 1000 * np.exp(step * (mels - 15)))
    hz = np.fft.rfftfreq(WINDOW, 1 / RATE)
    corners = np.lib.stride_tricks.sliding_window_view(edges, 3)
    return np.array([np.interp(hz, three, [0, 2 / (three[2] - three[0]), 0]) for three in corners], np.float32)
