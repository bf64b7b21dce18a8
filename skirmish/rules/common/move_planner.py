"""From orders to routes on an open table (T2 to T4, F10, F12)."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from math import dist, inf
from typing import Any

from skirmish.engine.answers import Order, Stop
from skirmish.engine.battle import AnyBattle
from skirmish.errors import Refusal
from skirmish.geometry.base_index import BaseIndex
from skirmish.geometry.bases import Footprint
from skirmish.geometry.points import Point, Polyline, bearing, inches
from skirmish.geometry.route import Route
from skirmish.geometry.routing.mover import Mover, Pace
from skirmish.geometry.routing.pathfinder import Pathfinder
from skirmish.tabletop.events import Report, Travel
from skirmish.tabletop.figures import MOVED, Figure

MOST_STOPS = 50


@dataclass(frozen=True, slots=True)
class PlannedMove:
    """A legal order, worked out. It pauses between its two routes to attack on the way."""

    figure: Figure[Any]
    order: Order
    approach: Route
    onward: Route
    cost: float

    @property
    def end(self) -> Point:
        return self.onward.end

    def path(self) -> Polyline:
        return self.approach.then(self.onward).path()


class BlockedCharge(Refusal):
    """A charge that another figure stops, with the charger's path up to that point."""

    def __init__(self, reason: str, charger: str, blocker: str, path: Polyline) -> None:
        super().__init__(reason)
        self.charger, self.blocker, self.path = charger, blocker, path


def charge_target(order: Order) -> str | None:
    """The enemy that an order ends in contact with."""
    last = order.stops[-1] if order.stops else None
    return last if isinstance(last, str) else None


class MovePlanner:
    """Figures that move together. They do not block one another, but each needs its own spot."""

    def __init__(
        self,
        battle: AnyBattle,
        members: Collection[str],
        pace: Callable[[Figure[Any]], Pace],
        finders: dict[str, Pathfinder] | None = None,
        check_charge: Callable[[PlannedMove, Sequence[PlannedMove]], None] | None = None,
    ) -> None:
        """A figure that moves alone can go on with one of the `finders` from an earlier order.

        `check_charge` gets each charge and those placed before it, and may refuse it.
        """
        self._battle, self._members, self._pace = battle, tuple(members), pace
        self._finders = finders if finders is not None and len(members) == 1 else None
        self._taken = BaseIndex() if len(members) > 1 else None
        self._check_charge = check_charge
        self._charges: list[PlannedMove] = []

    def plan(self, orders: Sequence[Order]) -> list[PlannedMove]:
        """Chargers are placed first, one at a time and nearest first (F12)."""
        if len(orders) == 1:
            return [self.place(orders[0])]
        return [self.place(order) for order in sorted(orders, key=self._nearness)]

    def _nearness(self, order: Order) -> float:
        target = charge_target(order)
        figures = self._battle.figures
        return figures[order.figure].gap(self._battle.figure(target)) if target else inf

    def place(self, order: Order) -> PlannedMove:
        """Work out one member's route, and keep its spot from the rest."""
        figure = self._battle.figures[order.figure]
        if len(order.stops) > MOST_STOPS:
            raise Refusal(f"A move can have at most {MOST_STOPS} stops")
        finder, stops = self._finder(figure), order.stops
        mover, pause = finder.mover, order.attack_after if order.attack else len(stops)
        approach = self._follow(finder, figure, figure.at, stops[:pause], 0.0)
        onward = self._follow(finder, figure, approach.end, stops[pause:], approach.cost)
        if not charge_target(order):
            if onward.legs:
                onward = self._halt(mover, figure, onward)
            else:
                approach = self._halt(mover, figure, approach)
                onward = Route(approach.end)
        if self._taken and approach.legs and not mover.fits(approach.end):
            raise Refusal(f"There is no room for {figure.label} to pause and attack")
        walk = PlannedMove(figure, order, approach, onward, approach.cost + onward.cost)
        if self._check_charge and charge_target(order):
            self._check_charge(walk, self._charges)
            self._charges.append(walk)
        if self._taken:
            self._taken.put(figure.id, Footprint(figure.base, onward.end))
            if approach.legs and onward.legs:
                self._taken.put(f"{figure.id} pausing", Footprint(figure.base, approach.end))
        return walk

    def _finder(self, figure: Figure[Any]) -> Pathfinder:
        if self._finders and figure.id in self._finders:
            return self._finders[figure.id]
        terrain, bases, pace = self._battle.terrain, self._battle.bases, self._pace(figure)
        mover = Mover(terrain, bases, bases[figure.id], pace, self._members, self._taken)
        finder = Pathfinder(mover)
        if self._finders is not None:
            self._finders[figure.id] = finder
        return finder

    def _follow(
        self,
        finder: Pathfinder,
        figure: Figure[Any],
        at: Point,
        stops: Sequence[Stop],
        spent: float,
    ) -> Route:
        route = None
        for stop in stops:
            left = finder.mover.pace.allowance - spent
            if isinstance(stop, str):
                leg = self._into_contact(finder, figure, at, stop, left)
            else:
                leg = self._toward(finder, figure, at, stop, left)
            route, at, spent = route.then(leg) if route else leg, leg.end, spent + leg.cost
        return route or Route(at)

    def _into_contact(
        self, finder: Pathfinder, figure: Figure[Any], start: Point, enemy: str, left: float
    ) -> Route:
        target = self._battle.figure(enemy)
        if target.side == figure.side:
            raise Refusal(f"{target.label} is a friend")
        route = finder.into_contact(start, self._battle.bases[enemy], left)
        if route:
            return route
        gap = dist(start, target.at) - figure.radius - target.radius
        if gap > left:
            raise Refusal(f"{target.label} is {inches(gap)} away, with {inches(left)} to move")
        raise Refusal(f"{figure.label} cannot get to a free spot against {target.label}")

    def _toward(
        self, finder: Pathfinder, figure: Figure[Any], start: Point, spot: Point, left: float
    ) -> Route:
        if not abs(spot[0]) + abs(spot[1]) < inf:
            raise Refusal(f"{spot} is not a place on the table")
        route = finder.to(start, finder.mover.free_spot_near(spot, start), left)
        if route is None:
            raise Refusal(f"There is no way through for {figure.label}")
        return route.cut(left)

    def _halt(self, mover: Mover, figure: Figure[Any], route: Route) -> Route:
        halted = mover.halt(route, self._battle.armies[1 - figure.side])
        if halted is None:
            raise Refusal(f"There is no room for {figure.label}")
        return halted


