"""Sharing the computer: its cores and its memory."""

import ctypes
import os
import sys

MOST_THREADS = 4  # these small models gain nothing from more


def threads() -> int:
    return min(MOST_THREADS, len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1)


def release_memory() -> None:
    """glibc keeps what a model's run has freed, which comes to about 100 MB between hearing and speaking."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
