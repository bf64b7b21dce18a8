"""Where a figure that has failed a morale test ends up, if it goes in a given direction (F30)."""

import math
from cmath import rect
from typing import Literal, NamedTuple

from skirmish.geometry.base_index import MAX_OVERLAP, Disc
from skirmish.geometry.map import OUTWARD
from skirmish.geometry.points import (
    TOLERANCE,
    Circle,
    Point,
    distance_to_circle,
    line_in_circle,
    point_of,
    tangent_directions,
    within,
)
from skirmish.geometry.routing.mover import STAND_OFF, Mover, Pace
from skirmish.rules.fantasy.battle import FantasyBattle, FantasyFigure

ENEMY_GAP = 1  # the gap that a figure leaves to any enemy that was farther off than that
_SLIDE_MARGIN = MAX_OVERLAP / 2  # so that a figure can slide along a base that it touches
_BACK_STEP = 0.05  # inches, for a flyer that would land on solid ground

# How a move ends: at its distance, beyond that to clear friends, off the table, short of it at
# the table's edge, at a distant enemy or at friends, or blocked by rock or a close enemy.
Ending = Literal["whole", "past friends", "off table", "edge", "enemy", "friends", "blocked"]


class MoveResult(NamedTuple):
    length: float
    end: Point
    ending: Ending

    @property
    def is_clear(self) -> bool:
        """Whether nothing cut the move short."""
        return self.ending in ("whole", "past friends", "off table")


class _Zone(NamedTuple):
    """A circle round another base, which the figure's center must keep out of."""

    circle: Circle
    ending: Ending  # of a move that it cuts short


