"""Writing a map or a scenario as one file, with its pictures in it."""

from pathlib import Path
from typing import TypeVar

from skirmish.files.reading import SINGULAR
from skirmish.files.writing import write_toml
from skirmish.ui.app import App
from skirmish.ui.screens.exporting import ask_to_export
from skirmish.ui.workshop.craft import Craft

T = TypeVar("T")


def export(app: App, craft: Craft[T], value: T) -> None:
    def write(path: Path) -> None:
        write_toml(path, craft.data(value), whole=True)

    title = f"Export the {SINGULAR[craft.kind]}"
    ask_to_export(app, title, craft.name(value), ".toml", write, "Exported as")
