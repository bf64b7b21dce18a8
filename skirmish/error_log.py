"""The file in the player's folder that keeps the traceback of each unexpected error."""

import platform
import traceback
from datetime import datetime
from pathlib import Path

from skirmish.folders import home
from skirmish.version import name_and_version


def write_log(error: Exception) -> Path | None:
    """Add an error's traceback to the log. Returns the file, or None if it cannot be written."""
    about = f"{name_and_version()}, Python {platform.python_version()}"
    heading = f"{datetime.now():%Y-%m-%d %H:%M:%S} {about}, {platform.platform()}"
    traceback.print_exception(error)
    path = home() / "errors.log"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("a", encoding="utf-8", errors="backslashreplace") as file:
            print(heading, "".join(traceback.format_exception(error)), sep="\n", file=file)
    except OSError:
        return None
    return path


def where_logged(log: Path | None) -> str:
    """A sentence that tells the player where `write_log` has put the details."""
    return f"The details are in {log}" if log else "The error log could not be written."
