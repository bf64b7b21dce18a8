"""Repeatable noise, the same on every machine and in every run."""

import random

import numpy as np
from numpy.typing import NDArray


def uniform(count: int, seed: int) -> NDArray[np.float64]:
    """`count` numbers from 0 up to 1."""
    # Importing numpy.random would cost the window several megabytes.
    return np.asarray(np.frombuffer(random.Random(seed).randbytes(2 * count), "<u2") / 65536)


def clouds(size: int, seed: int, octaves: dict[int, float]) -> NDArray[np.float32]:
    """A square of noise that tiles, with mean 0 and spread 1.

    `octaves` gives the weight of each number of blobs across the square.
    """
    total = np.zeros((size, size), np.float32)
    for blobs, weight in octaves.items():
        lattice = uniform(blobs * blobs, seed + blobs).reshape(blobs, blobs).astype(np.float32)
        total += weight * _stretch(_stretch(lattice, size).T, size)
    return np.asarray((total - total.mean()) / total.std())


def _stretch(rows: NDArray[np.float32], size: int) -> NDArray[np.float32]:
    """Interpolate smoothly to `size` rows, wrapping from the last row to the first."""
    along = np.arange(size) * len(rows) / size
    row = along.astype(int)
    share = (along - row).astype(np.float32)[:, None]
    share = share * share * (3 - 2 * share)
    return np.asarray(rows[row] * (1 - share) + rows[(row + 1) % len(rows)] * share)
