"""Tuning Whisper for calls in a car. See docs/hearing.md."""
