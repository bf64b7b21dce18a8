"""Repeatable noise, the same on every machine and in every run."""

import math
import random

import numpy as np
from numpy.typing import NDArray


def uniform(shape: int | tuple[int, ...], seed: int) -> NDArray[np.float64]:
    """An array of numbers from 0 up to 1."""
    count = shape if isinstance(shape, int) else math.prod(shape)
    # Importing numpy.random would cost the window several megabytes.
    numbers = np.frombuffer(random.Random(seed).randbytes(2 * count), "<u2")
    return np.asarray(numbers.reshape(shape) / 65536)
