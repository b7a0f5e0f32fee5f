"""ONNX Runtime, set up for a machine that has other work to do."""

from pathlib import Path

import onnxruntime


def session(model: Path | bytes, threads: int = 1) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.log_severity_level = 4  # failures arrive as exceptions
    options.enable_mem_pattern = False  # no two utterances have the same shape
    options.enable_cpu_mem_arena = False  # or the longest utterance would keep its memory for the whole trip
    options.add_session_config_entry("session.force_spinning_stop", "1")
    return onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
