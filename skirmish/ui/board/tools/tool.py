"""A tool decides what clicks, drags and keys do on a table, and shows what they would do."""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from pygame import Event
from shapely.geometry.base import BaseGeometry

from skirmish.geometry.points import Point
from skirmish.tabletop.figures import Figure
from skirmish.ui.board.pen import Pen
from skirmish.ui.board.tints import Tint
from skirmish.ui.board.tools.callout import Callout
from skirmish.ui.board.tools.help import Gestures
from skirmish.ui.toolkit.controls import Callback
from skirmish.ui.toolkit.layout import Column
from skirmish.ui.toolkit.ui import Ui

PAN, ZOOM = "Two fingers", "Ctrl + scroll"


class Cursor(NamedTuple):
    """Where the pointer is on the table, the figure under it, and whether Shift is down."""

    at: Point
    figure: Figure[Any] | None = None
    shift: bool = False


class MenuItem(NamedTuple):
    """A button that a tool or a screen offers."""

    label: str
    action: Callback | None = None  # None greys the button out
    note: str = ""
    on: bool = False
    figure_id: str | None = None  # a figure to highlight while the button is pointed at


class Tool:
    """The base tool, which does nothing. A subclass raises a `Refusal` for an illegal gesture."""

    title = ""
    drags_figures = False  # whether a drag puts figures on the ground under the pointer
    uncovers = True  # whether miniatures in front of the pointed figure are drawn faintly
    cursor: Cursor | None = None  # None while the pointer is off the table
    used: frozenset[str] = frozenset()  # those of its `gestures` that the player has made

    @property
    def holding(self) -> bool:
        """Whether the tool holds a base or an arrow, which the next click or drop puts down."""
        return False

    def hover(self, cursor: Cursor | None) -> None:
        self.cursor = cursor

    def start_drag(self, origin: Cursor) -> None:
        """Handle the pointer moving away from a press, with the button still down."""

    def drop(self, cursor: Cursor) -> None:
        """Handle the end of a drag."""

    def click(self, cursor: Cursor) -> None:
        """Handle a press and a release on the same spot."""

    def right_click(self, cursor: Cursor) -> None:
        """Handle a right-click, which can also come in the middle of a drag."""

    def key(self, event: Event) -> bool:
        """Handle a key, and return whether the tool used it."""
        return False

    def cancel(self) -> bool:
        """Drop any selection or unfinished gesture, and return whether there was one."""
        return False

    def update(self, seconds: float) -> float | None:
        """Let time pass. Returns the seconds until the next update is due, if one is."""
        return None

    def gestures(self) -> Gestures:
        return ((PAN, "pan"), (ZOOM, "zoom"))

    def big_button(self) -> MenuItem | None:
        return None

    def menu_items(self) -> Sequence[MenuItem]:
        return ()

    def selected(self) -> Sequence[str]:
        """The ids of the selected figures, with the one that leads a group first."""
        return ()

    def lifted(self) -> Collection[str]:
        """The ids of the figures that the tool draws elsewhere. A ghost marks where each stands."""
        return ()

    def faded(self) -> Collection[str]:
        """The ids of the figures to draw faintly, so that the others stand out."""
        return ()

    def held(self) -> Sequence[Figure[Any]]:
        """The lifted figures, where the tool draws them."""
        return ()

    def held_ground(self) -> BaseGeometry | None:
        """The ground under a template or a piece of terrain that the tool is moving, if it is."""
        return None

    def measurement(self) -> tuple[Point, Point, str] | None:
        """The ends of the ruler that the tool shows, if it does, and its reading."""
        return None

    def selectable(self) -> Sequence[str]:
        return ()

    def tints(self) -> Sequence[Tint]:
        return ()

    def callout(self) -> Callout | None:
        return None

    def draw_under(self, pen: Pen) -> None:
        """Draw on the ground, below the figures."""

    def draw_over(self, pen: Pen) -> None:
        """Draw over the figures."""

    def draw_panel(self, ui: Ui, column: Column) -> None:
        """Draw above the tool's buttons, taking rows from the bottom of the column."""
