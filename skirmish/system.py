"""What differs between Linux, macOS and Windows. No other module asks which one this is."""

import ctypes
import os
import platform
import stat
import string
import sys
from contextlib import suppress
from pathlib import Path

# Read these as `system.MAC`, not through `from`, so that a test can imitate another system.
LINUX = sys.platform == "linux"
MAC = sys.platform == "darwin"
WINDOWS = sys.platform == "win32"

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3
_LARGE_BLOCK = 2**20
_USUAL_DPI = 96
_SHCNE_ASSOCCHANGED = 0x08000000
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
    """Replace a PC's names for keys in a text with the names on this system's keyboard."""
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


def desktop_units_per_point() -> float:
    """What SDL's size of the desktop is divided by to give points. On Windows it is in pixels."""
    if sys.platform == "win32":
        return int(ctypes.windll.user32.GetDpiForSystem()) / _USUAL_DPI
    return 1


def release_large_blocks() -> None:
    """Make the C library return the memory of each large picture as soon as it is freed.

    Once glibc has freed one large block, it keeps all later ones: 40 MB after a photo.
    """
    if _has_glibc():
        for threshold in (_M_MMAP_THRESHOLD, _M_TRIM_THRESHOLD):
            ctypes.CDLL(None).mallopt(threshold, _LARGE_BLOCK)


def release_free_memory() -> None:
    """Make the C library return the gaps that many small arrays have left in its heap."""
    if _has_glibc():
        ctypes.CDLL(None).malloc_trim(0)


def _has_glibc() -> bool:
    return LINUX and platform.libc_ver()[0] == "glibc"


def drives() -> dict[str, Path]:
    """The computer's disks, cards and sticks by name. None is touched, since one may be slow."""
    if sys.platform == "win32":
        present = ctypes.windll.kernel32.GetLogicalDrives()
        letters = (each for bit, each in enumerate(string.ascii_uppercase) if present >> bit & 1)
        return {f"{letter}:": Path(f"{letter}:/") for letter in letters}
    user = Path.home().name
    parents = ["/Volumes"] if MAC else [f"/media/{user}", f"/run/media/{user}", "/mnt"]
    found = {} if MAC else {"Computer": Path("/")}  # a Mac's own disk is among its volumes
    for parent in parents:
        with suppress(OSError):
            names = sorted(name for name in os.listdir(parent) if name[0] != ".")  # noqa: PTH208
            found |= {name: Path(parent, name) for name in names}
    return found


def is_hidden(entry: os.DirEntry[str]) -> bool:
    """Whether the system's file manager hides this file or folder."""
    if entry.name.startswith("."):
        return True
    if LINUX:
        return False
    status = entry.stat(follow_symlinks=False)
    on_windows = getattr(status, "st_file_attributes", 0) & stat.FILE_ATTRIBUTE_HIDDEN
    return bool(on_windows or getattr(status, "st_flags", 0) & stat.UF_HIDDEN)


def redirected_encoding() -> str | None:
    """The encoding for output that goes to a file or a pipe, or None to keep Python's choice.

    On Windows, Python chooses an old code page, which lacks even the minus sign.
    """
    return "utf-8" if WINDOWS and not os.environ.get("PYTHONIOENCODING") else None


def set_registry_classes(values: dict[str, str]) -> None:
    """Set the default values of keys among this user's file types on Windows, and tell Explorer."""
    if sys.platform == "win32":
        import winreg

        for name, value in values.items():
            with winreg.CreateKey(winreg.HKEY_CURRENT_USER, rf"Software\Classes\{name}") as key:
                with suppress(FileNotFoundError):
                    if winreg.QueryValueEx(key, "")[0] == value:
                        continue  # telling Explorer makes it draw every icon again
                winreg.SetValueEx(key, "", 0, winreg.REG_SZ, value)
            ctypes.windll.shell32.SHChangeNotify(_SHCNE_ASSOCCHANGED, 0, None, None)
