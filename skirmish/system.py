"""What differs between Linux, macOS and Windows. No other module asks which one this is."""

import ctypes
import platform
import sys

# Read these as `system.MAC`, not through `from`, so that a test can imitate another system.
LINUX = sys.platform == "linux"
MAC = sys.platform == "darwin"
WINDOWS = sys.platform == "win32"

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3
_LARGE_BLOCK = 2**20


def release_large_blocks() -> None:
    """Make the C library return the memory of each large picture as soon as it is freed.

    Once glibc has freed one large block, it keeps all later ones: 40 MB after a photo.
    """
    if LINUX and platform.libc_ver()[0] == "glibc":
        for threshold in (_M_MMAP_THRESHOLD, _M_TRIM_THRESHOLD):
            ctypes.CDLL(None).mallopt(threshold, _LARGE_BLOCK)
