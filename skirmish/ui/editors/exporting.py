"""Writing a map or a scenario as one file, with its pictures in it."""

from pathlib import Path
from typing import TypeVar

from skirmish.storage.files.finding import KIND_NOUNS
from skirmish.storage.toml_writing import write_toml
from skirmish.ui.common.exporting import ask_to_export
from skirmish.ui.editors.document_type import DocumentType
from skirmish.ui.toolkit.app import App

T = TypeVar("T")


def export(app: App, document_type: DocumentType[T], value: T) -> None:
    def write(path: Path) -> None:
        write_toml(path, document_type.data(value), whole=True)

    title = f"Export the {KIND_NOUNS[document_type.kind]}"
    ask_to_export(app, title, document_type.name(value), ".toml", write, "Exported as")
