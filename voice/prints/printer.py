"""From an utterance to its print."""

from functools import cache
from pathlib import Path

from voice.listening.runtime import session
from voice.listening.whisper.features import HOP, features
from voice.prints.voice_print import VoicePrint
from voice.samples import RATE, Samples

NETWORK = Path(__file__).with_name("network.onnx")
BANDS = 80
LONGEST_S = 4.0  # more adds to the delay, and little to the print


class Printer:
    def __init__(self, network: Path = NETWORK) -> None:
        self._session = session(network)

    def __call__(self, samples: Samples, seconds: float) -> VoicePrint:
        """`samples` hold `seconds` of speech, with a little of the road on each side."""
        samples = samples[: round(LONGEST_S * RATE)]
        [vector] = self._session.run(None, {"spectrogram": spectrogram(samples)})
        return VoicePrint(tuple(vector.tolist()), min(seconds, LONGEST_S))


@cache
def printer() -> Printer:
    return Printer()


def spectrogram(samples: Samples) -> Samples:
    """Whisper's, without its padding."""
    return features(samples, BANDS)["spectrogram"][..., : max(1, len(samples) // HOP)].astype("float32")
