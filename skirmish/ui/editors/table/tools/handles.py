"""The handles of a selected area, and what a drag of each one does to the area."""

import math
from collections.abc import Callable
from functools import partial
from itertools import pairwise, product
from typing import Literal, NamedTuple

from skirmish.geometry import area_edits
from skirmish.geometry.area_edits import Bounds
from skirmish.geometry.line_edits import is_loop, with_corners_replaced
from skirmish.geometry.map import Area
from skirmish.geometry.points import Point, bearing, between
from skirmish.ui.board.tools.tool import Cursor
from skirmish.ui.editors.table.tools.drawing import TURN_STEP

_REACH = 6  # interface units from a handle, within which a press takes it
_MARGIN, _KNOB_DISTANCE = 13, 22  # interface units from area to frame, and from frame to knob
_MIN_RESHAPED = 40  # interface units across; corner handles would hide a smaller area
_MIN_SIZE = 0.2  # inches


class Handle(NamedTuple):
    kind: Literal["turn", "scale", "corner", "segment"]
    at: Point
    apply: Callable[[Point, Cursor], Area]  # the area after a drag from a point to the cursor
    corner: int = 0


def frame_of(area: Area, unit: float, visible: Bounds) -> Bounds:
    """The frame around an area. It stays in view, so that all its handles can be reached."""
    left, top, right, bottom = area_edits.bounds_of(area)
    out, inset = _MARGIN * unit, _REACH * unit
    return (
        max(left - out, visible[0] + inset),
        max(top - out, visible[1] + inset),
        min(right + out, visible[2] - inset),
        min(bottom + out, visible[3] - inset),
    )


def handles_of(area: Area, unit: float, visible: Bounds) -> list[Handle]:
    left, top, right, bottom = frame_of(area, unit, visible)
    if area.squares or left >= right or top >= bottom:
        return []
    xs, ys = (left, (left + right) / 2, right), (top, (top + bottom) / 2, bottom)
    knobs = (
        top - _KNOB_DISTANCE * unit,
        bottom + _KNOB_DISTANCE * unit,
        top + _KNOB_DISTANCE * unit,
    )
    knob = next(
        (y for y in knobs if visible[1] + _REACH * unit < y < visible[3] - _REACH * unit), top
    )
    if area.kind == "door":  # it is too small for a frame
        return _corner_handles(area)
    handles = [Handle("turn", (xs[1], knob), partial(_turn, area))]
    handles += [
        Handle("scale", (xs[east + 1], ys[south + 1]), partial(_scale, area, east, south))
        for east, south in product((-1, 0, 1), repeat=2)
        if east or south
    ]
    if max(right - left, bottom - top) >= (_MIN_RESHAPED + 2 * _MARGIN) * unit:
        handles += _middle_handles(area, unit) + _corner_handles(area)
    return handles


def _corner_handles(area: Area) -> list[Handle]:
    corners = area.line[:-1] if is_loop(area.line) else area.corners
    return [
        Handle("corner", at, partial(_reshape, area, index, index + 1, at), index)
        for index, at in enumerate(corners)
    ]


def _middle_handles(area: Area, unit: float) -> list[Handle]:
    """The handles that add a bend to a line. The rest of a thin line is left to move it by."""
    middles = {
        index: between(start, end, 0.5)
        for index, (start, end) in enumerate(pairwise(area.line), 1)
        if math.dist(start, end) > _MIN_RESHAPED * unit
    }
    return [Handle("segment", at, partial(_reshape, area, n, n, at)) for n, at in middles.items()]


def handle_at(area: Area, handles: list[Handle], at: Point, unit: float) -> Handle | None:
    """The handle near a point, or else one for a new corner if the outline is near."""
    nearest = min(handles, key=lambda handle: math.dist(handle.at, at), default=None)
    if nearest and math.dist(nearest.at, at) <= _REACH * unit:
        return nearest
    if area.points and handles and handles[-1].kind == "corner":
        index, spot = area_edits.nearest_side(area.points, at)
        if math.dist(spot, at) <= _REACH * unit * 0.6:
            return Handle("segment", spot, partial(_reshape, area, index, index, spot))
    return None


def angle_of(area: Area, start: Point, cursor: Cursor) -> float:
    center = area_edits.pivot_of(area)
    angle = math.remainder(bearing(center, cursor.at) - bearing(center, start), math.tau)
    step = TURN_STEP if cursor.shift else math.radians(1)
    return round(angle / step) * step


def _turn(area: Area, start: Point, cursor: Cursor) -> Area:
    return area_edits.turned(area, angle_of(area, start, cursor))


def _scale(area: Area, east: int, south: int, start: Point, cursor: Cursor) -> Area:
    """Stretch an area away from its opposite edge. A corner handle keeps the proportions."""
    left, top, right, bottom = area_edits.bounds_of(area)
    sizes = (right - left, bottom - top)
    wide, tall = (
        size + direction * (now - then)
        for size, direction, now, then in zip(sizes, (east, south), cursor.at, start, strict=True)
    )
    if cursor.shift:
        wide, tall = (round(wide) if east else wide), (round(tall) if south else tall)
    across, down = max(wide, _MIN_SIZE) / sizes[0], max(tall, _MIN_SIZE) / sizes[1]
    if east and south:
        across = down = max(across, down)
    anchor = (left if east > 0 else right, top if south > 0 else bottom)
    return area_edits.scaled(area, across if east else 1, down if south else 1, anchor)


def _reshape(area: Area, before: int, after: int, was: Point, start: Point, cursor: Cursor) -> Area:
    x, y = was[0] + cursor.at[0] - start[0], was[1] + cursor.at[1] - start[1]
    corner = area_edits.rounded((round(x), round(y)) if cursor.shift else (x, y))
    return with_corners_replaced(area, before, after, (corner,))
