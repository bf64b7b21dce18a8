"""Extensions: tools and items that the free table, the referee and the replay all share."""

from collections.abc import Mapping, Sequence
from typing import Protocol

from pygame import FRect

from skirmish.engine.battle import AnyBattle
from skirmish.engine.ruleset import Ruleset
from skirmish.engine.scenario import Scenario
from skirmish.tabletop.events import JournalLine
from skirmish.ui.battle.animated_table import AnimatedTable
from skirmish.ui.battle.commander import Commander
from skirmish.ui.board.pen import Pen
from skirmish.ui.board.tools.tool import Cursor, MenuItem, Tool
from skirmish.ui.toolkit.app import App
from skirmish.ui.toolkit.controls import Callback
from skirmish.ui.toolkit.layout import Column
from skirmish.ui.toolkit.ui import Ui


class AidScreen(Protocol):
    """What an extension may use of its screen."""

    app: App
    game: Ruleset
    scenario: Scenario
    table: AnimatedTable
    battle: AnyBattle  # as far as the playback has shown it, with its items

    @property
    def journal(self) -> Sequence[JournalLine]: ...

    @property
    def tool(self) -> Tool:
        """The tool that has the pointer."""

    @property
    def commander(self) -> Commander | None:
        """None wherever no command can be given, as in a replay or outside referee mode."""


class Extension:
    """The base extension, which does nothing. `table_screen.EXTENSIONS` lists the kinds."""

    tool: Tool | None = None  # while it is set, it has the pointer

    def __init__(self, screen: AidScreen) -> None:
        self.screen = screen

    @property
    def has_panel(self) -> bool:
        return False

    def refresh(self) -> None:
        """Catch up with the screen's `battle`, which has changed."""

    def toolbar_items(self) -> Mapping[str, MenuItem]:
        """Its buttons for the toolbar, by the names of their icons."""
        return {}

    def shortcuts(self) -> Mapping[int, Callback]:
        return {}

    def press(self, cursor: Cursor) -> None:
        """Set `tool` if a press is on an item that can be picked up, and else clear it."""

    def update(self, seconds: float) -> float | None:
        """Let time pass. Returns the seconds until the next update is due, if one is."""
        return None

    def draw_under(self, pen: Pen) -> None:
        """Draw on the ground, below the figures."""

    def draw_over(self, pen: Pen) -> None:
        """Draw over the figures."""

    def draw_panel(self, ui: Ui, column: Column) -> None:
        """Draw from the top right corner down, while it `has_panel`."""

    def draw_result(self, ui: Ui, room: FRect) -> None:
        """Draw at the foot of the table, where a game shows its fights."""
