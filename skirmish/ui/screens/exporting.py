"""Asking where a copy of something should go, writing it, and saying so."""

from collections.abc import Callable
from pathlib import Path

from skirmish.files.writing import safe_name
from skirmish.ui.app import App
from skirmish.ui.widgets.file_dialog import FileDialog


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
        app.toast(f"{done} {path}", "good")

    app.push(FileDialog(title, [suffix], export, save_as=safe_name(name) + suffix))
