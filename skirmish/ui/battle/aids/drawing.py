"""How rulers, rings, templates and objectives look on the table, and where they are picked up."""

import math
from dataclasses import dataclass
from functools import cached_property

import shapely
from pygame import Rect, Vector2
from shapely.geometry.base import BaseGeometry

from skirmish.engine.display import Tip, TipRow
from skirmish.geometry.points import Point, ahead, between
from skirmish.tabletop.aids.rulers import Crossing, Ruler
from skirmish.tabletop.aids.templates import (
    Covered,
    ObjectiveMarker,
    Ring,
    Template,
    covered_words,
)
from skirmish.tabletop.table import AnyTable
from skirmish.text import capitalized
from skirmish.ui.art.palette import BAD, GOLD, INK, IVORY, ORANGE, WHITE, Color, bright, mix
from skirmish.ui.art.regions import paint_outline, paint_shape
from skirmish.ui.board.pen import Pen
from skirmish.ui.board.tools.callout import Callout
from skirmish.ui.board.tools.tool import Cursor
from skirmish.ui.common.objective_markers import draw_objective_marker, marker_color

Placed = Ruler | Ring | Template | ObjectiveMarker  # the aids that have a place on the table

_MAX_ROWS = 8
_TAG_SIZE = 11


@dataclass
class Drawing:
    """An aid on a table. What it measures is worked out once, so the table must not change."""

    table: AnyTable
    aid: Placed
    _tag: Rect | None = None  # the pixels of its tag in the last frame

    @staticmethod
    def of(table: AnyTable, aid: Placed) -> "Drawing":
        return (_RulerDrawing if isinstance(aid, Ruler) else _CoverageDrawing)(table, aid)

    def is_under(self, cursor: Cursor, pixel: Point) -> bool:
        """Whether a press picks the aid up. Its tag comes before a figure, and its ground after."""
        return bool(self._tag and self._tag.collidepoint(pixel))

    def draw_under(self, pen: Pen, *, lit: bool) -> None:
        """Draw on the ground. An aid is `lit` while it is held, picked or pointed at."""

    def draw_over(self, pen: Pen, *, lit: bool) -> None:
        """Draw over the figures."""

    def callout(self) -> Callout | None:
        """A box that lists what the aid covers or crosses."""
        return None

    def _draw_tag(
        self, pen: Pen, at: Point, text: str, color: Color, size: int = _TAG_SIZE
    ) -> None:
        self._tag = pen.tag(at, text, color, size=size)


class _RulerDrawing(Drawing):
    aid: Ruler

    @cached_property
    def _line(self) -> tuple[Point, Point]:
        return self.aid.line(self.table)

    @cached_property
    def _reading(self) -> str:
        return self.aid.reading(self.table)

    @cached_property
    def _crossings(self) -> list[Crossing]:
        return self.aid.crossings(self.table) if self.aid.sight else []

    def draw_over(self, pen: Pen, *, lit: bool) -> None:
        color, width = (GOLD, 2) if lit else (IVORY, 1.2)
        for each in self.aid.figure_ids if lit else ():
            pen.halo(self.table.figures[each])
        pen.line(self._line, INK, width + 2)
        pen.line(self._line, color, width)
        for crossing in self._crossings:
            if crossing.figure and lit:
                pen.halo(crossing.figure, BAD)
            for stretch in crossing.stretches:
                pen.line(stretch, BAD, width + 2)
        for end in self._line:
            pen.dot(end, color, width + 1)
        at = self._place_for_reading(pen) if lit else between(*self._line, 0.5)
        self._draw_tag(pen, at, self._reading, color, 14 if lit else _TAG_SIZE)

    def callout(self) -> Callout | None:
        if not self.aid.sight:
            return None
        rows = [TipRow(each.name, each.extent(self.table)) for each in self._crossings]
        tip = Tip("The line crosses" if rows else "A clear line", _shortened(rows))
        along = [between(*self._line, step / 12) for step in range(13)]
        return Callout(self._line[1], tip, avoid=along)

    def _place_for_reading(self, pen: Pen) -> Point:
        """The middle of the ruler's visible part, or the nearest spot that is in view."""
        camera, unit = pen.camera, pen.ui.scale
        ends = [camera.pixel(end) for end in self._line]
        start, end = map(Vector2, camera.uncovered.clipline(*ends) or ends)
        tag = Rect(0, 0, (pen.ui.width_of(self._reading, 14, "bold") + 28) * unit, 34 * unit)
        # On a short ruler the reading would hide the gap that it is about.
        lift = 24 * unit * (start.distance_to(end) < 2 * tag.width)
        tag.center = (start + end) / 2 - Vector2(0, lift)
        return camera.point(tag.clamp(camera.uncovered).center)


