"""Roadcall inside a phone's browser. The page supplies the microphone, the voice and the storage."""
