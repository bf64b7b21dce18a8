"""What the Extras tab needs to know of each kind of part that it lists."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar

from skirmish.engine.scenario import Scenario
from skirmish.errors import Refusal
from skirmish.geometry.points import Polyline
from skirmish.ui.editors.scenarios.fields import Fields

if TYPE_CHECKING:
    from skirmish.ui.editors.scenarios.editor import ScenarioEditor

T = TypeVar("T")


class Section(ABC, Generic[T]):
    """One list of a scenario's parts, of which one is selected."""

    noun: ClassVar[str]
    max_count: ClassVar[int]
    add_label: ClassVar[str]

    def __init__(self, editor: "ScenarioEditor") -> None:
        self.editor, self.index = editor, 0

    @property
    def title(self) -> str:
        return f"{self.noun}s".capitalize()

    @property
    @abstractmethod
    def parts(self) -> Sequence[T]: ...

    @abstractmethod
    def with_parts(self, parts: tuple[T, ...]) -> Scenario:
        """The editor's scenario with these parts in place of the section's."""

    @abstractmethod
    def new(self) -> T:
        """A part to add, with sensible values."""

    @abstractmethod
    def describe(self, part: T) -> str:
        """A part's row in the list."""

    @abstractmethod
    def draw_form(self, fields: Fields, part: T) -> None: ...

    def outline(self) -> Polyline:
        """The selected part's outline that the tools reshape, if it has one."""
        return ()

    def reshape(self, outline: Polyline, run: Hashable) -> None:
        self.change(run, zone=outline)

    @property
    def selected(self) -> T | None:
        return self.parts[self.index] if self.index < len(self.parts) else None

    def select(self, index: int) -> None:
        self.index = index

    def add(self) -> None:
        if len(self.parts) >= self.max_count:
            raise Refusal(f"There can be at most {self.max_count} {self.noun}s")
        self.editor.change_and_prune(self.with_parts((*self.parts, self.new())))

    def remove(self) -> None:
        others = (*self.parts[: self.index], *self.parts[self.index + 1 :])
        self.editor.change_and_prune(self.with_parts(others), removes=True)
        self.select(max(0, self.index - 1))

    def changed(self, **values: Any) -> Scenario:
        """The editor's scenario with some fields of the selected part changed."""
        parts: list[Any] = list(self.parts)
        parts[self.index] = replace(parts[self.index], **values)
        return self.with_parts(tuple(parts))

    def change(self, run: Hashable = None, **values: Any) -> None:
        self.editor.change_and_prune(self.changed(**values), run)