class _CoverageDrawing(Drawing):
    aid: Ring | Template | ObjectiveMarker

    @cached_property
    def _ground(self) -> BaseGeometry:
        whole = self.aid.ground(self.table)
        on_table = whole & shapely.box(0, 0, self.table.map.width, self.table.map.height)
        return on_table if on_table.area and not isinstance(self.aid, Template) else whole

    @cached_property
    def _covered(self) -> list[Covered]:
        return self.aid.covered(self.table)

    @cached_property
    def _color(self) -> Color:
        aid, table = self.aid, self.table
        if isinstance(aid, Template):
            return ORANGE
        if isinstance(aid, ObjectiveMarker):
            return marker_color(aid, table.colors)
        return mix(bright(table.colors[table.figures[aid.figure].side]), WHITE, 0.45)

    @cached_property
    def _tag_place(self) -> Point:
        """A spot on the aid's edge. A ring's is the nearest to the way that its figure faces."""
        aid = self.aid
        if isinstance(aid, Ring):
            figure = self.table.figures[aid.figure]
            front = ahead(figure.at, figure.facing, figure.radius + aid.radius)
            x, y = shapely.shortest_line(self._ground, shapely.Point(front)).coords[0]
            return x, y
        if isinstance(aid, Template) and aid.shape != "circle":
            return ahead(aid.at, aid.direction, aid.length / 3)
        return aid.at

    def is_under(self, cursor: Cursor, pixel: Point) -> bool:
        if isinstance(self.aid, ObjectiveMarker) and cursor.figure:
            return False
        solid = isinstance(self.aid, Template) and not cursor.figure
        on_ground = solid and bool(shapely.intersects_xy(self._ground, *cursor.at))
        return on_ground or super().is_under(cursor, pixel)

    def draw_under(self, pen: Pen, *, lit: bool) -> None:
        view, unit, aid = pen.camera.view, pen.ui.scale, self.aid
        if lit or isinstance(aid, Template):
            alpha = 90 if isinstance(aid, Template) else 40
            paint_shape(pen.surface, view, self._ground, self._color, alpha, unit)
        if not isinstance(aid, Template):
            width = unit * (2 if lit else 1 if isinstance(aid, ObjectiveMarker) else 1.5)
            paint_outline(pen.surface, view, self._ground, self._color, width, edged=True)
        if isinstance(aid, ObjectiveMarker):
            self._tag = draw_objective_marker(pen, aid, self._color)

    def draw_over(self, pen: Pen, *, lit: bool) -> None:
        aid = self.aid
        for figure, wholly in self._covered if lit else ():
            pen.halo(figure, WHITE if wholly else GOLD)
        if isinstance(aid, Ring):
            self._draw_tag(pen, self._tag_place, self.table.measures.text(aid.radius), self._color)
        elif isinstance(aid, Template):
            # The edge lies over the figures, or a crowd would hide it.
            width = pen.ui.scale * (2 if lit else 1)
            paint_outline(pen.surface, pen.camera.view, self._ground, IVORY, width, edged=True)
            text, at = self.table.measures.text(aid.length), self._tag_place
            if aid.shape == "circle":
                pen.dot(at, ORANGE, 2)
                down = math.pi / 2 - pen.camera.view.angle(0)
                at = ahead(at, down, aid.length / 2 + 11 * pen.ui.scale / pen.camera.scale)
            under = f" · {len(self._covered)} under" * bool(self._covered)
            self._draw_tag(pen, at, text + under, ORANGE)

    def callout(self) -> Callout | None:
        aid, table = self.aid, self.table
        rows = [TipRow(each) for each in covered_words(table, self._covered)]
        if isinstance(aid, ObjectiveMarker):
            title, where = f"{aid.name}, {aid.detail(table)}", table.measures.text(aid.radius)
            count = f"{len(self._covered) or 'nobody'} within {where}"
        elif isinstance(aid, Ring):
            side = table.figures[aid.figure].side
            enemies = [each for each in self._covered if each.figure.side != side]
            friends = [each for each in self._covered if each.figure.side == side]
            rows = [TipRow(each, tone="bad") for each in covered_words(table, enemies)]
            rows += [TipRow(each) for each in covered_words(table, friends)]
            noun = "enemies" if len(enemies) > 1 else "enemy"
            title, count = aid.size_words(table), f"{len(enemies) or 'no'} {noun} in range"
        else:
            title, count = aid.size_words(table), f"{len(self._covered) or 'nobody'} under"
        edge = shapely.get_coordinates(self._ground.boundary.segmentize(1))
        avoid = [*map(tuple, edge[:: 1 + len(edge) // 24]), *(f.at for f, _ in self._covered)]
        tip = Tip(capitalized(title), _shortened(rows))
        return Callout(self._tag_place, tip, avoid=avoid, aside=count)


def _shortened(rows: list[TipRow]) -> tuple[TipRow, ...]:
    if len(rows) <= _MAX_ROWS:
        return tuple(rows)
    return (*rows[: _MAX_ROWS - 1], TipRow(f"and {len(rows) - _MAX_ROWS + 1} more"))
