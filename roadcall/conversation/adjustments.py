"""Louder, slower and fewer words."""

from contextlib import suppress

from grammars.sentences.trip import SAY
from roadcall.errors import RoadcallError
from roadcall.settings import RANGES, Settings, save_settings

# About 3 dB, and a change of pace that can just be noticed.
STEPS = {
    "louder": ("volume", 1.4),
    "softer": ("volume", 1 / 1.4),
    "faster": ("speed", 1.12),
    "slower": ("speed", 1 / 1.12),
}


def adjust(settings: Settings, how: str) -> tuple[Settings, str]:
    """The new settings, which are remembered for next time, and what to say."""
    change: dict[str, object]
    if how in STEPS:
        key, factor = STEPS[how]
        least, most = RANGES[key]
        value = round(min(most, max(least, getattr(settings, key) * factor)), 2)
        if value == getattr(settings, key):
            return settings, SAY("adjust.limit")
        change = {key: value}
    else:
        change = {"fewer_words": how == "fewer-words"}
    return remembered(settings, change), SAY(f"adjust.{how}")


def remembered(settings: Settings, change: dict[str, object]) -> Settings:
    with suppress(RoadcallError):  # it still holds for this journey
        save_settings(change)
    return settings.changed(change)
