"""The packaged app's start: it opens the title screen or a file, or runs a command."""

import os
import sys
from collections.abc import Sequence
from pathlib import Path
from textwrap import fill, shorten
from threading import Thread

from skirmish import cli, system
from skirmish.cli.output import UNUSABLE_INPUT, note
from skirmish.errors import Refusal
from skirmish.interpreter import tune_interpreter

_UNEXPECTED_ERROR = 1  # the exit status that Python gives one


def main(arguments: Sequence[str]) -> int:
    """Run the app, and return its exit status. A first argument that is no command is a file."""
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:  # Windows gives none to a program without a console
            setattr(sys, name, Path(os.devnull).open("w", encoding="utf-8"))  # noqa: SIM115
    _restore_library_path()
    if arguments and (arguments[0] in cli.COMMANDS or arguments[0].startswith("-")):
        return cli.main(arguments)
    try:
        _open_window(Path(arguments[0]) if arguments else None)
    except Refusal as refusal:
        _tell(str(refusal))
        return UNUSABLE_INPUT
    except Exception as error:
        from skirmish.error_log import where_logged, write_log

        cause = shorten(f"{type(error).__name__}: {error}", 300, placeholder="...")
        _tell("Skirmish Table met an error and must close.", cause, where_logged(write_log(error)))
        return _UNEXPECTED_ERROR
    return 0


def _restore_library_path() -> None:
    """Keep other programs, such as a PDF viewer, from loading the app's libraries on Linux.

    PyInstaller sets the path to them. A worker process needs it, so each sets it again for itself.
    """
    if hasattr(sys, "frozen") and system.LINUX:
        os.environ.pop("LD_LIBRARY_PATH", None)
        if original := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
            os.environ["LD_LIBRARY_PATH"] = original
        os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"


def _open_window(file: Path | None) -> None:
    tune_interpreter()
    from skirmish.cli.desktop.file_type import register
    from skirmish.ui.launch import open_title

    if not file:
        Thread(target=register, args=[Path(sys.executable)]).start()
    open_title(file)


def _tell(*paragraphs: str) -> None:
    """Tell the player why the app stops, in a message box and on any terminal."""
    note(" ".join(paragraphs))
    from skirmish.ui.toolkit.display import show_error

    # SDL does not wrap a message on Linux.
    show_error("\n\n".join(fill(each, 90, break_on_hyphens=False) for each in paragraphs))
