"""Joins a conversation to the microphone, the loudspeaker and sound files."""

from roadcall.sound.check import Check
from roadcall.sound.checks import checks, fetch_voice, has_microphone, has_speaker
from roadcall.sound.running import run

__all__ = ["Check", "checks", "fetch_voice", "has_microphone", "has_speaker", "run"]
