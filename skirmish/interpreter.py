"""Settings of the interpreter, for the processes that are ours: commands and their workers."""

import atexit
import gc
import os


def tune_interpreter() -> None:
    """These save a quarter of a short command's time, and a twentieth of a battle's."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # nothing here multiplies big matrices
    # Seldom, or the collector combs the imports over and over; but deep, or old battles pile up.
    gc.set_threshold(20_000, 1, 1)
    atexit.register(gc.freeze)  # or it combs everything once more on the way out
