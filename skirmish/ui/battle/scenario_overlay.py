"""What a scenario shows on the table: its markings, its prizes and its announcements."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from pygame import Rect

from skirmish.engine.battle import AnyBattle
from skirmish.engine.prizes import Prize, prizes_among
from skirmish.engine.ruleset import Ruleset
from skirmish.engine.scenario import Scenario
from skirmish.tabletop.events import JournalLine
from skirmish.tabletop.figures import Figure
from skirmish.ui.battle.edge_markers import Sight
from skirmish.ui.battle.house_rules.announcements import Announcements
from skirmish.ui.battle.markings import Markings
from skirmish.ui.board.pen import Pen
from skirmish.ui.common.prizes import draw_carried_prizes, draw_loose_prizes


class ScenarioOverlay:
    def __init__(self, game: Ruleset, scenario: Scenario) -> None:
        self.markings, self.announcements = Markings(game, scenario), Announcements(scenario)
        self._prizes: list[Prize] = []

    def refresh(self, battle: AnyBattle, journal: Sequence[JournalLine], shown: int) -> None:
        """Catch up with a battle, of whose journal that many lines have been shown."""
        self._prizes = list(prizes_among(battle.items).values())
        self.announcements.catch_up(journal, shown)

    def sights(self) -> Iterator[Sight]:
        return self.markings.sights(self._prizes)

    def draw_under(self, pen: Pen, figures: Mapping[str, Figure[Any]]) -> None:
        self.markings.draw_outlines(pen)
        draw_loose_prizes(pen, self._prizes)
        self.announcements.draw_on_table(pen, figures)

    def draw_over(
        self, pen: Pen, figures: Mapping[str, Figure[Any]], panels: Sequence[Rect]
    ) -> None:
        draw_carried_prizes(pen, self._prizes)
        self.markings.draw_labels(pen, self._prizes, figures.values(), panels)
