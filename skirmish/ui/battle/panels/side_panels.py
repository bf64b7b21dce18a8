"""The panels at the left that fold away: the briefing, the roster and the log."""

from collections.abc import Callable, Collection, Sequence
from functools import partial

from pygame import FRect

from skirmish.engine.game import Game
from skirmish.engine.scenario import Scenario
from skirmish.tabletop.events import JournalLine
from skirmish.ui.battle.layout import GAP
from skirmish.ui.battle.panels.briefing import Briefing
from skirmish.ui.battle.panels.floating import HEADING_HEIGHT, draw_side_panel
from skirmish.ui.battle.panels.log import Log
from skirmish.ui.battle.panels.roster import Roster
from skirmish.ui.battle.panels.standing import Standing
from skirmish.ui.toolkit.layout import Column
from skirmish.ui.toolkit.ui import Ui

BRIEFING, ROSTER, LOG = "briefing", "roster", "log"


class SidePanels:
    """The open panels share one column. `toggle` opens or closes the panel of that name."""

    def __init__(
        self,
        game: Game,
        scenario: Scenario,
        toggle: Callable[[str], object],
        open_rule: Callable[[str], object],
    ) -> None:
        self.briefing, self.roster = Briefing(game, scenario), Roster()
        self.log = Log(open_rule, scenario.colors)
        self._toggle = toggle

    def draw(
        self,
        ui: Ui,
        room: FRect,
        opened: Collection[str],
        sides: Sequence[Standing],
        journal: Sequence[JournalLine],
        line_count: int,
    ) -> None:
        self.roster.pointed = self.log.pointed = None
        names = [name for name in (BRIEFING, ROSTER, LOG) if name in opened]
        wanted = [self._height(ui, room, name, sides) + HEADING_HEIGHT for name in names]
        column = Column(room, GAP)
        for name, height in zip(names, _shared(room.height + GAP, wanted), strict=True):
            box = column.take(height)
            inside = draw_side_panel(ui, box, name.title(), partial(self._toggle, name))
            if name == LOG:
                self.log.draw(ui, inside, journal, line_count)
            else:
                (self.roster if name == ROSTER else self.briefing).draw(ui, inside, sides)

    def _height(self, ui: Ui, room: FRect, name: str, sides: Sequence[Standing]) -> float:
        if name == BRIEFING:
            return self.briefing.height(ui, room.width - 24, sides)
        return self.roster.height(sides) + 1 if name == ROSTER else room.height


def _shared(room: float, wanted: Sequence[float]) -> list[float]:
    """Heights that fit the room with a gap after each. The tallest panels give way first."""
    heights = list(wanted)
    for done, index in enumerate(sorted(range(len(wanted)), key=wanted.__getitem__)):
        heights[index] = min(wanted[index], room / (len(wanted) - done) - GAP)
        room -= heights[index] + GAP
    return heights
