"""Sound to words, and words to sound. Knows no game."""

import logging
import os

# ONNX Runtime reports to its maker unless this is set before it loads. Worker processes inherit it.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

# Callers are told of every failure, so a program with no log of its own does not need them printed too.
logging.getLogger(__name__).addHandler(logging.NullHandler())
