"""A side's plan for its whole army, made from the position in which its movement began.

Figures that each chose for themselves would walk into the enemy's reach one at a time, queue round
the nearest enemy, and leave their leader alone.
"""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from math import ceil, dist
from statistics import median
from typing import Any, Literal, NamedTuple

from skirmish.bots.goals import Goals
from skirmish.engine.battle import AnyBattle
from skirmish.engine.state import State
from skirmish.geometry.points import Point
from skirmish.tabletop.figures import ROUTING, Figure

# To gather is to come up to the edge of the enemy's reach, and wait there for it or for friends.
# To hold is to let the enemy come, with better shooting or better ground.
Stance = Literal["gather", "hold", "attack"]
_Pairs = list[tuple[Figure[Any], Figure[Any]]]  # each figure of an army, with its nearest enemy

_CONTACT = 0.01  # inches; a smaller gap counts as none
_OUTGUNNED = 2  # an army has nothing to wait for if the enemy has so many times its shooters
_MAX_HOLD = 5  # the quiet turns for which an army lets the enemy come
_LESS_READY = 0.05  # taken off the share that must be ready, for each turn of waiting


class Reach(NamedTuple):
    """How far a figure threatens, in inches between bases, and how much it matters."""

    move: float
    standing: float  # without moving
    moving: float  # with its move
    worth: float


class Thresholds(NamedTuple):
    """When an army stops gathering and attacks. Shares are of its worth."""

    fighting: float  # the share that is within range or in melee already
    ready: float  # the share that must be within a move of the fight, if none is fighting
    patience: int  # the turns without an attack that it then waits for the enemy to come
    lead: float = 2  # the inches by which a quick figure may get ahead of the rest until then


@dataclass(frozen=True, slots=True)
class ArmyPlan:
    """What a side means to do in this turn. Figures are given by their ids."""

    stance: Stance = "gather"
    targets: Mapping[str, str] = field(default_factory=dict)  # the enemy that a figure goes after
    wards: tuple[str, ...] = ()  # the friends that the others must keep alive
    threats: tuple[str, ...] = ()  # the enemies that could soon attack a ward
    line: float = 0  # how near to the enemy most of the army can get in this turn, in inches
    may_wait: bool = False  # whether the fighting has yet to begin, and the enemy is coming
    posts: Mapping[str, Point] = field(default_factory=dict)  # where a figure is to stand


NO_PLAN = ArmyPlan()


class ArmyPlanner(ABC):
    """Makes each side's plan once for each movement, which saves time and changes no answer."""

    def __init__(self) -> None:
        self._latest: dict[int, tuple[State, ArmyPlan]] = {}

    def plan(self, battle: AnyBattle, start: State, side: int, limits: Thresholds) -> ArmyPlan:
        if side not in self._latest or self._latest[side][0] is not start:
            self._latest[side] = start, self.new_plan(battle, start, side, limits)
        return self._latest[side][1]

    def new_plan(self, battle: AnyBattle, start: State, side: int, limits: Thresholds) -> ArmyPlan:
        figures = [each for each in start.figures if ROUTING not in each.marks]
        reach = {each.id: self.reach_of(battle, each) for each in figures}
        return _Position(battle, start, side, figures, reach).plan(limits)

    @abstractmethod
    def reach_of(self, battle: AnyBattle, figure: Figure[Any]) -> Reach: ...


