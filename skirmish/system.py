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
_USUAL_DPI = 96
_MAC_KEYS = {
    "Ctrl": "Cmd",
    "Alt": "Option",
    "Backspace": "Delete",
    "Enter": "Return",
    "F11": "Ctrl + Cmd + F",  # after Ctrl, or that would be replaced here too
    "Page Up": "Fn + Up",
    "Page Down": "Fn + Down",
    "Home": "Fn + Left",
    "End": "Fn + Right",
}

# SDL reads these from the environment, and ignores those that are for another system.
SDL_HINTS = {
    "SDL_WINDOWS_DPI_SCALING": "1",  # true pixels, and sizes and positions in points as on a Mac
    "SDL_IME_SHOW_UI": "1",  # or Windows hides an input method's list of choices
    "SDL_MAC_CTRL_CLICK_EMULATE_RIGHT_CLICK": "1",
}


def key_names(text: str) -> str:
    """The text with a PC's names for keys replaced by those of this system's keyboard."""
    if MAC:
        for name, mac_name in _MAC_KEYS.items():
            text = text.replace(name, mac_name)
    return text


def wheel_units_per_notch() -> int:
    """How many of SDL's wheel units make a notch. A Mac counts lines, and a notch is three."""
    return 3 if MAC else 1


def window_density(handle: int) -> float | None:
    """The pixels to a point in a window on Windows, or None elsewhere.

    When a display's scale changes there, SDL goes on giving the window's size at the old scale.
    """
    if sys.platform == "win32" and handle:
        return int(ctypes.windll.user32.GetDpiForWindow(ctypes.c_void_p(handle))) / _USUAL_DPI
    return None


def release_large_blocks() -> None:
    """Make the C library return the memory of each large picture as soon as it is freed.

    Once glibc has freed one large block, it keeps all later ones: 40 MB after a photo.
    """
    if LINUX and platform.libc_ver()[0] == "glibc":
        for threshold in (_M_MMAP_THRESHOLD, _M_TRIM_THRESHOLD):
            ctypes.CDLL(None).mallopt(threshold, _LARGE_BLOCK)
