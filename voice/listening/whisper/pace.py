"""How quickly this processor runs Whisper, and by which kernel. It is timed once, before anything is downloaded."""

import hashlib
import json
import math
import platform
import re
import time
from contextlib import suppress
from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path

import numpy as np

from voice import machine
from voice.downloads import models_folder
from voice.listening.runtime import session

FILE = "pace-2.json"
# The work of hearing a short call with base.en, as a number of matrix products of one shape. Those of the decoder have
# one row, and those of the encoder have many.
SHAPE = 2048, 512
DECODER_PRODUCTS, ENCODER_PRODUCTS, ENCODER_ROWS = 370, 22, 128
WORTH_CHANGING = 1.5  # the less exact kernel is chosen only if it is this many times as quick


@dataclass(frozen=True, slots=True)
class Pace:
    blockwise: bool  # whether the decoder's better kernel is quick here. A Raspberry Pi 4 lacks its instructions
    call_s: float  # about how long the products of a short call take in base.en


def pace() -> Pace:
    """As stored for this processor, so a memory card that moves to another computer is timed again."""
    path = models_folder() / FILE
    with suppress(OSError, ValueError, LookupError, TypeError):
        stored = json.loads(path.read_bytes())[_processor()]
        return Pace(bool(stored["blockwise"]), float(stored["call_s"]))
    found = _timed()
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps({_processor(): asdict(found)}))
    return found


@cache
def _timed() -> Pace:
    by_blocks_s, by_rows_s = _product_s(1, blockwise=True), _product_s(1, blockwise=False)
    blockwise = by_blocks_s < WORTH_CHANGING * by_rows_s
    decoder_s = DECODER_PRODUCTS * (by_blocks_s if blockwise else by_rows_s)
    call_s = decoder_s + ENCODER_PRODUCTS * _product_s(ENCODER_ROWS, blockwise=False)
    return Pace(blockwise, call_s / math.sqrt(machine.threads()))  # more threads help, but not in proportion


def _product_s(rows: int, *, blockwise: bool) -> float:
    """It counts processor time, so other work does not skew it."""
    from voice.graph import Graph  # slow to import, and needed only once

    random, times = np.random.default_rng(0), []
    graph = Graph(blockwise=blockwise)
    graph.output("y", graph.product(graph.input("x", ["rows", SHAPE[1]]), random.standard_normal(SHAPE, np.float32)))
    product = session(graph.model.SerializeToString())
    inputs = {"x": random.standard_normal((rows, SHAPE[1]), np.float32)}
    for _ in range(3):
        began, runs = time.thread_time(), 0
        while (spent_s := time.thread_time() - began) < 0.03:  # Windows counts in steps of 16 ms
            product.run(None, inputs)
            runs += 1
        times.append(spent_s / max(runs, 1))
    return min(times)


def _processor() -> str:
    described = platform.machine()
    with suppress(OSError):
        described += "".join(re.findall(r"(?m)^(?:Features|flags).*", Path("/proc/cpuinfo").read_text())[:1])
    return hashlib.sha256(described.encode()).hexdigest()[:12]
