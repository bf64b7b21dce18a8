"""Measuring between any two bases or points, as the rules do (T3)."""

import math

from skirmish.engine.display import Template
from skirmish.geometry.map import Map, middle, square_at
from skirmish.geometry.points import Point, ahead, bearing, between, inches
from skirmish.text import counted
from skirmish.ui.art.palette import GOLD, INK
from skirmish.ui.battle.panels.help import Hints
from skirmish.ui.battle.tools.laid_card import LaidCard
from skirmish.ui.battle.tools.tool import Spot, Tool
from skirmish.ui.board.pen import Pen


class Ruler(Tool):
    title = "It measures from the edge of a base, or from any point."

    def __init__(self, table: Map, template: Template | None) -> None:
        self._grid = table.grid
        self.card = LaidCard(template, (table.width / 2, table.height / 2)) if template else None
        self._start: Spot | None = None
        self._end: Spot | None = None

    def start_drag(self, origin: Spot) -> None:
        if not (self.card and origin.figure is None and self.card.pick_up(origin.at)):
            self._start, self._end = origin, None

    def point(self, spot: Spot | None) -> None:
        super().point(spot)
        if self.card and spot:
            self.card.follow(spot.at)

    def drop(self, spot: Spot) -> None:
        if self.card and self.card.held:
            self.card.follow(spot.at)
            self.card.put_down()
        else:
            self._end = spot

    def click(self, spot: Spot) -> None:
        if (self.card and self.card.held) or (self._start and not self._end):
            self.drop(spot)
        else:
            self.start_drag(spot)

    def cancel(self) -> bool:
        self._start = self._end = None
        if self.card:
            self.card.put_down()
        return False

    def hints(self) -> Hints:
        card = [("Drag the card", "move it"), ("Drag its corner", "turn it")] if self.card else []
        return [("Drag, or click twice", "measure"), *card, ("R or Esc", "put it away")]

    def draw_over(self, pen: Pen) -> None:
        if self.card:
            self.card.draw(pen)
        start, end = self._start, self._end or self.spot
        if not (start and end):
            return
        one, other, reading = self._count(start, end) if self._grid else self._measure(start, end)
        for spot in (start, end):
            if spot.figure:
                pen.halo(spot.figure)
        pen.line((one, other), INK, 4)
        pen.line((one, other), GOLD, 2)
        pen.dot(one, GOLD, 3)
        pen.dot(other, GOLD, 3)
        pen.tag(between(one, other, 0.5), reading, GOLD, 20 * pen.ui.scale, 14)

    def _measure(self, start: Spot, end: Spot) -> tuple[Point, Point, str]:
        (one, near), (other, far) = (
            (spot.figure.at, spot.figure.radius) if spot.figure else (spot.at, 0)
            for spot in (start, end)
        )
        way, gap = bearing(one, other), max(0, math.dist(one, other) - near - far)
        return ahead(one, way, near), ahead(one, way, near + gap), inches(gap)

    def _count(self, start: Spot, end: Spot) -> tuple[Point, Point, str]:
        one, other = square_at(start.at), square_at(end.at)
        across, down = abs(one[0] - other[0]), abs(one[1] - other[1])
        reading = counted(across + down, "square")
        if across and down:
            reading += f", or {max(across, down)} with diagonals"
        return middle(one), middle(other), reading
