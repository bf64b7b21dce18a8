"""A fixed piece of plain Python work, so that timings compare across machines."""

import math
import time

# On the machine where the peers were measured, and for which targets in seconds are stated.
REFERENCE_SECONDS = 0.0087


def yardstick() -> float:
    """CPU seconds that the work takes here: the best of 15 runs. The work must never change."""
    points = [(i * 7 % 36 + i / 300, i * 11 % 36 + i / 500) for i in range(200)]
    best = math.inf
    for _ in range(15):
        start = time.process_time()
        for a in points:
            sorted((math.dist(a, b), b) for b in points if b is not a)
        best = min(best, time.process_time() - start)
    return best
