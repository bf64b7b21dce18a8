"""The moves that a failed morale test forces (F30, F31)."""

import math
from cmath import phase
from collections.abc import Callable
from typing import NamedTuple

from skirmish.engine.events import Report, Travel
from skirmish.record import record
from skirmish.rules.fantasy.notes import Fighter, Skirmish
from skirmish.rules.fantasy.pace import pace_of
from skirmish.table.geometry import (
    TOLERANCE,
    Circle,
    Point,
    ahead,
    bearing,
    inches,
    opening_angle,
    within,
)
from skirmish.table.map import OUTWARD
from skirmish.table.route import Route
from skirmish.table.walker import Walker

_MOST_SWERVE = math.pi / 2
_FEELER = math.radians(3)
_LEAST_SWERVE = math.radians(0.1)
_HALVINGS = 10  # of a feeler, to find where the way opens
_NOWHERE = 0.01  # inches


class Setback(NamedTuple):
    verb: str
    share: float  # of its move


RECOIL = Setback("recoils", 0.5)
RETREAT = Setback("retreats", 1)
ROUT = Setback("routs", 1)


def fall_back(battle: Skirmish, figure: Fighter, setback: Setback) -> None:
    flight = _Flight(battle, figure, setback)
    route, clear = flight.route()
    facing = bearing(route.end, flight.danger) if flight.danger else flight.direction
    figure = battle.put(figure.changed(at=route.end, facing=facing))
    battle.tell(FellBack(figure, setback, route, clear))
    if flight.is_off(route.end):
        battle.remove(figure, "fled")
        title = f"{figure.label} flees the table"
        battle.tell(Report(title, "it counts as lost", figure.side, "F31", (figure.id,)))


