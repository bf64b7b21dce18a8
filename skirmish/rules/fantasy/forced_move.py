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

KEEPS_AWAY = 1  # the gap that it leaves to any enemy that was farther off than that
_SLACK = MAX_OVERLAP / 2  # so that it can slide along a base that it touches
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
    """One figure's recoil, retreat or rout. Lengths are from where it stands, along a heading."""

    def __init__(
        self, battle: FantasyBattle, figure: FantasyFigure, pace: Pace, *, routs: bool
    ) -> None:
        self._battle, self._figure, self._pace = battle, figure, pace
        self._here, self._enemies = complex(*figure.at), battle.armies[1 - figure.side]
        self._mover = Mover(battle.terrain, battle.bases, battle.bases[figure.id], pace)
        self._exit = battle.scenario.sides[figure.side].edge if routs else None
        self._edges = [
            (edge, rect(1, outward), max(0.0, battle.map.depth(figure.at, edge) - figure.radius))
            for edge, outward in OUTWARD.items()
        ]
        self._zones: list[_Zone] = []
        self._looked = -1.0  # the longest move that those zones cover

    def toward(self, direction: float) -> MoveResult:
        heading, allowance = rect(1, direction), self._pace.allowance
        length, ending = self._advance(heading, allowance)
        route = self._mover.straight(self._figure.at, self._at(heading, length))
        if not within(route.cost, allowance):  # slow ground has used up its move
            length, ending = math.dist(route.start, route.cut(allowance).end), "whole"
        if ending == "whole" and (past := self._past_friends(heading, length)) > length:
            farther, then = self._advance(heading, past)
            if then == "off table":
                return MoveResult(farther, self._at(heading, farther), then)
            if then == "whole" and self._back_off(heading, past, then)[0] == past:
                return MoveResult(past, self._at(heading, past), "past friends")
        if ending != "off table":
            length, ending = self._back_off(heading, length, ending)
        return MoveResult(length, self._at(heading, length), ending)

    def tangents(self) -> list[float]:
        """The directions in which it would just get past an enemy or a corner of rock."""
        radius = self._figure.radius
        walls = self._battle.terrain.solid.border_near(self._here, self._pace.allowance + radius)
        zones = self._enemy_zones(self._pace.allowance)
        circles = {(corner, radius) for _, wall in walls for corner in wall}
        circles |= {(center, room + _SLACK) for (center, room), _ in zones}
        return [each for circle in circles for each in tangent_directions(self._here, circle)]

    def _advance(self, heading: complex, length: float) -> tuple[float, Ending]:
        """How much of a length it can go, passing through friends, and why no more."""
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
        for circle, stop in self._enemy_zones(length):
            if (room := distance_to_circle(self._here, heading, circle)) < length:
                length, ending = room, stop
        if length and (wall := self._mover.first_solid(self._here, self._here + heading * length)):
            # A sweep ends just inside the wall, where the base may not stand.
            return max(0.0, length * wall[0] - 10 * TOLERANCE), "blocked"
        return length, ending

    def _past_friends(self, heading: complex, length: float) -> float:
        """The least length, from that one on, at which it is on no friend's base."""
        while spans := [
            span for span, ending in self._overlaps(heading, length) if ending == "friends"
        ]:
            length = max(leave for _, leave in spans)
        return length

    def _back_off(self, heading: complex, length: float, ending: Ending) -> tuple[float, Ending]:
        """The most of a length at which it may end, and what cut it short."""
        terrain, radius = self._battle.terrain, self._figure.radius
        while length > 0.0:
            if overlaps := self._overlaps(heading, length):
                (length, _), cause = min(overlaps)
            elif not terrain.has_room(self._at(heading, length), radius):
                length, cause = length - _BACK_STEP, "blocked"
            else:
                return length, ending
            ending = "blocked" if ending == "blocked" else cause
        return 0.0, ending

    def _overlaps(
        self, heading: complex, length: float
    ) -> list[tuple[tuple[float, float], Ending]]:
        """Each zone that holds that spot, as the lengths at which the line enters and leaves."""
        figure, at, found = self._figure, self._at(heading, length), []
        for disc in self._battle.bases.near(at, figure.radius + KEEPS_AWAY, (figure.id,)):
            circle, ending = self._zone(disc, STAND_OFF)
            if math.dist(at, disc.at) < circle[1] - MAX_OVERLAP:
                span = line_in_circle(self._here, heading, circle)
                found += [(span, ending)] if span else []
        return found

    def _zone(self, disc: Disc, stand_off: float) -> _Zone:
        """The zone of a base. A close enemy that it does not yet touch has `stand_off` added."""
        contact = disc.radius + self._figure.radius
        if disc.figure_id not in self._enemies:
            return _Zone((disc.center, contact), "friends")
        gap = abs(disc.center - self._here) - contact
        if not within(gap, KEEPS_AWAY):
            return _Zone((disc.center, contact + KEEPS_AWAY), "enemy")
        return _Zone(
            (disc.center, contact + (0 if within(gap, 0) else stand_off) - _SLACK), "blocked"
        )

    def _enemy_zones(self, length: float) -> list[_Zone]:
        """The zones that could stop a move of that length on its way."""
        figure = self._figure
        if length > self._looked:
            near = self._battle.bases.near(figure.at, length + figure.radius + KEEPS_AWAY)
            self._zones = [self._zone(disc, 0) for disc in near if disc.figure_id in self._enemies]
            self._looked = length
        return self._zones

    def _at(self, heading: complex, length: float) -> Point:
        return point_of(self._here + heading * length)
