"""What listening needs from native code: the computer's own libraries, or else what a browser has."""

import sys
from pathlib import Path
from typing import Any

from voice.samples import RATE

IN_A_BROWSER = sys.platform == "emscripten"
SUPPRESSION = 2  # WebRTC's level: 18 dB


def session(model: Path | bytes, threads: int = 1, *, optimise: bool = True) -> Any:
    """ONNX Runtime, set up for a machine that has other work to do."""
    if IN_A_BROWSER and isinstance(model, Path):
        from voice.listening.browser_runtime import Session

        return Session(model)
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.log_severity_level = 4  # failures arrive as exceptions
    options.enable_mem_pattern = False  # no two utterances have the same shape
    options.enable_cpu_mem_arena = False  # or the longest utterance would keep its memory for the whole trip
    if not optimise:
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    options.add_session_config_entry("session.force_spinning_stop", "1")
    return onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])


def noise_suppressor() -> Any:
    if IN_A_BROWSER:
        from voice.listening.wiener import WienerSuppressor

        return WienerSuppressor()
    from pywebrtc_audio import NoiseSuppressor

    return NoiseSuppressor(RATE, level=SUPPRESSION)


def echo_canceller() -> Any:
    """WebRTC's."""
    if IN_A_BROWSER:
        from voice.listening.browser_runtime import EchoCanceller as InTheBrowser

        return InTheBrowser()
    from pywebrtc_audio import EchoCanceller

    return EchoCanceller(RATE)
