"""From orders to routes on an open table (T2 to T4, F10, F12)."""

from collections.abc import Callable, Collection, Sequence
from typing import Any, NamedTuple

from skirmish.engine.answers import Order, Refusal, Stop
from skirmish.engine.battle import AnyBattle
from skirmish.engine.events import Report, Travel
from skirmish.engine.state import MOVED, Figure
from skirmish.table.bases import Disc
from skirmish.table.geometry import Point, bearing, inches
from skirmish.table.route import Route
from skirmish.table.search import route_into_contact, route_to
from skirmish.table.walker import Pace, Walker

MOST_STOPS = 50
# A move that is not a charge ends this far from the enemy, so that the gap can be seen.
STAND_OFF = 0.04


class Walk(NamedTuple):
    """A legal order, worked out. It pauses between its two routes to attack on the way."""

    figure: Figure[Any]
    order: Order
    approach: Route
    onward: Route

    @property
    def cost(self) -> float:
        return self.approach.cost + self.onward.cost

    @property
    def end(self) -> Point:
        return self.onward.end


def charged(order: Order) -> str | None:
    """The enemy that an order ends in contact with."""
    last = order.stops[-1] if order.stops else None
    return last if isinstance(last, str) else None


class Party:
    """Figures that move together. They do not block one another, but each needs its own spot."""

    def __init__(
        self, battle: AnyBattle, members: Collection[str], pace: Callable[[Figure[Any]], Pace]
    ) -> None:
        self._battle, self._members, self._pace = battle, tuple(members), pace
        self._taken: list[Disc] = []

    def plan(self, orders: Sequence[Order]) -> list[Walk]:
        """Chargers are placed first, one at a time and nearest first (F12)."""
        if len(orders) > 1:
            orders = sorted(orders, key=self._nearness)
        return [self.place(order) for order in orders]

    def _nearness(self, order: Order) -> float:
        target = charged(order)
        figures = self._battle.figures
        return figures[order.figure].gap(self._battle.figure(target)) if target else float("inf")

    def place(self, order: Order) -> Walk:
        """Work out one member's route, and keep its spot from the rest."""
        battle, figure = self._battle, self._battle.figures[order.figure]
        if len(order.stops) > MOST_STOPS:
            raise Refusal(f"A move can have at most {MOST_STOPS} stops")
        disc, pace = battle.bases[figure.id], self._pace(figure)
        walker = Walker(battle.terrain, battle.bases, disc, pace, self._members, self._taken)
        pause = order.attack_after if order.attack else len(order.stops)
        approach = self._follow(walker, figure, Route(figure.at), order.stops[:pause], 0)
        onward = self._follow(
            walker, figure, Route(approach.end), order.stops[pause:], approach.cost
        )
        if not charged(order):
            if onward.legs:
                onward = self._halt(walker, figure, onward)
            else:
                approach = self._halt(walker, figure, approach)
                onward = Route(approach.end)
        if len(self._members) > 1:
            if not (walker.fits(approach.end) or not approach.legs):
                raise Refusal(f"There is no room for {figure.label} to pause and attack")
            spots = {approach.end, onward.end} if approach.legs else {onward.end}
            self._taken += [Disc(spot, disc.radius) for spot in spots]
        return Walk(figure, order, approach, onward)

    def _follow(
        self, walker: Walker, figure: Figure[Any], route: Route, stops: Sequence[Stop], spent: float
    ) -> Route:
        for stop in stops:
            left = walker.pace.allowance - spent - route.cost
            if isinstance(stop, str):
                leg = self._into_contact(walker, figure, route.end, stop, left)
            else:
                leg = self._toward(walker, figure, route.end, stop, left)
            route = route.then(leg) if route.legs else leg
        return route

    def _into_contact(
        self, walker: Walker, figure: Figure[Any], start: Point, enemy: str, left: float
    ) -> Route:
        target = self._battle.figure(enemy)
        if target.side == figure.side:
            raise Refusal(f"{target.label} is a friend")
        route = route_into_contact(walker, start, self._battle.bases[enemy], left)
        if route:
            return route
        gap = figure.changed(at=start).gap(target)
        if gap > left:
            raise Refusal(f"{target.label} is {inches(gap)} away, with {inches(left)} to move")
        raise Refusal(f"{figure.label} cannot get to a free spot against {target.label}")

    def _toward(
        self, walker: Walker, figure: Figure[Any], start: Point, spot: Point, left: float
    ) -> Route:
        if not abs(spot[0]) + abs(spot[1]) < float("inf"):
            raise Refusal(f"{spot} is not a place on the table")
        route = route_to(walker, start, walker.free_spot_near(spot, start), left)
        if route is None:
            raise Refusal(f"There is no way through for {figure.label}")
        return route.cut(left)

    def _halt(self, walker: Walker, figure: Figure[Any], route: Route) -> Route:
        halted = walker.halt(route, clear_of_enemies(self._battle, figure))
        if halted is None:
            raise Refusal(f"There is no room for {figure.label}")
        return halted


def clear_of_enemies(
    battle: AnyBattle, figure: Figure[Any], but: Collection[str] = ()
) -> Callable[[Point], bool]:
    enemies, reach = battle.armies[1 - figure.side], figure.radius + STAND_OFF
    return lambda at: (
        not [
            disc
            for disc in battle.bases.near(at, reach)
            if disc.name in enemies and disc.name not in but
        ]
    )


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


class Stride(NamedTuple):
    figure: Figure[Any]
    route: Route
    target: Figure[Any] | None = None  # of a charge

    def travel(self) -> Travel:
        route = self.route
        return Travel(self.figure.id, route.path() if route.legs else (route.start, route.end))


class Moved(NamedTuple):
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
