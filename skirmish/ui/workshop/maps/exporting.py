"""Writing a map or a scenario as one file, with its pictures in it."""

from pathlib import Path
from typing import TypeVar

from skirmish.files.reading import SINGULAR
from skirmish.files.writing import safe_name, write_toml
from skirmish.ui.app import App
from skirmish.ui.widgets.file_dialog import FileDialog
from skirmish.ui.workshop.craft import Craft

T = TypeVar("T")


def export(app: App, craft: Craft[T], value: T) -> None:
    def write(path: Path) -> None:
        write_toml(path, craft.data(value), whole=True)
        app.toast(f"Exported as {path}", "good")

    name = f"{safe_name(craft.name(value))}.toml"
    app.push(FileDialog(f"Export the {SINGULAR[craft.kind]}", [".toml"], write, save_as=name))
