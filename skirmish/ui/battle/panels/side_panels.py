"""The panels at the left that fold away: the briefing, the roster and the log."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import pygame
from pygame import FRect

from skirmish.engine.ruleset import Ruleset
from skirmish.engine.scenario import Scenario
from skirmish.geometry.points import Polyline
from skirmish.tabletop.events import JournalLine
from skirmish.tabletop.figures import Figure
from skirmish.ui.battle.layout import GAP
from skirmish.ui.battle.panels.briefing import Briefing
from skirmish.ui.battle.panels.floating import HEADING_HEIGHT, draw_side_panel
from skirmish.ui.battle.panels.log import Log
from skirmish.ui.battle.panels.roster import Roster
from skirmish.ui.battle.panels.standing import Standing
from skirmish.ui.board.tools.tool import MenuItem
from skirmish.ui.toolkit.controls import Callback
from skirmish.ui.toolkit.layout import Column
from skirmish.ui.toolkit.screen import Screen
from skirmish.ui.toolkit.ui import Ui

BRIEFING, ROSTER, LOG = "briefing", "roster", "log"
_KEYS = {LOG: "l", ROSTER: "u", BRIEFING: "b"}
_TIPS = {LOG: "Every move and roll", ROSTER: "The armies", BRIEFING: "The objectives"}


class SidePanels:
    """The open panels share one column. The settings remember which are open."""

    def __init__(
        self, screen: Screen, game: Ruleset, scenario: Scenario, open_rule: Callable[[str], object]
    ) -> None:
        self._screen = screen
        self.briefing, self.roster = Briefing(game, scenario), Roster()
        self.log = Log(open_rule, scenario.colors)
        self.introducing = False  # whether the briefing is open because the battle is new

    @property
    def opened(self) -> set[str]:
        return {*self._screen.app.settings.panels, *([BRIEFING] if self.introducing else [])}

    @property
    def pointed_figures(self) -> Sequence[Figure[Any]]:
        """The figures of the roster's row that is under the pointer."""
        group = self.roster.pointed
        return (group.standing or group.gone) if group else ()

    @property
    def pointed_ids(self) -> list[str]:
        """The ids of the figures that the roster's or the log's row under the pointer is about."""
        report = self.log.pointed
        return [*(each.id for each in self.pointed_figures), *(report.figures if report else ())]

    @property
    def pointed_paths(self) -> list[Polyline]:
        """The paths of the moves in the log's row that is under the pointer."""
        return [move.path for move in self.log.pointed.moves] if self.log.pointed else []

    def toggle(self, name: str) -> None:
        app = self._screen.app
        panels = ({*app.settings.panels} - {name}) | ({name} - self.opened)
        self.introducing &= name != BRIEFING
        app.change_settings(panels=tuple(sorted(panels)))

    def buttons(self) -> dict[str, MenuItem]:
        """A button for each panel, by the name of its icon."""
        opened = self.opened
        tips = {name: f"{_TIPS[name]} ({key.upper()})" for name, key in _KEYS.items()}
        return {
            name: MenuItem(name.title(), partial(self.toggle, name), tip, name in opened)
            for name, tip in tips.items()
        }

    def shortcuts(self) -> dict[int, Callback]:
        return {
            pygame.K_PAGEUP: partial(self._scroll_log, 4),
            pygame.K_PAGEDOWN: partial(self._scroll_log, -4),
            **{ord(key): partial(self.toggle, name) for name, key in _KEYS.items()},
        }

    def _scroll_log(self, notches: int) -> None:
        if LOG in self.opened:
            self.log.scroll(notches)
        else:
            self.toggle(LOG)

    def draw(
        self,
        ui: Ui,
        room: FRect,
        sides: Sequence[Standing],
        journal: Sequence[JournalLine],
        line_count: int,
    ) -> None:
        self.roster.pointed = self.log.pointed = None
        names = [name for name in (BRIEFING, ROSTER, LOG) if name in self.opened]
        wanted = [self._height(ui, room, name, sides) + HEADING_HEIGHT for name in names]
        column = Column(room, GAP)
        for name, height in zip(names, _shared(room.height + GAP, wanted), strict=True):
            box = column.take(height)
            inside = draw_side_panel(ui, box, name.title(), partial(self.toggle, name))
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
