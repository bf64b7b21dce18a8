"""The keys that turn what is picked, and the handles by which a group is wheeled about a flank."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import pygame

from skirmish.engine.display import Drag
from skirmish.geometry.base_index import BaseIndex
from skirmish.geometry.points import Point, ahead, bearing, rotated
from skirmish.tabletop.figures import Figure
from skirmish.ui.art import shapes
from skirmish.ui.art.icons import icon
from skirmish.ui.art.palette import GOLD, INK, IVORY
from skirmish.ui.board.pen import Pen

TURN_KEYS = {pygame.K_j: -math.tau / 24, pygame.K_k: math.tau / 24}
HANDLE_RADIUS = 13  # units within which the pointer is on a piece's or a template's handle
_REACH = 1.2  # how near the pointer must be, as a share of the flank figure's radius
_MAX_REACH = 0.7  # inches
_RADIUS = 12  # units


class WheelHandle(NamedTuple):
    at: Point
    flank_id: str  # the figure that goes farthest
    pivot: Point
    reach: float

    def is_under(self, pointer: Point) -> bool:
        return math.dist(self.at, pointer) <= self.reach

    def angle_to(self, pointer: Point) -> float:
        """The turn about the pivot after which this handle points toward the pointer."""
        turn = bearing(self.pivot, pointer) - bearing(self.pivot, self.at)
        return math.remainder(turn, math.tau)

    def wheeled(self, drag: Drag, leader: Point, pointer: Point) -> Drag:
        """The drag that wheels the group until this handle points toward the pointer."""
        turn = self.angle_to(pointer)
        return replace(drag, to=rotated(leader, self.pivot, turn), via=(), turn=turn)

    def draw(self, pen: Pen, *, lit: bool) -> None:
        center, unit = pen.camera.pixel(self.at), pen.ui.scale
        shapes.disc(pen.surface, INK, center, (_RADIUS + 1.5) * unit)
        shapes.disc(pen.surface, IVORY if lit else GOLD, center, _RADIUS * unit)
        shapes.centered(pen.surface, icon("turn", round(16 * unit), INK), center)


def handles_of(group: Sequence[Figure[Any]], bases: BaseIndex) -> list[WheelHandle]:
    """A handle beside each end of a group's longest line, on free ground if there is any."""
    if len(group) < 2:
        return []
    one = max(group, key=group[0].gap)
    other = max((each for each in group if each is not one), key=one.gap)
    handles = []
    for flank, pivot in ((one, other), (other, one)):
        reach, outward = min(_MAX_REACH, _REACH * flank.radius), bearing(pivot.at, flank.at)
        forward = math.copysign(math.tau / 6, math.sin(flank.facing - outward))
        ways = (outward + turn * forward for turn in (0, 1, -1, 1.5, -1.5))
        spots = [ahead(flank.at, way, flank.radius + 1.2 * reach) for way in ways]
        at = next((spot for spot in spots if not bases.under(spot, reach * 0.8)), spots[0])
        handles.append(WheelHandle(at, flank.id, pivot.at, reach))
    return handles
