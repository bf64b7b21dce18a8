"""The box beside the pointer, with the odds of an action or the reason why it is illegal."""

from collections.abc import Sequence
from typing import NamedTuple

from pygame import FRect, Rect, Vector2

from skirmish.engine.display import Tip
from skirmish.geometry.points import Point
from skirmish.ui.art.palette import BACKGROUND, BAD, GOLD, MUTED
from skirmish.ui.board.pen import Pen
from skirmish.ui.toolkit.layout import Column, inset
from skirmish.ui.toolkit.ui import TONES

_MAX_WIDTH = 400
_GAPS = (24, 60, 110, 170)
_MAX_INCH = 110  # units: the most room that a base is taken to need


class Callout(NamedTuple):
    at: Point
    tip: Tip | None = None
    problem: str = ""
    footer: str = ""
    avoid: Sequence[Point] = ()  # spots that the box should not cover
    aside: str = ""  # text at the right of the tip's title


def draw_callout(pen: Pen, callout: Callout, covered: Sequence[Rect] = ()) -> None:
    """Draw a callout near its spot, and if possible clear of the `covered` pixels."""
    ui, tip = pen.ui, callout.tip
    rows = tip.rows if tip else ()
    values = max((ui.width_of(row.value, 12.5, "bold") + 12 for row in rows), default=0)
    widths = [ui.width_of(row.text, 12.5) + values for row in rows]
    widths += [ui.width_of(callout.footer, 11.5), min(280, ui.width_of(callout.problem, 13))]
    title = ui.width_of(f"{tip.title}   {callout.aside}", 14, "bold") if tip else 0
    width = min(_MAX_WIDTH, max(*widths, title)) + 3
    heights = [ui.height_of(row.text, width - values, 12.5) for row in rows]
    problem = ui.height_of(callout.problem, width, 13) if callout.problem else 0
    height = 23 * bool(tip) + sum(heights) + problem + 19 * bool(callout.footer)
    box = _best_place(pen, callout, Vector2(width + 22, height + 14), covered)
    ui.panel(box, BACKGROUND, BAD if callout.problem else GOLD, 8)
    column = Column(inset(box, 11, 7), 0)
    if callout.problem:
        ui.paragraph(column.take(problem), callout.problem, 13, BAD)
    if tip:
        line = column.take(23)
        line.width -= ui.text(line, callout.aside, 12.5, style="bold", align="right")
        ui.text(line, tip.title, 14, GOLD, "bold")
    for row, row_height in zip(rows, heights, strict=True):
        line = column.take(row_height)
        ui.text(line, row.value, 12.5, TONES[row.tone], "bold", "right")
        line.width -= values
        ui.paragraph(line, row.text, 12.5, TONES["plain" if row.value else row.tone])
    ui.text(column.take(20), callout.footer, 11.5, MUTED)


def _best_place(pen: Pen, callout: Callout, size: Vector2, covered: Sequence[Rect]) -> FRect:
    """The place near the callout's spot where a box of that size covers least."""
    ui = pen.ui
    center = Vector2(pen.camera.pixel(callout.at)) / ui.scale
    inch = min(_MAX_INCH, pen.camera.scale / ui.scale)
    spot = FRect(0, 0, inch * 0.7, inch * 0.7)
    spots = [spot.move_to(center=Vector2(pen.camera.pixel(at)) / ui.scale) for at in callout.avoid]
    table, box = inset(ui.units(pen.camera.viewport), 4), FRect((0, 0), size)
    choices = [
        box.move_to(
            center=center + (size / 2 + Vector2(gap + inch / 2)).elementwise() * Vector2(way)
        ).clamp(table)
        for gap in _GAPS
        for way in ((1, 0), (-1, 0), (0, -1), (0, 1))
    ]

    def cost(place: FRect) -> int:
        wider = place.inflate(24, 24)
        panels = len(ui.px(place).collidelistall(covered))
        return len(wider.collidelistall(spots)) + 6 * panels + 1000 * wider.collidepoint(center)

    return min(choices, key=cost)
