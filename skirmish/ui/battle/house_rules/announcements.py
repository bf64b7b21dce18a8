"""Cards over the table that announce messages, arrivals, prizes and points as they happen."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from pygame import FRect

from skirmish.engine.house_rules.scoring import POINTS_DECIDE
from skirmish.engine.scenario import Scenario
from skirmish.geometry.map import Area
from skirmish.geometry.region import shape_of
from skirmish.tabletop.events import JournalLine, Report, map_after
from skirmish.tabletop.figures import Figure
from skirmish.text import capitalized
from skirmish.ui.art.fonts import Style
from skirmish.ui.art.palette import BACKGROUND, GOLD, MUTED, TEXT, bright
from skirmish.ui.art.regions import paint_outline
from skirmish.ui.board.pen import Pen
from skirmish.ui.toolkit.controls import Control
from skirmish.ui.toolkit.layout import Column, inset
from skirmish.ui.toolkit.ui import Ui

_POINTS, _PRIZES, _RESERVES, _EVENTS = "H1", "H2", "H3", "H4"
_MAX_CARDS = 4
_MAX_WIDTH = 270
_SECONDS = 4  # for which a card stays, besides the time to read an event's message
_CHARACTERS_PER_SECOND = 12


@dataclass(slots=True, eq=False)
class _Card:
    report: Report
    areas: list[Area]  # those that have appeared, gone or changed
    seconds: float  # that it has left

    @property
    def is_event(self) -> bool:
        return self.report.rule == _EVENTS


class Announcements:
    def __init__(self, scenario: Scenario) -> None:
        self._scenario, self._cards = scenario, list[_Card]()
        self._seen: int | None = None  # how many of the journal's lines have been looked at

    def catch_up(self, journal: Sequence[JournalLine], shown: int) -> None:
        """Announce the lines that the playback has newly shown. An undo clears the cards."""
        seen, self._seen = self._seen, shown
        if seen is not None and shown < seen:
            self._cards.clear()
        if not (shown and self._scenario.has_house_rules):
            return
        # On opening a battle, or after a jump in a replay, only the latest turn is news.
        oldest = journal[shown - 1].turn - (seen is not None)
        for index in range(seen or 0, shown):
            if journal[index].turn >= oldest and _is_news(report := journal[index].event.report()):
                reading = len(report.detail) / _CHARACTERS_PER_SECOND * (report.rule == _EVENTS)
                areas = self._changed_areas(journal, index)
                self._cards.append(_Card(report, areas, _SECONDS + reading))
        while len(self._cards) > _MAX_CARDS:
            self._cards.remove(min(self._cards, key=lambda card: card.is_event))

    def update(self, seconds: float) -> None:
        for card in self._cards:
            card.seconds -= seconds
        self._cards = [card for card in self._cards if card.seconds > 0]

    @property
    def delay(self) -> float | None:
        """The seconds until the next card goes, if any is left."""
        return min((card.seconds for card in self._cards), default=None)

    def draw_on_table(self, pen: Pen, figures: Mapping[str, Figure[Any]]) -> None:
        """Mark the figures and the terrain that the cards are about."""
        for card in self._cards:
            for area in card.areas:
                shape, width = shape_of(area), 3 * pen.ui.scale
                paint_outline(pen.surface, pen.camera.view, shape, GOLD, width, edged=True)
            for figure_id in card.report.figures if card.report.rule == _RESERVES else ():
                if figure := figures.get(figure_id):
                    pen.halo(figure)

    def draw(self, ui: Ui, room: FRect) -> None:
        """Draw the cards down from the top right corner of the room. A click puts one away."""
        column = Column(room, 6)
        for card in self._cards:
            report, size = card.report, 16 if card.is_event else 13.5
            style: Style = "title" if card.is_event else "bold"
            title, detail = capitalized(report.title), capitalized(report.detail)
            lines = [ui.width_of(line, 13.5) for line in detail.splitlines()]
            width = max(ui.width_of(title, size, style), min(_MAX_WIDTH, max(lines, default=0)))
            width = min(room.width / 2, width + 4)
            height = ui.height_of(detail, width, 13.5) if detail else 0
            row = column.take(size + 24 + height)
            box = row.move_to(width=width + 32).move_to(right=row.right)
            color = GOLD if report.side is None else bright(self._scenario.colors[report.side])
            ui.add(Control(title, ui.px(box), partial(self._put_away, card), focusable=False))
            ui.panel(box, BACKGROUND, color, 12)
            text = Column(inset(box, 16, 7), 0)
            ui.text(text.take(size + 8), title, size, color, style, "center")
            ui.paragraph(text.rest, detail, 13.5, TEXT if card.is_event else MUTED, "center")

    def _put_away(self, card: _Card) -> None:
        self._cards = [each for each in self._cards if each is not card]

    def _changed_areas(self, journal: Sequence[JournalLine], index: int) -> list[Area]:
        if not (after := journal[index].map):
            return []
        return list({*after.areas} ^ {*map_after(journal[:index], self._scenario.map).areas})


def _is_news(report: Report) -> bool:
    """Whether a report gets a card. Rolls, moves and the result are shown in other ways."""
    is_house_rule = report.rule in (_POINTS, _PRIZES, _RESERVES, _EVENTS)
    return is_house_rule and not (report.rolls or report.moves or report.title == POINTS_DECIDE)
