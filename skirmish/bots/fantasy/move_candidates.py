"""The spots that one figure might move to without attacking."""

import math
from bisect import bisect
from collections.abc import Iterator
from functools import partial
from math import cos, dist, sin

from skirmish.bots.fantasy.attack_candidates import MARGIN, Candidate
from skirmish.bots.fantasy.good_ground import good_spots
from skirmish.bots.fantasy.spot_score import SpotScore, SpotScorer
from skirmish.geometry.points import Point, ahead, bearing

_MAX_RISK = 0.2  # the risk ahead, as a share of the figure's usual harm, that needs no detour
_MAX_GOOD_SPOTS = 8
_SWERVES = (0, 0.15, -0.15, 0.3, -0.3)  # radians off the way ahead, to get past a friend

# Straight moves, each as radians off the way ahead and a share of the figure's move.
_Steps = tuple[tuple[float, float], ...]
_OBLIQUE: _Steps = ((0.6, 1), (-0.6, 1))
_SIDEWAYS: _Steps = ((1.4, 0.5), (-1.4, 0.5))
_BACK: _Steps = ((math.pi, 1),)
_ALL_ROUND: _Steps = tuple(
    (math.tau * step / steps, share)
    for share, steps in ((1, 14), (0.5, 8))
    for step in range(1 - steps // 2, 1 + steps // 2)
)


class MoveCandidates:
    """Lists a figure's moves. The way ahead is toward its destination, or its nearest enemy."""

    def __init__(self, scorer: SpotScorer) -> None:
        me, task, enemy = scorer.me, scorer.task, scorer.nearest_enemy
        self._scorer, self._me = scorer, me
        self._destination = enemy.at if task.kind == "hide" and enemy else task.destination
        self._ahead = bearing(me.at, self._destination)
        self._distance = dist(me.at, self._destination) - task.near_enough
        self._move = me.move / (1 + me.slow_cost)

    def straight_on(self) -> list[Candidate]:
        """The move as far ahead as the figure needs to go, if any. It swerves past friends."""
        me, task, distance = self._me, self._scorer.task, self._distance
        if task.kind == "escape":
            spot = ahead(me.at, self._ahead, min(distance, self._move))
            return [Candidate("advance", spot, (self._destination,))]
        # A shooter stops just inside its range, and any other figure just short of contact.
        margin = MARGIN if task.near_enough > 2 and me.range else -2 * MARGIN
        margin *= task.kind not in ("flank", "line")
        if distance <= 0 or (length := min(self._move, distance + margin)) <= MARGIN:
            return []
        swerve = next((each for each in _SWERVES if self._is_open(self._ahead + each, length)), 0)
        return self._without_contact([self._straight(self._ahead + swerve, length)])

    def detours(self, here: SpotScore, straight_on: SpotScore | None) -> list[Candidate]:
        """A few unobstructed moves that may be safer than standing or going straight on."""
        scorer, me = self._scorer, self._me
        risk = straight_on.danger + straight_on.crowding if straight_on else math.inf
        if not scorer.enemies or (scorer.wants_melee and risk <= _MAX_RISK * me.harm_per_turn):
            return []
        steps = _OBLIQUE if self._distance > 0 else ()
        if here.danger > 0 and not scorer.wants_melee:
            steps += _BACK
        if here.danger > 0 and here.crowding > scorer.min_gain:
            steps += _SIDEWAYS
        moves = [self._straight(*line) for line in self._lines(steps) if self._is_open(*line)]
        for spot in self._good_spots():
            if self._is_open(bearing(me.at, spot), dist(me.at, spot)):
                moves.append(Candidate("shift", spot, (spot,)))
                break
        return self._without_contact(moves)

    def all_round(self) -> list[Candidate]:
        """A wide choice of moves, by any route."""
        moves = [self._straight(*line) for line in self._lines(_ALL_ROUND)]
        if self._scorer.enemies:
            moves += [Candidate("shift", spot, (spot,)) for spot in self._good_spots()]
        return self._without_contact(moves)

    def _without_contact(self, moves: list[Candidate]) -> list[Candidate]:
        return [move for move in moves if not self._scorer.touches_enemy(move.at)]

    def _lines(self, steps: _Steps) -> list[tuple[float, float]]:
        """The direction and length of some steps, and of those to the edge of a range."""
        lines = [(self._ahead + angle, self._move * share) for angle, share in steps]
        return lines + [line for line in self._to_range_edges() if line[1] > MARGIN]

    def _to_range_edges(self) -> Iterator[tuple[float, float]]:
        """The lines to just outside the nearest enemy's reach, and to the figure's own range."""
        if not self._scorer.enemies:
            return
        me, enemy, move = self._me, self._scorer.enemies[0], self._move
        toward, distance = bearing(me.at, enemy.at), dist(me.at, enemy.at)
        edges = [(max(enemy.charge_range, enemy.shot_range, enemy.next_turn_range) + MARGIN, move)]
        if me.range:
            limit = min(move, me.move_before_shot - MARGIN) if me.move_before_shot else move
            edges.append((enemy.contact + me.range - MARGIN, limit))
        for wanted, limit in edges:
            if wanted > enemy.contact:
                direction = toward if distance > wanted else toward + math.pi
                yield direction, min(limit, abs(distance - wanted))

    def _good_spots(self) -> list[Point]:
        """The spots in reach that have cover or height, with those nearest the way ahead first."""
        at, move, spots = self._me.at, self._move, good_spots(self._scorer.battle.terrain)
        strip = spots[bisect(spots, (at[0] - move,)) : bisect(spots, (at[0] + move,))]
        in_reach = [spot for spot in strip if 0 < dist(spot, at) <= move]
        wanted = ahead(at, self._ahead, max(0, min(self._distance, move)))
        return sorted(in_reach, key=partial(dist, wanted))[:_MAX_GOOD_SPOTS]

    def _straight(self, direction: float, length: float) -> Candidate:
        me = self._me
        spot = self._scorer.battle.map.nearest_place(ahead(me.at, direction, length), me.radius)
        return Candidate("advance" if abs(direction - self._ahead) < 1 else "shift", spot, (spot,))

    def _is_open(self, direction: float, length: float) -> bool:
        """Whether no friend stands in the way, so that the route is likely to need no search."""
        me, east, south = self._me, cos(direction), sin(direction)
        for friend in () if me.pace.flies else self._scorer.friends:
            x, y, room = friend.at[0] - me.at[0], friend.at[1] - me.at[1], me.radius + friend.radius
            if -room < x * south - y * east < room and 0 < x * east + y * south < length + room:
                return False
        return True
