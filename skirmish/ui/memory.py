"""Having the C library give back the memory of pictures that the window has let go of."""

import ctypes
import platform
import sys

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3
_LARGE = 2**20


def give_back_large_blocks() -> None:
    """Once glibc has freed one large block, it keeps all later ones: 40 MB after a photo."""
    if sys.platform == "linux" and platform.libc_ver()[0] == "glibc":
        for threshold in (_M_MMAP_THRESHOLD, _M_TRIM_THRESHOLD):
            ctypes.CDLL(None).mallopt(threshold, _LARGE)
