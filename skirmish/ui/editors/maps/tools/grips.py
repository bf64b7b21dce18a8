"""The handles of a picked area, and what dragging each one makes of it."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import product
from typing import Literal, NamedTuple

from skirmish.geometry import area_edits
from skirmish.geometry.area_edits import Bounds
from skirmish.geometry.map import Area
from skirmish.geometry.points import Point, bearing
from skirmish.ui.board.tools.tool import Cursor
from skirmish.ui.editors.maps.tools.drawing import STEP

REACH = 6  # units from a handle, within which it is picked up
_MARGIN, _STALK = 13, 22  # units from the area to its frame, and on to the knob that turns it
_SMALLEST_RESHAPED = 40  # units across: any smaller, and its corners would hide it
_THINNEST = 0.2  # inches


class Grip(NamedTuple):
    does: Literal["turn", "scale", "corner", "side"]
    at: Point
    pull: Callable[[Point, Cursor], Area]  # from the press, and where the pointer is now
    corner: int = 0


def frame_of(area: Area, unit: float, seen: Bounds) -> Bounds:
    """It stays in view, so that an area at the table's edge keeps all its handles."""
    left, top, right, bottom = area_edits.bounds_of(area)
    out, keep = _MARGIN * unit, REACH * unit
    return (
        max(left - out, seen[0] + keep),
        max(top - out, seen[1] + keep),
        min(right + out, seen[2] - keep),
        min(bottom + out, seen[3] - keep),
    )


def grips_of(area: Area, unit: float, seen: Bounds) -> list[Grip]:
    left, top, right, bottom = frame_of(area, unit, seen)
    if area.squares or left >= right or top >= bottom:
        return []
    xs, ys = (left, (left + right) / 2, right), (top, (top + bottom) / 2, bottom)
    knobs = (top - _STALK * unit, bottom + _STALK * unit, top + _STALK * unit)
    knob = next((y for y in knobs if seen[1] + REACH * unit < y < seen[3] - REACH * unit), top)
    grips = [Grip("turn", (xs[1], knob), partial(_turn, area))]
    grips += [
        Grip("scale", (xs[east + 1], ys[south + 1]), partial(_scale, area, east, south))
        for east, south in product((-1, 0, 1), repeat=2)
        if east or south
    ]
    if max(right - left, bottom - top) >= (_SMALLEST_RESHAPED + 2 * _MARGIN) * unit:
        grips += [
            Grip("corner", at, partial(_reshape, area, number, number + 1, at), number)
            for number, at in enumerate(area.points)
        ]
    return grips


def grip_at(area: Area, grips: list[Grip], at: Point, unit: float) -> Grip | None:
    """The nearest handle, or else the place on a side where a new corner would come."""
    nearest = min(grips, key=lambda grip: math.dist(grip.at, at), default=None)
    if nearest and math.dist(nearest.at, at) <= REACH * unit:
        return nearest
    if grips and grips[-1].does == "corner":
        number, cursor = area_edits.nearest_side(area.points, at)
        if math.dist(cursor, at) <= REACH * unit * 0.6:
            return Grip("side", cursor, partial(_reshape, area, number, number, cursor))
    return None


def angle_of(area: Area, start: Point, cursor: Cursor) -> float:
    center = area_edits.pivot_of(area)
    angle = math.remainder(bearing(center, cursor.at) - bearing(center, start), math.tau)
    step = STEP if cursor.shift else math.radians(1)
    return round(angle / step) * step


def _turn(area: Area, start: Point, cursor: Cursor) -> Area:
    return area_edits.turned(area, angle_of(area, start, cursor))


def _scale(area: Area, east: int, south: int, start: Point, cursor: Cursor) -> Area:
    """The opposite side stays put. A corner of the frame keeps the proportions."""
    left, top, right, bottom = area_edits.bounds_of(area)
    sizes = (right - left, bottom - top)
    wide, tall = (
        size + way * (now - then)
        for size, way, now, then in zip(sizes, (east, south), cursor.at, start, strict=True)
    )
    if cursor.shift:
        wide, tall = (round(wide) if east else wide), (round(tall) if south else tall)
    across, down = max(wide, _THINNEST) / sizes[0], max(tall, _THINNEST) / sizes[1]
    if east and south:
        across = down = max(across, down)
    anchor = (left if east > 0 else right, top if south > 0 else bottom)
    return area_edits.scaled(area, across if east else 1, down if south else 1, anchor)


def _reshape(area: Area, before: int, after: int, was: Point, start: Point, cursor: Cursor) -> Area:
    x, y = was[0] + cursor.at[0] - start[0], was[1] + cursor.at[1] - start[1]
    corner = area_edits.rounded((round(x), round(y)) if cursor.shift else (x, y))
    return replace(area, points=(*area.points[:before], corner, *area.points[after:]))
