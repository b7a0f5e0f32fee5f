"""What a host tells the conversation about itself, once, as it opens."""

from collections.abc import Callable
from dataclasses import dataclass, field

from roadcall.conversation.secrecy import Phones


@dataclass(frozen=True, slots=True)
class Host:
    """The defaults are those of typed play, with no pages."""

    microphone_s: Callable[[], float] | None = None  # a live microphone's clock, which runs on during decoding
    phones: Phones = field(default_factory=Phones)
    has_one_deck: bool = False  # no game can name its own, so every deal follows the setting