class ForcedMove:
    """One figure's recoil, retreat or rout. A heading is a complex number of length 1."""

    def __init__(
        self, battle: FantasyBattle, figure: FantasyFigure, pace: Pace, *, routs: bool
    ) -> None:
        self._battle, self._figure, self._pace = battle, figure, pace
        self._start, self._enemies = complex(*figure.at), battle.armies[1 - figure.side]
        self._mover = Mover(battle.terrain, battle.bases, battle.bases[figure.id], pace)
        self._exit = battle.scenario.sides[figure.side].edge if routs else None
        self._edges = [
            (edge, rect(1, outward), max(0.0, battle.map.depth(figure.at, edge) - figure.radius))
            for edge, outward in OUTWARD.items()
        ]
        # A swerve tries many directions, so the bases around are looked up only once.
        self._discs: list[Disc] = []
        self._enemy_zones: list[_Zone] = []
        self._looked_up = -1.0  # the longest move that those two lists cover
        self._look_up_bases(pace.allowance)

    def toward(self, direction: float) -> MoveResult:
        """The move that the figure would make in a direction."""
        heading, allowance = rect(1, direction), self._pace.allowance
        length, ending = self._advance(heading, allowance)
        if length * (1 + self._pace.slow_cost) > allowance:  # slow ground might use up its move
            route = self._mover.straight(self._figure.at, self._point_at(heading, length))
            if not within(route.cost, allowance):
                length, ending = math.dist(route.start, route.cut(allowance).end), "whole"
        if ending == "whole" and (past := self._past_friends(heading, length)) > length:
            farther, then = self._advance(heading, past)
            if then == "off table":
                return MoveResult(farther, self._point_at(heading, farther), then)
            if then == "whole" and self._back_off(heading, past, then)[0] == past:
                return MoveResult(past, self._point_at(heading, past), "past friends")
        if ending != "off table":
            length, ending = self._back_off(heading, length, ending)
        return MoveResult(length, self._point_at(heading, length), ending)

    def tangents(self) -> list[float]:
        """The directions in which the figure would just get past an enemy or a corner of rock."""
        radius = self._figure.radius
        border = self._battle.terrain.solid.border_near(self._start, self._pace.allowance + radius)
        circles = {(corner, radius) for _, segment in border for corner in segment}
        circles |= {(center, room + _SLIDE_MARGIN) for (center, room), _ in self._enemy_zones}
        return [each for circle in circles for each in tangent_directions(self._start, circle)]

    def _advance(self, heading: complex, length: float) -> tuple[float, Ending]:
        """How much of a length the figure can go, passing through friends, and what stops it."""
        ending: Ending = "whole"
        for edge, outward, gap in self._edges:
            if (closing := (heading / outward).real) > TOLERANCE:
                room = gap / closing
                if edge == self._exit and within(room, length):
                    length, ending = room, "off table"
                elif room < length - TOLERANCE:
                    length, ending = room, "edge"
        if self._pace.flies:
            return length, ending
        self._look_up_bases(length)
        for circle, stop in self._enemy_zones:
            if (room := distance_to_circle(self._start, heading, circle)) < length:
                length, ending = room, stop
        if length and (hit := self._mover.first_solid(self._start, self._start + heading * length)):
            # A sweep ends just inside solid ground, where the base may not stand.
            return max(0.0, length * hit.share - 10 * TOLERANCE), "blocked"
        return length, ending

    def _past_friends(self, heading: complex, length: float) -> float:
        """The least length, from that one on, at which the figure is on no friend's base."""
        while spans := [
            span for span, ending in self._overlaps(heading, length) if ending == "friends"
        ]:
            length = max(leave for _, leave in spans)
        return length

    def _back_off(self, heading: complex, length: float, ending: Ending) -> tuple[float, Ending]:
        """The most of a length at which the figure may stand, and what cut the move short."""
        terrain, radius = self._battle.terrain, self._figure.radius
        while length > 0.0:
            if overlaps := self._overlaps(heading, length):
                (length, _), cause = min(overlaps)
            elif not terrain.has_room(self._point_at(heading, length), radius):
                length, cause = length - _BACK_STEP, "blocked"
            else:
                return length, ending
            ending = "blocked" if ending == "blocked" else cause
        return 0.0, ending

    def _overlaps(
        self, heading: complex, length: float
    ) -> list[tuple[tuple[float, float], Ending]]:
        """For each zone that a move of that length ends in, where its line enters and leaves."""
        self._look_up_bases(length)
        at, reach, found = self._point_at(heading, length), self._figure.radius + ENEMY_GAP, []
        for disc in self._discs:
            if (distance := math.dist(at, disc.at)) < disc.radius + reach:
                circle, ending = self._zone(disc, STAND_OFF)
                if distance < circle[1] - MAX_OVERLAP:
                    span = line_in_circle(self._start, heading, circle)
                    found += [(span, ending)] if span else []
        return found

    def _zone(self, disc: Disc, stand_off: float) -> _Zone:
        """The zone round a base. `stand_off` widens that of a close enemy not in contact."""
        contact = disc.radius + self._figure.radius
        if disc.figure_id not in self._enemies:
            return _Zone((disc.center, contact), "friends")
        gap = abs(disc.center - self._start) - contact
        if not within(gap, ENEMY_GAP):
            return _Zone((disc.center, contact + ENEMY_GAP), "enemy")
        margin = 0 if within(gap, 0) else stand_off
        return _Zone((disc.center, contact + margin - _SLIDE_MARGIN), "blocked")

    def _look_up_bases(self, length: float) -> None:
        """Extend the lists of bases and zones to all that a move of that length could meet."""
        if length > self._looked_up:
            figure, self._looked_up = self._figure, length
            reach = length + figure.radius + ENEMY_GAP
            self._discs = self._battle.bases.in_range(figure.at, reach, (figure.id,))
            enemies = [disc for disc in self._discs if disc.figure_id in self._enemies]
            self._enemy_zones = [self._zone(disc, 0) for disc in enemies]

    def _point_at(self, heading: complex, length: float) -> Point:
        return point_of(self._start + heading * length)
