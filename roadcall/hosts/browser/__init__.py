"""Roadcall inside a phone's browser. The page supplies the microphone, the loudspeaker and the storage."""
