"""Giving memory back to the system."""

import ctypes
import sys


def release_memory() -> None:
    """glibc keeps what a model's run has freed, which comes to about 100 MB between hearing and speaking."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