class _Flight:
    def __init__(self, battle: Skirmish, figure: Fighter, setback: Setback) -> None:
        self._battle, self._figure, self._routs = battle, figure, setback is ROUT
        self._edge = battle.scenario.sides[figure.side].edge
        pace = pace_of(figure, setback.share)
        self._walker = Walker(battle.terrain, battle.bases, battle.bases[figure.id], pace)
        self._here = battle.bases[figure.id].spot
        self._straights: dict[float, Route] = {}  # by direction
        self._to_edge = battle.map.depth(figure.at, self._edge) - figure.radius
        self._shortest = min(pace.allowance / (1 + pace.toll), self._to_edge)  # in any direction
        self._shunned = battle.armies[1 - figure.side].keys() - battle.bases.contacts[figure.id]
        self.danger = None if self._routs else _nearest_enemy(battle, figure)
        self.direction = bearing(self.danger, figure.at) if self.danger else OUTWARD[self._edge]

    def is_off(self, at: Point) -> bool:
        return self._routs and within(self._battle.map.depth(at, self._edge), self._figure.radius)

    def route(self) -> tuple[Route, bool]:
        """The way that it goes, and whether that is its full distance."""
        walker, start = self._walker, self._figure.at
        swerves = {1: 0.0, -1: 0.0}  # to the right and to the left
        while swerves:
            least = min(swerves, key=swerves.__getitem__)
            swerve = swerves[least]
            route = self._straight(self.direction + least * swerve)
            blockers = self._blockers(route)
            if not blockers and self._may_end(route.end):
                return route, True
            for way in (least,) if swerve else (1, -1):
                if swerve == _MOST_SWERVE:
                    del swerves[way]
                else:
                    swerves[way] = self._past(blockers, route, swerve, way)
        stopped = walker.until_stopped(self._straight(self.direction).end)
        return walker.halt(walker.straight(start, stopped), self._shunned) or Route(start), False

    def _may_end(self, at: Point) -> bool:
        return self._walker.may_end(at, () if self.is_off(at) else self._shunned)

    def _has_changed(self, route: Route) -> bool:
        """Whether it may end there, or else a base is in the way, whose edges can be worked out."""
        return self._may_end(route.end) or bool(self._walker.crowd(route.end))

    def _past(self, blockers: list[Circle], route: Route, swerve: float, way: int) -> float:
        """The next swerve to try: the least that clears a base or a wall that is in the way."""
        if not blockers:
            return self._feel(swerve, way, self._has_changed)

        def aside(circle: Circle) -> float:
            toward = phase(circle[0] - self._here) - self.direction - way * swerve
            return way * math.remainder(toward, math.tau)

        def is_past(other: Route) -> bool:
            return blocker not in self._blockers(other)

        # A wall is cleared at its farther corner, unless the move is too short to get there.
        is_wall, length = len(blockers) > 1, _length(route)
        blocker = max(blockers, key=aside) if is_wall else blockers[0]
        if is_wall and abs(blocker[0] - self._here) > length:
            return self._feel(swerve, way, is_past)
        berth = self._berth(blocker, length)
        past = min(swerve + max(aside(blocker) + berth, _LEAST_SWERVE), _MOST_SWERVE)
        # That holds for a move of one length, which slow ground or its own edge may change.
        if not self._walker.pace.flies and self._berth(blocker, self._shortest) == berth:
            return past
        beyond = _length(self._straight(self.direction + way * past))
        if abs(self._berth(blocker, beyond) - berth) <= TOLERANCE:
            return past
        return self._feel(swerve, way, is_past)

    def _berth(self, circle: Circle, length: float) -> float:
        """The angle by which a move of that length must miss the center of a circle."""
        distance, room = abs(circle[0] - self._here), circle[1]
        graze = math.sqrt(distance * distance - room * room) if distance > room else 0
        if graze <= length and not self._walker.pace.flies:
            return math.atan2(room, graze)
        return opening_angle(distance, length, room) or 0

    def _feel(self, shut: float, way: int, is_open: Callable[[Route], bool]) -> float:
        """Swerve on by steps until the way opens, then narrow down where it does."""

        def opens(swerve: float) -> bool:
            return is_open(self._straight(self.direction + way * swerve))

        while not opens(opened := min(shut + _FEELER, _MOST_SWERVE)):
            if opened == _MOST_SWERVE:
                return opened
            shut = opened
        for _ in range(_HALVINGS):
            half = (shut + opened) / 2
            shut, opened = (shut, half) if opens(half) else (half, opened)
        return opened

    def _blockers(self, route: Route) -> list[Circle]:
        """One base, or the two corners of a wall."""
        walker = self._walker
        if walker.pace.flies:
            under = walker.crowd(route.end)
            return [(each.spot, each.radius + walker.radius) for each in under[:1]]
        if base := walker.first_base(route.start, route.end):
            return [base]
        wall = walker.walls and walker.first_wall(self._here, complex(*route.end))
        return [(corner, walker.radius) for corner in wall[1]] if wall else []

    def _straight(self, direction: float) -> Route:
        if known := self._straights.get(direction):
            return known
        figure, allowance = self._figure, self._walker.pace.allowance
        length = allowance
        if self._routs and (closing := math.cos(direction - OUTWARD[self._edge])) > TOLERANCE:
            length = min(length, self._to_edge / closing)
        route = self._walker.straight(figure.at, ahead(figure.at, direction, length))
        return self._straights.setdefault(direction, route.cut(allowance))


def _length(straight: Route) -> float:
    return math.dist(straight.start, straight.end)


def _nearest_enemy(battle: Skirmish, figure: Fighter) -> Point | None:
    """Where it is, or the midpoint of those that tie. None if that gives no direction."""
    at, enemies = figure.at, battle.armies[1 - figure.side].values()
    gaps = sorted([(math.dist(at, enemy.at) - enemy.radius, enemy.at) for enemy in enemies])
    if not gaps:
        return None
    xs, ys = zip(*[there for gap, there in gaps if gap <= gaps[0][0] + TOLERANCE], strict=True)
    midpoint = (sum(xs) / len(xs), sum(ys) / len(ys))
    return midpoint if math.dist(midpoint, figure.at) > TOLERANCE else None


@record
class FellBack:
    figure: Fighter
    setback: Setback
    route: Route
    clear: bool

    def report(self) -> Report:
        figure, route = self.figure, self.route
        length = _length(route)
        detail = inches(length)
        if not self.clear:
            detail = (
                f"{detail}, as far as it can" if length > _NOWHERE else "hemmed in, so it stays"
            )
        moves = (Travel(figure.id, route.path()),) if route.legs else ()
        title = f"{figure.label} {self.setback.verb}"
        return Report(title, detail, figure.side, "F30", (figure.id,), moves=moves)
