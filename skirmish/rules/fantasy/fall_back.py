"""The moves that a failed morale test forces (F30, F31)."""

import math
from collections.abc import Callable
from typing import NamedTuple

from skirmish.engine.events import Report, Travel
from skirmish.rules.common.walks import clear_of_enemies
from skirmish.rules.fantasy.notes import Fighter, Skirmish
from skirmish.rules.fantasy.pace import pace_of
from skirmish.table.bases import Disc
from skirmish.table.geometry import TOLERANCE, Point, ahead, bearing, inches, opening_angle, within
from skirmish.table.map import OUTWARD
from skirmish.table.route import Route
from skirmish.table.walker import Walker

_MOST_SWERVE = math.pi / 2
_FEELER = math.radians(3)
_LEAST_SWERVE = math.radians(0.1)
_HALVINGS = 10  # of a feeler, to find where the way opens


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
        self._welcome = clear_of_enemies(battle, figure, but=battle.bases.contacts[figure.id])
        self.danger = None if self._routs else _nearest_enemy(battle, figure)
        self.direction = bearing(self.danger, figure.at) if self.danger else OUTWARD[self._edge]

    def is_off(self, at: Point) -> bool:
        return self._routs and within(self._battle.map.depth(at, self._edge), self._figure.radius)

    def route(self) -> tuple[Route, bool]:
        """The way that it goes, and whether that is its full distance."""
        walker, start = self._walker, self._figure.at
        swerves = {1: 0.0, -1: 0.0}  # to the right and to the left
        while swerves:
            swerve = min(swerves.values())
            ways = [way for way in swerves if swerves[way] == swerve][: 1 if swerve else 2]
            route = self._straight(self.direction + ways[0] * swerve)
            blockers = self._blockers(route)
            if not blockers and self._may_end(route.end):
                return route, True
            for way in ways:
                if swerve == _MOST_SWERVE:
                    del swerves[way]
                else:
                    swerves[way] = self._past(blockers, route, swerve, way)
        stopped = walker.until_stopped(self._straight(self.direction).end)
        return walker.halt(walker.straight(start, stopped), self._welcome) or Route(start), False

    def _may_end(self, at: Point) -> bool:
        has_room = self._battle.terrain.has_room(at, self._figure.radius)
        return has_room and (self.is_off(at) or self._welcome(at))

    def _past(self, blockers: list[Disc], route: Route, swerve: float, way: int) -> float:
        """The next swerve to try: the least that clears what is in the way at this one."""
        if not blockers:
            return self._feel(swerve, way, lambda other: self._may_end(other.end))

        def aside(disc: Disc) -> float:
            toward = bearing(route.start, disc.at) - self.direction - way * swerve
            return way * math.remainder(toward, math.tau)

        def is_past(other: Route) -> bool:
            return base not in self._blockers(other)

        # A wall is cleared at its farther corner, unless the move is too short to get there.
        base = blockers[0] if blockers[0].name else max(blockers, key=aside)
        if not base.name and math.dist(route.start, base.at) > _length(route):
            return self._feel(swerve, way, is_past)
        more = aside(base) + self._berth(base, route)
        past = min(swerve + max(more, _LEAST_SWERVE), _MOST_SWERVE)
        # That holds for a move of one length, which slow ground or its own edge may change.
        beyond = self._straight(self.direction + way * past)
        if abs(self._berth(base, beyond) - self._berth(base, route)) <= TOLERANCE:
            return past
        return self._feel(swerve, way, is_past)

    def _berth(self, base: Disc, route: Route) -> float:
        """The angle by which a move as long as this one must miss the center of a base."""
        distance, room = math.dist(route.start, base.at), base.radius + self._figure.radius
        graze = math.sqrt(max(0, distance * distance - room * room))
        if graze <= _length(route) and not self._walker.pace.flies:
            return math.atan2(room, graze)
        return opening_angle(distance, _length(route), room) or 0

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

    def _blockers(self, route: Route) -> list[Disc]:
        return self._walker.in_the_way(route.start, route.end) or self._walker.crowd(route.end)

    def _straight(self, direction: float) -> Route:
        figure, allowance = self._figure, self._walker.pace.allowance
        length = allowance
        closing = math.cos(direction - OUTWARD[self._edge])
        if self._routs and closing > TOLERANCE:
            to_edge = self._battle.map.depth(figure.at, self._edge) - figure.radius
            length = min(length, to_edge / closing)
        return self._walker.straight(figure.at, ahead(figure.at, direction, length)).cut(allowance)


def _length(straight: Route) -> float:
    return math.dist(straight.start, straight.end)


def _nearest_enemy(battle: Skirmish, figure: Fighter) -> Point | None:
    """Where it is, or the midpoint of those that tie. None if that gives no direction."""
    gaps = [(figure.gap(enemy), enemy.at) for enemy in battle.armies[1 - figure.side].values()]
    if not gaps:
        return None
    least = min(gaps)[0]
    xs, ys = zip(*(at for gap, at in gaps if within(gap, least)), strict=True)
    midpoint = (sum(xs) / len(xs), sum(ys) / len(ys))
    return midpoint if math.dist(midpoint, figure.at) > TOLERANCE else None


class FellBack(NamedTuple):
    figure: Fighter
    setback: Setback
    route: Route
    clear: bool

    def report(self) -> Report:
        figure, route = self.figure, self.route
        detail = inches(_length(route))
        if not self.clear:
            detail += ", as far as it can"
        moves = (Travel(figure.id, route.path()),) if route.legs else ()
        title = f"{figure.label} {self.setback.verb}"
        return Report(title, detail, figure.side, "F30", (figure.id,), moves=moves)