def travel(
    battle: AnyBattle, figure: Figure[Any], route: Route, facing: Point | None = None
) -> None:
    """Move a figure by choice. It ends facing a point, or else the way that it went."""
    if facing:
        heading = bearing(route.end, facing)
    else:
        heading = bearing(route.start, route.end) if route.legs else figure.facing
    marks, spent = figure.marks | {MOVED}, figure.spent + route.cost
    battle.put(figure.changed(at=route.end, facing=heading, marks=marks, spent=spent))


@dataclass(frozen=True, slots=True)
class Stride:
    figure: Figure[Any]
    route: Route
    target: Figure[Any] | None = None  # of a charge

    def travel(self) -> Travel:
        route = self.route
        return Travel(self.figure.id, route.path() if route.legs else (route.start, route.end))


@dataclass(frozen=True, slots=True)
class Moved:
    """The event of one move, by a figure or a group."""

    strides: Sequence[Stride]
    rule: str

    def report(self) -> Report:
        figures = [stride.figure for stride in self.strides]
        targets = {
            stride.target.id: stride.target.label for stride in self.strides if stride.target
        }
        who = figures[0].label if len(figures) == 1 else f"A group of {len(figures)}"
        if len(targets) > 2:
            deed = f"charges {len(targets)} enemies"
        else:
            deed = f"charges {' and '.join(targets.values())}" if targets else "moves"
        farthest = max(self.strides, key=lambda stride: stride.route.cost).route
        detail = ("" if len(figures) == 1 else "up to ") + inches(farthest.cost)
        if any(leg.slow for leg in farthest.legs):
            detail += ", paying for slow ground"
        return Report(
            f"{who} {deed}",
            detail,
            figures[0].side,
            self.rule,
            (*(figure.id for figure in figures), *targets),
            moves=tuple(stride.travel() for stride in self.strides),
        )
