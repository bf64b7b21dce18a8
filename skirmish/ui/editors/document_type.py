"""A kind of thing that players make. The library and the drafts know one only through this."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar

from pygame import FRect

from skirmish.engine.game import Game
from skirmish.games import game_named, game_names
from skirmish.storage.files.finding import FileKind
from skirmish.storage.toml_writing import write_toml
from skirmish.storage.validation import TomlTable
from skirmish.storage.where import Where
from skirmish.ui.toolkit.app import App
from skirmish.ui.toolkit.controls import Callback
from skirmish.ui.toolkit.screen import Screen
from skirmish.ui.toolkit.ui import Ui

if TYPE_CHECKING:
    from skirmish.ui.editors.draft import Draft

T = TypeVar("T")


class DocumentType(ABC, Generic[T]):
    """`T` is a frozen dataclass with a `name` and `rules`, unless those methods are overridden."""

    kind: ClassVar[FileKind]
    title: ClassVar[str]  # of its library
    suffixes: ClassVar[tuple[str, ...]] = (".toml",)
    import_tip: ClassVar[str] = "A file from a friend, or from anywhere on this computer"

    @abstractmethod
    def blank(self, game: Game) -> T:
        """A new one."""

    @abstractmethod
    def load(self, path: Path) -> T:
        """From a file, or raise a `Refusal`."""

    @abstractmethod
    def data(self, value: T) -> TomlTable:
        """The tables of its file. They need no other file, and JSON can hold them."""

    @abstractmethod
    def read(self, data: TomlTable, where: Where) -> T:
        """The inverse of `data`. It brings drafts back, so it must take unfinished work too."""

    @abstractmethod
    def editor(self, draft: "Draft[T]") -> Screen:
        """The screen to work on it in."""

    @abstractmethod
    def summary(self, value: T) -> str:
        """A few words for its row of the library."""

    @abstractmethod
    def preview(self, ui: Ui, rect: FRect, value: T) -> None:
        """Show the one that is picked in the library."""

    def thumbnail(self, ui: Ui, rect: FRect, value: T) -> None:
        """A small square picture for its row."""

    def is_legal(self, value: T) -> bool:
        """Whether it keeps to its game's limits."""
        return True

    def check(self, value: T) -> None:
        """Raise a `Refusal` if its file could not be loaded again."""
        self.read(self.data(value), Where(""))

    def write(self, value: T, path: Path, like: Path | None) -> None:
        """Write its file, with the comments of the one that it is `like`."""
        write_toml(path, self.data(value), like=like)

    def take_in(self, app: App, path: Path, game: Game, then: Callable[[T], object]) -> None:
        """Read a file from elsewhere, which may take some questions. `game` is the likeliest."""
        then(self.load(path))

    def uses(self, app: App, value: T) -> list[tuple[str, Callback]]:
        """What else the library offers to do with one, such as playing it."""
        return []

    def neighbors(self, app: App) -> list[tuple[str, Callback]]:
        """Other places that the library leads to."""
        return []

    def games(self) -> list[Game]:
        return [game_named(name) for name in game_names()]

    def name(self, value: Any) -> str:
        return str(value.name)

    def rules(self, value: Any) -> str:
        return str(value.rules)

    def renamed(self, value: Any, name: str) -> T:
        renamed: T = replace(value, name=name)
        return renamed
