"""Sound to words, and words to sound. Knows no game."""

import os

from voice.errors import VoiceError

__all__ = ["VoiceError"]

# ONNX Runtime reports to its maker unless this is set before it loads. Worker processes inherit it.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
