"""Joins a conversation to the microphone, the loudspeaker and sound files."""

from roadcall.sound.checks import Check, checks, fetch_voice, has_microphone, has_speaker
from roadcall.sound.running import run

__all__ = ["Check", "checks", "fetch_voice", "has_microphone", "has_speaker", "run"]