class _Position:
    """The figures of both sides that are not routing, as a movement begins."""

    def __init__(
        self,
        battle: AnyBattle,
        start: State,
        side: int,
        figures: list[Figure[Any]],
        reach: Mapping[str, Reach],
    ) -> None:
        self._battle, self._goals, self._side, self._reach = battle, Goals(battle), side, reach
        self._has_fought = start.last_attack > 0
        self._quiet_turns = start.turn - start.last_attack - 1
        self._army = [each for each in figures if each.side == side]
        self._enemies = [each for each in figures if each.side != side]

    def plan(self, limits: Thresholds) -> ArmyPlan:
        if not (self._army and self._enemies):
            return NO_PLAN
        wards = self._wards()
        threats = [
            enemy.id
            for enemy in self._enemies
            if any(enemy.gap(ward) <= self._reach[enemy.id].moving for ward in wards)
        ]
        nearest = [(each, self._nearest_enemy(each.at)) for each in self._army]
        stance = self._stance(nearest, limits)
        keeps_line = stance == "gather" and not self._goals.set_the_pace
        return ArmyPlan(
            stance,
            self._share_out_enemies() if self._goals.must_wipe_out(self._side) else {},
            tuple(each.id for each in wards),
            tuple(threats),
            line=self._line(nearest) - limits.lead if keeps_line else 0,
            may_wait=stance != "attack" and not self._has_fought and self._may_wait(),
        )

    def _nearest_enemy(self, at: Point) -> Figure[Any]:
        return min(self._enemies, key=lambda each: dist(at, each.at))

    def _line(self, nearest: _Pairs) -> float:
        """The gap to the enemy that half of the army's close fighters can reach in this turn."""
        reaches = [(self._reach[figure.id], figure.gap(enemy)) for figure, enemy in nearest]
        return median(
            [gap - reach.move for reach, gap in reaches if reach.standing < reach.move] or [0]
        )

    def _stance(self, nearest: _Pairs, limits: Thresholds) -> Stance:
        if self._goals.must_chase(self._side):
            return "attack"
        reach, total, fighting, ready = self._reach, 0.0, 0.0, 0.0
        for figure, enemy in nearest:
            ours, theirs, gap = reach[figure.id], reach[enemy.id], figure.gap(enemy)
            total += ours.worth
            fighting += ours.worth * (gap <= max(ours.standing, theirs.standing) + _CONTACT)
            ready += ours.worth * (gap <= max(ours.standing, theirs.moving) + ours.move)
        # Each further quiet turn lowers the bar, so that stragglers cannot hold the army up.
        waited = self._quiet_turns - limits.patience
        our_fire, their_fire = self._firepower(self._army), self._firepower(self._enemies)
        if their_fire > _OUTGUNNED * our_fire:
            waited = max(0, waited)
        attacks = (not self._quiet_turns and fighting >= limits.fighting * total) or (
            waited >= 0 and ready >= (limits.ready - _LESS_READY * waited) * total
        )
        outguns = our_fire > max(_OUTGUNNED * their_fire, total / 3)
        if outguns and self._may_wait() and fighting < total / 4:
            return "hold"
        return "attack" if attacks else "gather"

    def _may_wait(self) -> bool:
        """Whether there is time to let the enemy come, and it is coming at half speed or more."""
        if self._goals.set_the_pace or self._quiet_turns >= _MAX_HOLD:
            return False
        battle, enemies = self._battle, self._enemies
        edge = battle.scenario.sides[1 - self._side].edge
        advanced = sum(battle.map.depth(each.at, edge) for each in enemies)
        speed = sum(self._reach[each.id].move for each in enemies)
        return speed > 0 and (battle.turn == 1 or advanced >= battle.turn * speed / 2)

    def _firepower(self, army: list[Figure[Any]]) -> float:
        """The worth of an army's figures that shoot at least as far as they move."""
        reaches = (self._reach[each.id] for each in army)
        return sum(each.worth for each in reaches if each.standing >= each.move)

    def _wards(self) -> list[Figure[Any]]:
        goals = self._goals
        wards = [each for each in self._army if goals.all and goals.needs_escort(each)]
        return wards if len(wards) < len(self._army) else []

    def _share_out_enemies(self) -> dict[str, str]:
        """An enemy for each figure, such that every enemy has its share of pursuers."""
        pairs = sorted(
            (figure.gap(enemy) / (self._reach[figure.id].move or 1), figure.id, enemy.id)
            for figure in self._army
            for enemy in self._enemies
        )
        total = sum(self._reach[enemy.id].worth for enemy in self._enemies)
        targets, sent = dict[str, str](), Counter[str]()
        for _, figure_id, enemy_id in pairs:
            share = ceil(len(self._army) * self._reach[enemy_id].worth / total)
            if figure_id not in targets and sent[enemy_id] < share:
                targets[figure_id] = enemy_id
                sent[enemy_id] += 1
        return targets
