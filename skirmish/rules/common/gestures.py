"""What a player means by a drag on an open table: a move, a charge, or a group's orders."""

import math
from collections.abc import Callable, Collection, Iterator
from itertools import pairwise
from typing import Any

from skirmish.engine.answers import Aim, Move, Order, Stop
from skirmish.engine.display import Drag
from skirmish.engine.prompts import Moving
from skirmish.errors import Refusal
from skirmish.geometry.points import Point, between, within
from skirmish.geometry.routing.mover import Mover, Pace
from skirmish.geometry.routing.pathfinder import Pathfinder
from skirmish.rules.common.move_planner import BlockedCharge, MovePlanner
from skirmish.tabletop.figures import Figure

# A member of a charging group takes on enemies this near to where the drag would put it.
_FRONT = 2.0
# A group that cannot hold together over the whole drag tries these shares of it.
_SHARES = (1, 0.8, 0.6, 0.45, 0.3)
_FORESIGHT = 3  # moves ahead, in choosing a way round
_PATIENCE = 120  # tries at that, so that a drag through a throng keeps up with the pointer


class Gesture:
    def __init__(
        self,
        prompt: Moving[Any],
        pace: Callable[[Figure[Any]], Pace],
        new_party: Callable[[Collection[str]], MovePlanner],
        drag: Drag,
    ) -> None:
        self._new_party = new_party
        self._prompt, self._battle, self._pace, self._drag = prompt, prompt.battle, pace, drag
        self._members = [self._battle.figures[name] for name in drag.figures]
        self._held = self._members[0]

    def readings(self) -> Iterator[Move]:
        """The moves that the drag could mean, likeliest first."""
        to, target = self._drag.to, self._enemy_under(self._drag.to)
        alone = len(self._members) == 1
        if target:
            yield from [self._alone(target.id)] if alone else self._group_charges(target)
            # With a group, or with only the rim on the enemy, the player may just mean to close.
            if alone and math.dist(to, target.at) <= target.radius:
                return
        elif self._battle.terrain.solid.contains(to) and self._is_within_move(to):
            raise Refusal("No base can stand in solid terrain")
        if not alone:
            yield from self._group_moves()
            return
        if stop := self._on_the_way_round():
            yield self._alone(stop)
        yield self._alone(to)

    def _on_the_way_round(self) -> Point | None:
        """Where the move ends on the best way to a far spot, if the straight one is barred.

        An order's route minds no base beyond its move, so it might round the wrong end of a line.
        """
        battle, held, drag = self._battle, self._held, self._drag
        pace, disc = self._pace(held), battle.bases[held.id]
        near = Mover(battle.terrain, battle.bases, disc, pace)
        if drag.via or near.is_open(held.at, drag.to, pace.allowance):
            return None
        ahead = pace.allowance * _FORESIGHT
        far = Mover(battle.terrain, battle.bases, disc, Pace(ahead, pace.slow_cost))
        route = Pathfinder(far, _PATIENCE).to(held.at, far.free_spot_near(drag.to, held.at), ahead)
        if route is None or within(route.cost, pace.allowance):
            return None
        return route.cut(pace.allowance).end

    def _is_within_move(self, spot: Point) -> bool:
        return math.dist(self._held.at, spot) <= self._pace(self._held).allowance

    def _enemy_under(self, spot: Point) -> Figure[Any] | None:
        enemies = self._battle.armies[1 - self._held.side]
        under = self._battle.bases.under(spot, self._held.radius)
        found = [enemies[disc.figure_id] for disc in under if disc.figure_id in enemies]
        return min(found, key=lambda each: math.dist(spot, each.at) - each.radius, default=None)

    def _alone(self, last: Stop) -> Move:
        drag, name = self._drag, self._held.id
        if not self._prompt.may_attack_on_the_way(name):
            # A charge takes the most direct route.
            return Move((Order(name, (last,) if isinstance(last, str) else (*drag.via, last)),))
        via = [enemy.id if (enemy := self._enemy_under(spot)) else spot for spot in drag.via]
        attack = Aim(name, drag.target) if drag.target else None
        return Move((Order(name, (*via, last), attack, drag.attack_after if attack else 0),))

    def _group_moves(self) -> Iterator[Move]:
        """The group keeps its shape, and so the pace of its slowest."""
        left = min(self._pace(member).allowance for member in self._members)
        for share in _SHARES:
            stops = _first_inches([self._held.at, *self._drag.via, self._drag.to], left, share)
            yield Move(tuple(self._in_step(self._members, stops)))

    def _in_step(self, members: list[Figure[Any]], stops: list[Point]) -> list[Order]:
        """Orders to copy the held figure's way. The foremost go first, to get the best spots."""
        x, y = self._held.at
        east, south = stops[-1][0] - x, stops[-1][1] - y
        ranks = sorted(members, key=lambda each: -(each.at[0] * east + each.at[1] * south))
        return [
            Order(each.id, tuple((each.at[0] + a - x, each.at[1] + b - y) for a, b in stops))
            for each in ranks
        ]

    def _group_charges(self, target: Figure[Any]) -> Iterator[Move]:
        """Charge into the enemy's line or, if that breaks the group, only at the one target."""
        gap = self._held.gap(target)
        stop = between(self._held.at, target.at, gap / math.dist(self._held.at, target.at))
        for front in (_FRONT, None):
            charges = self._charges(target, stop, front)
            if not charges:
                return
            rest = [member for member in self._members if member.id not in charges]
            yield Move((*charges.values(), *self._in_step(rest, [stop])))
            closing = sorted(rest, key=target.gap)
            yield Move((*charges.values(), *(Order(each.id, (stop,)) for each in closing)))

    def _charges(self, target: Figure[Any], stop: Point, front: float | None) -> dict[str, Order]:
        battle, enemies = self._battle, self._battle.armies[target.side]
        pairs = {(member.gap(target), member.id, target.id) for member in self._members}
        for order in self._in_step(self._members[1:], [stop]) if front else ():
            member, spot = battle.figures[order.figure], order.stops[-1]
            assert isinstance(spot, tuple)
            near = [disc.figure_id for disc in battle.bases.near(spot, member.radius + _FRONT)]
            pairs |= {
                (member.gap(enemies[name]), member.id, name) for name in near if name in enemies
            }
        party, blocked = self._new_party(self._drag.figures), None
        charges: dict[str, Order] = {}
        for _, name, enemy in sorted(pairs):
            if name not in charges:
                try:
                    charges[name] = party.place(Order(name, (enemy,))).order
                except BlockedCharge as refusal:
                    blocked = blocked or refusal
                except Refusal:
                    continue
        # A group that is dropped right on a screened enemy must not walk up to it unexplained.
        if blocked and not charges and math.dist(self._drag.to, target.at) <= target.radius:
            raise blocked
        return charges


def _first_inches(way: list[Point], most: float, share: float) -> list[Point]:
    """The stops of a way, cut to a share of its length or of `most`, whichever is less."""
    lengths = [math.dist(a, b) for a, b in pairwise(way)]
    left = min(most, sum(lengths)) * share
    for number, length in enumerate(lengths):
        if left < length:
            return [*way[1 : number + 1], between(way[number], way[number + 1], left / length)]
        left -= length
    return way[1:]
