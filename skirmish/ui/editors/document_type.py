"""A kind of document that players make. The library and the drafts know one only through this."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar

from pygame import FRect

from skirmish.engine.ruleset import Ruleset
from skirmish.games import game_named, game_names
from skirmish.storage.files.finding import KIND_NOUNS, FileKind
from skirmish.storage.toml_writing import write_toml
from skirmish.storage.validation import TomlTable
from skirmish.storage.where import Where
from skirmish.ui.common.exporting import ask_to_export
from skirmish.ui.toolkit.app import App
from skirmish.ui.toolkit.controls import Callback
from skirmish.ui.toolkit.screen import Screen
from skirmish.ui.toolkit.ui import Ui

if TYPE_CHECKING:
    from skirmish.ui.editors.draft import Draft

T = TypeVar("T")


class DocumentType(ABC, Generic[T]):
    """`T` is a frozen dataclass. If it lacks `name` or `rules`, override the methods for them."""

    kind: ClassVar[FileKind]
    title: ClassVar[str]  # of its library
    suffixes: ClassVar[tuple[str, ...]] = (".toml",)
    import_tip: ClassVar[str] = "A file from a friend, or from anywhere on this computer"

    def __init__(self, app: App) -> None:
        self.app = app

    @abstractmethod
    def blank(self, game: Ruleset) -> T: ...

    @abstractmethod
    def load(self, path: Path) -> T:
        """Read a document from its file, or raise a `Refusal`."""

    @abstractmethod
    def data(self, value: T) -> TomlTable:
        """A document as data that refers to no other file, and that JSON can hold."""

    @abstractmethod
    def read(self, data: TomlTable, where: Where) -> T:
        """The inverse of `data`. It reads drafts, so it must accept an unfinished document."""

    @abstractmethod
    def editor(self, draft: "Draft[T]") -> Screen: ...

    @abstractmethod
    def summary(self, value: T) -> str:
        """A few words for a document's row in the library."""

    @abstractmethod
    def draw_preview(self, ui: Ui, rect: FRect, value: T) -> None:
        """Draw the document that is selected in the library."""

    def draw_thumbnail(self, ui: Ui, rect: FRect, value: T) -> None:
        self.draw_preview(ui, rect, value)

    def is_legal(self, value: T) -> bool:
        """Whether a document keeps to its game's limits."""
        return True

    def check(self, value: T) -> None:
        """Raise a `Refusal` if a document's file could not be loaded again."""
        self.read(self.data(value), Where(""))

    def write(self, value: T, path: Path, like: Path | None) -> None:
        """Write a document's file, with the comments of the file `like`."""
        write_toml(path, self.data(value), like=like)

    def export(self, value: T) -> None:
        """Ask for a path, and write a document there as one file with its pictures in it."""

        def write(path: Path) -> None:
            write_toml(path, self.data(value), whole=True)

        title = f"Export the {KIND_NOUNS[self.kind]}"
        ask_to_export(self.app, title, self.name(value), ".toml", write, "Exported as")

    def import_file(self, path: Path, game: Ruleset, then: Callable[[T], object]) -> None:
        """Read a file from any folder, perhaps asking questions. `game` is its likeliest game."""
        then(self.load(path))

    def actions(self, value: T) -> list[tuple[str, Callback]]:
        """The library's extra buttons for a document, such as Play."""
        return []

    def links(self) -> list[tuple[str, Callback]]:
        """The library's buttons that open other libraries."""
        return []

    def games(self) -> list[Ruleset]:
        return [game_named(name) for name in game_names()]

    def name(self, value: Any) -> str:
        return str(value.name)

    def rules(self, value: Any) -> str:
        return str(value.rules)

    def renamed(self, value: Any, name: str) -> T:
        renamed: T = replace(value, name=name)
        return renamed
