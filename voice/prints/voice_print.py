"""What is kept of a voice."""

from collections.abc import Iterable
from dataclasses import dataclass, field

MODEL = "whisper-base.en-prints-1"  # change it whenever network.onnx changes: stored voices are then set aside
SIZE = 321  # numbers in a print


@dataclass(frozen=True, slots=True)
class VoicePrint:
    """A few hundred numbers that describe a voice. Neither the sound nor the words can be played back from them."""

    vector: tuple[float, ...] = field(repr=False)  # the last says how commonplace the voice is
    seconds: float  # of speech


def joined(prints: Iterable[VoicePrint]) -> VoicePrint:
    """One print from several, each counting for its length."""
    prints = list(prints)
    seconds = sum(each.seconds for each in prints)
    shares = ([value * each.seconds / seconds for value in each.vector] for each in prints)
    return VoicePrint(tuple(map(sum, zip(*shares, strict=True))), seconds)
