"""The form that sound takes between parts."""

import numpy as np
from numpy.typing import NDArray

Samples = NDArray[np.float32]
"""Mono, from -1 to 1, at `RATE` unless a rate is given beside it."""

RATE = 16_000
