"""The tool that measures between any two bases or spots, and says what a sight line crosses."""

import pygame
from pygame import Event

from skirmish.engine.display import Template
from skirmish.geometry.area_edits import rounded
from skirmish.geometry.map import Map
from skirmish.geometry.points import Point
from skirmish.tabletop.aids.editing import PutAid
from skirmish.tabletop.aids.rulers import End, Ruler
from skirmish.ui.battle.aids.aid_screen import AidScreen
from skirmish.ui.battle.aids.drawing import Drawing
from skirmish.ui.battle.panels.buttons import draw_item
from skirmish.ui.board.pen import Pen
from skirmish.ui.board.tools.callout import Callout
from skirmish.ui.board.tools.help import Gestures
from skirmish.ui.board.tools.measuring_card import MeasuringCard
from skirmish.ui.board.tools.tool import Cursor, MenuItem, Tool
from skirmish.ui.toolkit.layout import Column, across
from skirmish.ui.toolkit.ui import Ui

_MEASURE = "Drag, or click twice"


class RulerTool(Tool):
    def __init__(self, screen: AidScreen, map: Map, template: Template | None) -> None:
        """With a `template`, the ruler also lays that measuring card on the table."""
        self._screen = screen
        self.card = MeasuringCard(template, (map.width / 2, map.height / 2)) if template else None
        self._start: End | None = None
        self._end: End | None = None
        self.show_sight(on=False)

    @property
    def is_out(self) -> bool:
        return self._screen.table.ruler is self

    def toggle(self, *, sight: bool = False) -> None:
        """Take the ruler out or put it away. It starts from any figure that is pointed at."""
        table = self._screen.table
        if not self.is_out:
            table.pointer.forget_press(self._screen.tool)
            self.cancel()
            cursor, table.ruler = table.pointer.cursor, self
            self._start = cursor.figure.id if cursor and cursor.figure else None
        elif sight == self.sight:
            table.pointer.forget_press()
            self.cancel()
        self.show_sight(on=sight)

    def show_sight(self, *, on: bool) -> None:
        self.sight, self.title = on, "Sight line" if on else "Ruler"

    def start_drag(self, origin: Cursor) -> None:
        if not (self.card and origin.figure is None and self.card.pick_up(origin.at)):
            self._start, self._end = _end_at(origin), None

    def hover(self, cursor: Cursor | None) -> None:
        super().hover(cursor)
        if self.card and cursor:
            self.card.follow(cursor.at)

    def drop(self, cursor: Cursor) -> None:
        if self.card and self.card.held:
            self.card.follow(cursor.at)
            self.card.put_down()
        elif _end_at(cursor) != self._start:
            self._end = _end_at(cursor)
            self.used |= {_MEASURE}

    def click(self, cursor: Cursor) -> None:
        if (self.card and self.card.held) or (self._start and not self._end):
            self.drop(cursor)
        else:
            self.start_drag(cursor)

    def key(self, event: Event) -> bool:
        if pins := event.key == pygame.K_p and bool(self._screen.commander):
            self._pin()
        return pins

    def cancel(self) -> bool:
        self._start = self._end = self._screen.table.ruler = None
        if self.card:
            self.card.put_down()
        return True

    def gestures(self) -> Gestures:
        card = [("Drag the card", "move it"), ("Drag its corner", "turn it")] if self.card else []
        return [(_MEASURE, "measure"), *card, ("R or Esc", "put it away")]

    def callout(self) -> Callout | None:
        return (
            Drawing.of(self._screen.battle, ruler).callout() if (ruler := self._ruler()) else None
        )

    def measurement(self) -> tuple[Point, Point, str] | None:
        table, ruler = self._screen.battle, self._ruler()
        return (*ruler.line(table), ruler.reading(table)) if ruler else None

    def draw_over(self, pen: Pen) -> None:
        if self.card:
            self.card.draw(pen)
        if ruler := self._ruler():
            Drawing.of(self._screen.battle, ruler).draw_over(pen, lit=True)

    def draw_panel(self, ui: Ui, column: Column) -> None:
        if self._screen.commander:
            left, right = across(column.take_last(32, 5), None, None, gap=5)
            switch = MenuItem(
                "Sight line",
                lambda: self.show_sight(on=not self.sight),
                "Say what the line crosses (S)",
                self.sight,
            )
            draw_item(ui, left, switch)
            pin = self._pin if self._start else None
            draw_item(ui, right, MenuItem("Pin", pin, "Leave it on the table (P)"))

    def _ruler(self) -> Ruler | None:
        """The ruler as it lies, or as far as the pointer. None if it has no two ends."""
        end = self._end or (self.cursor and _end_at(self.cursor))
        if not (self._start and end) or end == self._start:
            return None
        ruler = Ruler(self._start, end, self.sight)
        return ruler if ruler.is_shown(self._screen.battle) else None

    def _pin(self) -> None:
        if (commander := self._screen.commander) and (ruler := self._ruler()):
            commander.apply(PutAid(ruler))
            self.toggle(sight=self.sight)


def _end_at(cursor: Cursor) -> End:
    return cursor.figure.id if cursor.figure else rounded(cursor.at)
