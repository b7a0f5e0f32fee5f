"""Changing the settings by voice: louder, slower, fewer words, American."""

from collections.abc import Mapping

from grammars.meaning import Meaning
from grammars.sentences import joined
from grammars.sentences.trip import SAY
from roadcall.storage.settings import RANGES, Settings

# About 3 dB, and a change of pace that can just be noticed.
STEPS = {
    "louder": ("volume", 1.4),
    "softer": ("volume", 1 / 1.4),
    "faster": ("speed", 1.12),
    "slower": ("speed", 1 / 1.12),
}
SWITCHES: dict[str, Mapping[str, object]] = {
    "normal-volume": {"volume": Settings().volume},
    "fewer-words": {"fewer_words": True},
    "more-words": {"fewer_words": False, "read_backs": True},
    "no-read-backs": {"read_backs": False},
    "read-backs": {"read_backs": True},
    "no-sounds": {"sounds": False},
    "sounds": {"sounds": True},
    "name-only": {"wake_word": "Roadcall"},
    "everything": {"wake_word": ""},
    "american": {"english": "american"},
    "british": {"english": "british"},
}


def adjustment(settings: Settings, meaning: Meaning) -> tuple[Mapping[str, object], str]:
    """The settings to change, and what to say."""
    how = str(meaning.adjust)
    if how == "volume":
        percent = min(100, meaning.count or 0)
        sentence = {0: "adjust.least-volume", 100: "adjust.full-volume"}.get(percent, "adjust.volume")
        return {"volume": round(RANGES["volume"][0] * _louder_by(percent), 2)}, SAY(sentence, percent=percent)
    said = SAY.section("adjust")[how]
    if how == "name-only" and settings.wake_word:  # the family's own stays
        return {}, said
    if how in SWITCHES:
        voiceless = how == "american" and settings.voice != "system" and not _has_american_voice()
        return SWITCHES[how], joined(said, SAY("adjust.fetch-voice") if voiceless else "")
    key, factor = STEPS[how]
    if percent := meaning.get("by"):
        factor = _louder_by(percent if factor > 1 else -percent)
    least, most = RANGES[key]
    value = round(min(most, max(least, getattr(settings, key) * factor)), 2)
    return ({}, SAY("adjust.limit")) if value == getattr(settings, key) else ({key: value}, said)


def _louder_by(percent: int) -> float:
    """Shares of the volume are even in decibels, as the ear hears them. Normal is about 70 percent."""
    least, most = RANGES["volume"]
    return float((most / least) ** (percent / 100))


def _has_american_voice() -> bool:
    from voice.speaking.models import SMALL  # which loads NumPy, and typed play need not

    return SMALL.is_present()
