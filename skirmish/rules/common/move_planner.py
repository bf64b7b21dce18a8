"""Working out the routes of orders on an open table (T2 to T4, F10, F12)."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from math import dist, inf
from typing import Any

from skirmish.engine.answers import Order, Stop
from skirmish.engine.battle import AnyBattle
from skirmish.errors import Refusal
from skirmish.geometry.base_index import BaseIndex
from skirmish.geometry.bases import Footprint
from skirmish.geometry.points import Point, Polyline, inches, within
from skirmish.geometry.route import Route
from skirmish.geometry.routing.doors import spot_at_door
from skirmish.geometry.routing.mover import Mover, Pace
from skirmish.geometry.routing.pathfinder import Pathfinder
from skirmish.tabletop.figures import Figure

MAX_STOPS = 50


@dataclass(frozen=True, slots=True)
class PlannedMove:
    """An order with its route worked out."""

    figure: Figure[Any]
    order: Order
    approach: Route  # up to its attack on the move, or the whole route if it makes none
    onward: Route  # after that attack
    cost: float  # the inches of its move that both use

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
    """The id of the enemy that an order ends in contact with, if any."""
    last = order.stops[-1] if order.stops else None
    return last if isinstance(last, str) else None


class MovePlanner:
    """Plans the moves of a group. Members do not block one another, but each needs its own spot."""

    def __init__(
        self,
        battle: AnyBattle,
        members: Collection[str],
        pace: Callable[[Figure[Any]], Pace],
        pathfinders: dict[str, Pathfinder] | None = None,
        check_charge: Callable[[PlannedMove, Sequence[PlannedMove]], None] | None = None,
    ) -> None:
        """`pathfinders` is a cache by figure id, which serves only figures that move alone.

        `check_charge` gets each charge and those planned before it, and may refuse it.
        """
        self._battle, self._members, self._pace = battle, tuple(members), pace
        self._pathfinders = pathfinders if pathfinders is not None and len(members) == 1 else None
        self._taken = BaseIndex() if len(members) > 1 else None
        self._check_charge = check_charge
        self._charges: list[PlannedMove] = []

    def plan(self, orders: Sequence[Order]) -> list[PlannedMove]:
        """Plan every member's move. Chargers get their spots first, nearest first (F12)."""
        if len(orders) > 1:
            orders = sorted(orders, key=self._charge_distance)
        return [self.place(order) for order in orders]

    def _charge_distance(self, order: Order) -> float:
        target = charge_target(order)
        figures = self._battle.figures
        return figures[order.figure].gap(self._battle.figure(target)) if target else inf

    def place(self, order: Order) -> PlannedMove:
        """Plan one member's move, and reserve the spot where it ends."""
        figure = self._battle.figures[order.figure]
        if len(order.stops) > MAX_STOPS:
            raise Refusal(f"A move can have at most {MAX_STOPS} stops")
        pathfinder, stops = self._pathfinder(figure), order.stops
        mover, pause = pathfinder.mover, order.attack_after if order.attack else len(stops)
        approach = self._route_through(pathfinder, figure, figure.at, stops[:pause], 0.0)
        onward = self._route_through(pathfinder, figure, approach.end, stops[pause:], approach.cost)
        if not charge_target(order):
            if onward.legs:
                onward = self._halt(mover, figure, onward)
            else:
                approach = self._halt(mover, figure, approach)
                onward = Route(approach.end)
        if self._taken and approach.legs and not mover.fits(approach.end):
            raise Refusal(f"There is no room for {figure.label} to pause and attack")
        plan = PlannedMove(figure, order, approach, onward, approach.cost + onward.cost)
        if self._check_charge and charge_target(order):
            self._check_charge(plan, self._charges)
            self._charges.append(plan)
        if self._taken:
            self._taken.put(figure.id, Footprint(figure.base, onward.end))
            if approach.legs and onward.legs:
                self._taken.put(f"{figure.id} pausing", Footprint(figure.base, approach.end))
        return plan

    def _pathfinder(self, figure: Figure[Any]) -> Pathfinder:
        if self._pathfinders and figure.id in self._pathfinders:
            return self._pathfinders[figure.id]
        terrain, bases, pace = self._battle.terrain, self._battle.bases, self._pace(figure)
        mover = Mover(terrain, bases, bases[figure.id], pace, self._members, self._taken)
        pathfinder = Pathfinder(mover)
        if self._pathfinders is not None:
            self._pathfinders[figure.id] = pathfinder
        return pathfinder

    def _route_through(
        self,
        pathfinder: Pathfinder,
        figure: Figure[Any],
        at: Point,
        stops: Sequence[Stop],
        spent: float,
    ) -> Route:
        """The route from `at` through some stops, after `spent` inches of the move."""
        route = None
        for stop in stops:
            left = pathfinder.mover.pace.allowance - spent
            if isinstance(stop, str):
                leg = self._into_contact(pathfinder, figure, at, stop, left)
            else:
                leg = self._toward(pathfinder, figure, at, stop, left)
            route, at, spent = route.then(leg) if route else leg, leg.end, spent + leg.cost
        return route or Route(at)

    def _into_contact(
        self, pathfinder: Pathfinder, figure: Figure[Any], start: Point, enemy: str, left: float
    ) -> Route:
        target = self._battle.figure(enemy)
        if target.side == figure.side:
            raise Refusal(f"{target.label} is a friend")
        route = pathfinder.into_contact(start, self._battle.bases[enemy], left)
        if route:
            return route
        gap = dist(start, target.at) - figure.radius - target.radius
        if gap > left:
            raise Refusal(f"{target.label} is {inches(gap)} away, with {inches(left)} to move")
        raise Refusal(f"{figure.label} cannot get to a free spot against {target.label}")

    def _toward(
        self, pathfinder: Pathfinder, figure: Figure[Any], start: Point, spot: Point, left: float
    ) -> Route:
        if not abs(spot[0]) + abs(spot[1]) < inf:
            raise Refusal(f"{spot} is not a place on the table")
        route = pathfinder.to(start, pathfinder.mover.free_spot_near(spot, start), left)
        if self._battle.terrain.doorways:
            route = self._to_door(pathfinder, start, spot, left, route) or route
        if route is None:
            raise Refusal(f"There is no way through for {figure.label}")
        return route.cut(left)

    def _to_door(
        self, pathfinder: Pathfinder, start: Point, spot: Point, left: float, usual: Route | None
    ) -> Route | None:
        """The route to a closed door on the way to a spot, unless the `usual` route gets there."""
        mover, terrain = pathfinder.mover, self._battle.terrain
        arrives = usual and within(usual.cost, left) and terrain.has_room(spot, mover.radius)
        if arrives or mover.pace.flies:
            return None
        door = spot_at_door(terrain, start, spot, mover.radius, mover.pace.allowance)
        if door is None:
            return None
        return pathfinder.to(start, mover.free_spot_near(door, start), left)

    def _halt(self, mover: Mover, figure: Figure[Any], route: Route) -> Route:
        """The route, cut short if need be to end on a free spot that touches no enemy."""
        halted = mover.halt(route, self._battle.armies[1 - figure.side])
        if halted is None:
            raise Refusal(f"There is no room for {figure.label}")
        return halted
