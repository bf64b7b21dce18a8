"""The box beside the pointer: the odds of what it is about to do, or why it cannot."""

from collections.abc import Sequence
from typing import NamedTuple

from pygame import FRect, Vector2

from skirmish.engine.display import Tip
from skirmish.table.geometry import Point
from skirmish.ui.art.palette import BACKGROUND, BAD, GOLD, MUTED
from skirmish.ui.table.pen import Pen
from skirmish.ui.widgets.layout import Column, inset
from skirmish.ui.widgets.ui import TONES

_WIDEST, _CLEARANCE = 380, 34


class Callout(NamedTuple):
    at: Point
    tip: Tip | None = None
    problem: str = ""
    footer: str = ""
    avoid: Sequence[Point] = ()  # spots that it should not cover


def draw_callout(pen: Pen, callout: Callout) -> None:
    ui, tip = pen.ui, callout.tip
    rows = tip.rows if tip else ()
    values = max((ui.width_of(row.value, 12.5, "bold") + 12 for row in rows), default=0)
    widths = [ui.width_of(row.text, 12.5) + values for row in rows]
    widths += [ui.width_of(callout.footer, 11.5), min(280, ui.width_of(callout.problem, 13))]
    width = min(_WIDEST, max(*widths, ui.width_of(tip.title, 14, "bold") if tip else 0)) + 3
    heights = [ui.height_of(row.text, width - values, 12.5) for row in rows]
    problem = ui.height_of(callout.problem, width, 13) if callout.problem else 0
    height = 23 * bool(tip) + sum(heights) + problem + 19 * bool(callout.footer)
    box = _place(pen, callout, Vector2(width + 22, height + 14))
    ui.panel(box, BACKGROUND, BAD if callout.problem else GOLD, 8)
    column = Column(inset(box, 11, 7), 0)
    if callout.problem:
        ui.paragraph(column.take(problem), callout.problem, 13, BAD)
    if tip:
        ui.text(column.take(23), tip.title, 14, GOLD, "bold")
    for row, tall in zip(rows, heights, strict=True):
        line = column.take(tall)
        ui.text(line, row.value, 12.5, TONES[row.tone], "bold", "right")
        line.width -= values
        ui.paragraph(line, row.text, 12.5, TONES["plain" if row.value else row.tone])
    ui.text(column.take(20), callout.footer, 11.5, MUTED)


def _place(pen: Pen, callout: Callout, size: Vector2) -> FRect:
    """Beside its spot, on the side that hides least."""
    unit = pen.ui.scale
    x, y = Vector2(pen.camera.pixel(callout.at)) / unit
    spots = [Vector2(pen.camera.pixel(each)) / unit for each in callout.avoid]
    window, box = inset(pen.ui.rect, 6), FRect((0, 0), size)
    choices = [
        box.move_to(midleft=(x + _CLEARANCE, y)),
        box.move_to(midright=(x - _CLEARANCE, y)),
        box.move_to(midbottom=(x, y - _CLEARANCE)),
        box.move_to(midtop=(x, y + _CLEARANCE)),
        box.move_to(bottomleft=(x + _CLEARANCE, y - _CLEARANCE)),
        box.move_to(topleft=(x + _CLEARANCE, y + _CLEARANCE)),
    ]

    def hidden(place: FRect) -> int:
        wider = place.inflate(20, 20)
        return sum(map(wider.collidepoint, spots)) + 100 * wider.collidepoint(x, y)

    return min((each.clamp(window) for each in choices), key=hidden)
