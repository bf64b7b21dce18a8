"""The screen that the aids are shown on: the free table, a battle or a replay."""

from collections.abc import Sequence
from typing import Protocol

from skirmish.engine.battle import AnyBattle
from skirmish.engine.ruleset import Ruleset
from skirmish.engine.scenario import Scenario
from skirmish.tabletop.events import JournalLine
from skirmish.ui.battle.animated_table import AnimatedTable
from skirmish.ui.battle.commander import Commander
from skirmish.ui.board.tools.tool import Tool
from skirmish.ui.toolkit.app import App


class AidScreen(Protocol):
    """What the toolbox and its parts may use of their screen."""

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
