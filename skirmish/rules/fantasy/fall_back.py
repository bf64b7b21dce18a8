"""The moves that a failed morale test forces (F30, F31)."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from skirmish.engine.events import Report, Travel
from skirmish.rules.common.walks import STAND_OFF, clear_of_enemies
from skirmish.rules.fantasy.notes import Fighter, Skirmish
from skirmish.rules.fantasy.pace import pace_of
from skirmish.table.geometry import TOLERANCE, Point, ahead, bearing, inches, opening_angle, within
from skirmish.table.map import OUTWARD
from skirmish.table.route import Route
from skirmish.table.walker import Walker

# Directions past bases are found exactly. These find those past walls and the table's edges.
_SWERVES = [math.radians(degrees) for degrees in range(-90, 91, 5) if degrees]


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
        for swerve in self._swerves():
            route = self._straight(self.direction + swerve)
            if (
                self._battle.map.holds(route.end, walker.radius)
                and not walker.in_the_way(start, route.end)
                and (self.is_off(route.end) or self._welcome(route.end))
                and walker.fits(route.end)
            ):
                return route, True
        stopped = walker.until_stopped(self._straight(self.direction).end)
        return walker.halt(walker.straight(start, stopped), self._welcome) or Route(start), False

    def _straight(self, direction: float) -> Route:
        figure, allowance = self._figure, self._walker.pace.allowance
        length = allowance
        closing = math.cos(direction - OUTWARD[self._edge])
        if self._routs and closing > TOLERANCE:
            to_edge = self._battle.map.depth(figure.at, self._edge) - figure.radius
            length = min(length, to_edge / closing)
        return self._walker.straight(figure.at, ahead(figure.at, direction, length)).cut(allowance)

    def _swerves(self) -> Iterator[float]:
        """Turns away from its direction, least first, up to a right angle."""
        yield 0
        at, radius, length = self._figure.at, self._figure.radius, self._walker.pace.allowance
        swerves = list(_SWERVES)
        for disc in self._walker.bases_near(at, length + radius):
            distance, room = math.dist(at, disc.at), disc.radius + radius
            graze = math.sqrt(max(0, distance * distance - room * room))
            if graze <= length:
                angle = math.atan2(room, graze)
            else:
                enemy = disc.name not in self._battle.armies[self._figure.side]
                angle = opening_angle(distance, length, room + 1.01 * STAND_OFF * enemy) or 0
            toward = bearing(at, disc.at) - self.direction
            swerves += [math.remainder(toward + way * angle, math.tau) for way in (1, -1)]
        yield from sorted((each for each in swerves if within(abs(each), math.pi / 2)), key=abs)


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
        detail = inches(math.dist(route.start, route.end))
        if not self.clear:
            detail += ", as far as it can"
        moves = (Travel(figure.id, route.path()),) if route.legs else ()
        title = f"{figure.label} {self.setback.verb}"
        return Report(title, detail, figure.side, "F30", (figure.id,), moves=moves)
