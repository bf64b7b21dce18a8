"""Asking where to export something, writing it, and saying where it went."""

import webbrowser
from collections.abc import Callable
from functools import partial
from pathlib import Path

from skirmish.errors import Refusal
from skirmish.storage.files.writing import safe_name
from skirmish.ui.toolkit.app import App
from skirmish.ui.toolkit.file_dialog import FileDialog

_VIEWABLE = (".pdf", ".html")


def ask_to_export(
    app: App,
    title: str,
    name: str,
    suffix: str,
    write: Callable[[Path], object],
    done: str = "Saved as",
) -> None:
    def export(path: Path) -> None:
        write(path)
        announce_file(app, path, done)

    ask_where(app, title, name, suffix, export)


def ask_where(app: App, title: str, name: str, suffix: str, then: Callable[[Path], None]) -> None:
    app.push(FileDialog(title, [suffix], then, save_as=safe_name(name) + suffix))


def announce_file(app: App, path: Path, done: str = "Saved as") -> None:
    """Say where a file is, and offer to open it if it is one to read or print."""
    open_it = partial(app.run_in_background, partial(_open, path))
    offer = ("Open it", open_it) if path.suffix.lower() in _VIEWABLE else None
    app.toasts.add(f"{done} {path}", "good", offer)


def _open(path: Path) -> None:
    if not webbrowser.open(path.absolute().as_uri()):
        raise Refusal(f"No program was found to open {path}")
