"""Roadcall in Chromium, as a phone would run it."""
