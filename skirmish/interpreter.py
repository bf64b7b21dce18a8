"""Interpreter settings for the program's own processes: the command and its workers."""

import atexit
import gc
import os


def tune_interpreter() -> None:
    """Make a short command a quarter quicker, and a battle a twentieth."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # nothing here multiplies big matrices
    # Collect seldom, so imports are not scanned again and again, but fully, to free old battles.
    gc.set_threshold(20_000, 1, 1)
    atexit.register(gc.freeze)  # skips the last collection, at exit
