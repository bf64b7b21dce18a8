"""What a player means by a drag on an open table: a move, a charge, or a group's orders."""

import cmath
import math
from collections.abc import Callable, Collection, Iterator
from itertools import pairwise
from typing import Any

from skirmish.engine.answers import Aim, Move, Order, Stop
from skirmish.engine.display import Drag
from skirmish.engine.prompts import Moving
from skirmish.errors import Refusal
from skirmish.geometry.points import Point, between, point_of, rotated, within
from skirmish.geometry.routing.doors import spot_at_door
from skirmish.geometry.routing.mover import Mover, Pace
from skirmish.geometry.routing.pathfinder import Pathfinder
from skirmish.rules.common.move_planner import BlockedCharge, MovePlanner
from skirmish.tabletop.figures import Figure

# A member of a charging group may charge enemies this many inches from where the drag puts it.
_CHARGE_SPREAD = 2.0
# A group that cannot hold together over the whole drag tries these shares of it.
_SHARES = (1, 0.8, 0.6, 0.45, 0.3)
_MIN_WHEEL = 1e-3  # radians
_DETOUR_MOVES = 3  # how many moves ahead a detour is planned
_MAX_DETOUR_TRIES = 120  # so that a drag through a crowd keeps up with the pointer


class DragInterpreter:
    """Turns one drag into the moves that the player could mean by it."""

    def __init__(
        self,
        prompt: Moving[Any],
        pace: Callable[[Figure[Any]], Pace],
        new_planner: Callable[[Collection[str]], MovePlanner],
        drag: Drag,
    ) -> None:
        self._new_planner = new_planner
        self._prompt, self._battle, self._pace, self._drag = prompt, prompt.battle, pace, drag
        self._members = [self._battle.figures[figure_id] for figure_id in drag.figures]
        self._held = self._members[0]

    def candidates(self) -> Iterator[Move]:
        """The moves that the drag could mean, likeliest first."""
        if abs(math.remainder(self._drag.turn, math.tau)) > _MIN_WHEEL and len(self._members) > 1:
            yield from self._wheels()
            return
        to, target = self._drag.to, self._enemy_under(self._drag.to)
        alone = len(self._members) == 1
        if target:
            yield from [self._single_move(target.id)] if alone else self._group_charges(target)
            # With a group, or with only the rim on the enemy, the player may mean only to approach.
            if alone and math.dist(to, target.at) <= target.radius:
                return
        elif self._is_in_solid(to) and self._is_within_move(to):
            raise Refusal("No base can stand in solid terrain")
        if not alone:
            yield from self._group_moves()
            return
        if stop := self._detour_stop():
            yield self._single_move(stop)
        yield self._single_move(to)

    def _detour_stop(self) -> Point | None:
        """The end of this turn's move on the best route to a far spot, if the way is not straight.

        An order's route ignores bases beyond its move, so it might round the wrong end of a line.
        """
        battle, held, drag = self._battle, self._held, self._drag
        pace, disc = self._pace(held), battle.bases[held.id]
        near = Mover(battle.terrain, battle.bases, disc, pace)
        if drag.via or near.is_open(held.at, drag.to, pace.allowance):
            return None
        horizon = pace.allowance * _DETOUR_MOVES
        far = Mover(battle.terrain, battle.bases, disc, Pace(horizon, pace.slow_cost))
        goal = far.free_spot_near(drag.to, held.at)
        route = Pathfinder(far, _MAX_DETOUR_TRIES).to(held.at, goal, horizon)
        if route is None or within(route.cost, pace.allowance):
            return None
        terrain = battle.terrain
        if terrain.doorways and spot_at_door(terrain, held.at, goal, held.radius, pace.allowance):
            return None  # the way is by a door, and the order's own route goes there
        return route.cut(pace.allowance).end

    def _is_in_solid(self, spot: Point) -> bool:
        """Whether a spot is in solid ground, and not on a door, which a base may go up to."""
        terrain = self._battle.terrain
        return terrain.solid.contains(spot) and not terrain.doors_touched(spot, 0)

    def _is_within_move(self, spot: Point) -> bool:
        return math.dist(self._held.at, spot) <= self._pace(self._held).allowance

    def _enemy_under(self, spot: Point) -> Figure[Any] | None:
        enemies = self._battle.armies[1 - self._held.side]
        under = self._battle.bases.under(spot, self._held.radius)
        found = [enemies[disc.figure_id] for disc in under if disc.figure_id in enemies]
        return min(found, key=lambda each: math.dist(spot, each.at) - each.radius, default=None)

    def _single_move(self, last: Stop) -> Move:
        """The move of one figure through the drag's waypoints to its last stop."""
        drag, figure_id = self._drag, self._held.id
        if not self._prompt.may_attack_on_the_way(figure_id):
            # A charge takes the most direct route.
            stops = (last,) if isinstance(last, str) else (*drag.via, last)
            return Move((Order(figure_id, stops),))
        via = [enemy.id if (enemy := self._enemy_under(spot)) else spot for spot in drag.via]
        attack = Aim(figure_id, drag.target) if drag.target else None
        return Move((Order(figure_id, (*via, last), attack, drag.attack_after if attack else 0),))

    def _group_moves(self) -> Iterator[Move]:
        """Moves in which the group keeps its shape, and so its slowest pace, longest first."""
        left = min(self._pace(member).allowance for member in self._members)
        for share in _SHARES:
            stops = _shortened([self._held.at, *self._drag.via, self._drag.to], left, share)
            yield Move(tuple(self._parallel_orders(self._members, stops)))

    def _wheels(self) -> Iterator[Move]:
        """Moves in which the group turns as one, as far as its outer flank can go, longest first.

        Any such move is a turn about one point, so a shorter one is a smaller turn about that.
        """
        turn, start = math.remainder(self._drag.turn, math.tau), complex(*self._held.at)
        spin = cmath.rect(1, turn)
        pivot = point_of((complex(*self._drag.to) - start * spin) / (1 - spin))
        limit = abs(turn)
        for member in self._members:
            width, allowance = 2 * math.dist(member.at, pivot), self._pace(member).allowance
            if width > allowance:
                limit = min(limit, 2 * math.asin(allowance / width))
        outer_first = sorted(self._members, key=lambda each: -math.dist(each.at, pivot))
        for share in _SHARES:
            angle = math.copysign(limit * share, turn)
            orders = (Order(each.id, (rotated(each.at, pivot, angle),)) for each in outer_first)
            yield Move(tuple(orders))

    def _parallel_orders(self, members: list[Figure[Any]], stops: list[Point]) -> list[Order]:
        """Orders that copy the held figure's path. The foremost go first, to get the best spots."""
        x, y = self._held.at
        east, south = stops[-1][0] - x, stops[-1][1] - y
        ranks = sorted(members, key=lambda each: -(each.at[0] * east + each.at[1] * south))
        return [
            Order(each.id, tuple((each.at[0] + at[0] - x, each.at[1] + at[1] - y) for at in stops))
            for each in ranks
        ]

    def _group_charges(self, target: Figure[Any]) -> Iterator[Move]:
        """Charges into the enemy's line and then, in case those break the group, at one target."""
        gap = self._held.gap(target)
        stop = between(self._held.at, target.at, gap / math.dist(self._held.at, target.at))
        for spread in (True, False):
            charges = self._charges(target, stop, spread)
            if not charges:
                return
            rest = [member for member in self._members if member.id not in charges]
            yield Move((*charges.values(), *self._parallel_orders(rest, [stop])))
            closing = sorted(rest, key=target.gap)
            yield Move((*charges.values(), *(Order(each.id, (stop,)) for each in closing)))

    def _charges(self, target: Figure[Any], stop: Point, spread: bool) -> dict[str, Order]:
        """The legal charges by member id: at the target and, with `spread`, at enemies nearby."""
        battle, enemies = self._battle, self._battle.armies[target.side]
        pairs = {(member.gap(target), member.id, target.id) for member in self._members}
        for order in self._parallel_orders(self._members[1:], [stop]) if spread else ():
            member, spot = battle.figures[order.figure], order.stops[-1]
            assert isinstance(spot, tuple)
            for disc in battle.bases.near(spot, member.radius + _CHARGE_SPREAD):
                if enemy := enemies.get(disc.figure_id):
                    pairs.add((member.gap(enemy), member.id, enemy.id))
        planner, blocked = self._new_planner(self._drag.figures), None
        charges: dict[str, Order] = {}
        for _, figure_id, enemy_id in sorted(pairs):
            if figure_id not in charges:
                try:
                    charges[figure_id] = planner.place(Order(figure_id, (enemy_id,))).order
                except BlockedCharge as refusal:
                    blocked = blocked or refusal
                except Refusal:
                    continue
        # A group that is dropped right on a screened enemy must not walk up to it unexplained.
        if blocked and not charges and math.dist(self._drag.to, target.at) <= target.radius:
            raise blocked
        return charges


def _shortened(path: list[Point], max_length: float, share: float) -> list[Point]:
    """The stops of a path that is cut to a share of its length, or of `max_length` if less."""
    lengths = [math.dist(a, b) for a, b in pairwise(path)]
    left = min(max_length, sum(lengths)) * share
    for number, length in enumerate(lengths):
        if left < length:
            return [*path[1 : number + 1], between(path[number], path[number + 1], left / length)]
        left -= length
    return path[1:]
