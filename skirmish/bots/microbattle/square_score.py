"""Scoring one unit's squares: its attack from there, the enemy's reply, and its own next go."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from skirmish.bots.microbattle.plan import Placement, Plan, PlannedUnit
from skirmish.bots.search import Scored, best_first, ranked
from skirmish.bots.wounds import WoundChances
from skirmish.geometry.map import Square

_MAX_FRIEND_DISTANCE = 7  # a friend that is more squares away does not affect a unit's choice


@dataclass(slots=True)
class Enemy:
    """An enemy as it matters to one unit, given what the unit's friends are doing."""

    planned: PlannedUnit
    damage_cost: float  # what one more damage costs it, after the friends' attacks
    survival: float = 1  # its chance of surviving those attacks
    other_target: float = 0  # its best attack on a friend, as a chance of damaging this unit


class Prospect(NamedTuple):
    """What a unit gains in a square, before the enemy's reply."""

    gain: float
    at: Square
    steps: int
    target: str | None
    damage_chance: float


class SquareScorer:
    """Scores squares for one unit. With `alone`, its friends and its destination do not count."""

    def __init__(
        self, plan: Plan, planned: PlannedUnit, max_steps: int, *, alone: bool = False
    ) -> None:
        self._plan, self._me, self._max_steps = plan, planned, max_steps
        self._model = plan.threat_model(without=planned)
        self._progress = None if alone else plan.progress_score(planned)
        near = plan.enemies_near(planned, max_steps)
        friends = [
            (placement_of(plan, friend), friend.damage_cost)
            for friend in (plan.ours.values() if near and not alone else ())
            if friend is not planned
            and plan.grid.steps(friend.at, planned.at) <= _MAX_FRIEND_DISTANCE
        ]
        self.enemies = [self._enemy(each, friends) for each in near]

    def _enemy(self, planned: PlannedUnit, friends: list[tuple[Placement, float]]) -> Enemy:
        enemy, enemy_id = Enemy(planned, planned.damage_cost), planned.unit.id
        if attacks := [each.damage_chance for each, _ in friends if each.target == enemy_id]:
            wounds = WoundChances(planned.unit.wounds)
            for chance in attacks:
                wounds.add_attack(chance)
            enemy.damage_cost = wounds.cost_of_hit(self._plan.wound_costs(planned))
            enemy.survival = wounds.survival()
        harm = max([each.risks.get(enemy_id, 0) * cost for each, cost in friends], default=0)
        enemy.other_target = harm * self._plan.weights.other_targets / self._me.damage_cost
        return enemy

    def best(self) -> Iterator[Placement]:
        """The squares in reach, best first. Of equals, the nearest comes first."""

        def with_reply(prospect: Prospect) -> Scored[Placement]:
            placement = self._after_reply(prospect)
            return placement.score, placement

        squares = self._plan.free_squares(self._me, self._max_steps)
        prospects = [self._prospect(at, steps) for at, steps in squares]
        estimates = ranked([(prospect.gain, prospect) for prospect in prospects])
        return (placement for _, placement in best_first(estimates, with_reply))

    def score(self, at: Square, steps: int, *, may_turn: bool = True) -> Placement:
        return self._after_reply(self._prospect(at, steps), may_turn)

    def best_attack(self, at: Square, enemies: list[Enemy]) -> tuple[float, str | None, float]:
        """The gain of the best attack from a square, its target's id, and its chance."""
        best: tuple[float, str | None, float] = (0, None, 0)
        for enemy in enemies:
            chance = self._me.damage_chance(self._model, at, enemy.planned)
            if chance * enemy.damage_cost > best[0]:
                best = (chance * enemy.damage_cost, enemy.planned.unit.id, chance)
        return best

    def _prospect(self, at: Square, steps: int) -> Prospect:
        plan, me, odds = self._plan, self._me, self._me.odds
        gain, target, chance, next_go = 0.0, None, 0.0, 0.0
        near = [each for each in self.enemies if plan.grid.steps(at, each.planned.at) <= odds.reach]
        if near and plan.can_attack(me, at, steps):
            gain, target, chance = self.best_attack(at, near)
        if not steps and gain < plan.weights.rally and me.unit.id in plan.may_rally:
            gain, target, chance = plan.weights.rally, None, 0.0
        if self._progress is None:
            return Prospect(gain, at, steps, target, chance)
        for enemy in near:
            other = enemy.planned
            if threat := self._model.threat(odds, at, other.odds, other.at):
                next_go = max(next_go, threat[other.facing] * other.damage_cost * enemy.survival)
        gain += plan.next_go_weight * next_go + self._progress(at, steps)
        return Prospect(gain, at, steps, target, chance)

    def _after_reply(self, prospect: Prospect, may_turn: bool = True) -> Placement:
        """A prospect with the enemy's reply taken off, and the facing that suffers least."""
        me, (gain, at, steps, target, damage_chance) = self._me, prospect
        dangers, threats = [0.0] * 4, {}
        for enemy in self.enemies:
            other = enemy.planned
            if self._plan.grid.steps(at, other.at) > other.odds.reach:
                continue
            if threat := self._model.threat(other.odds, other.at, me.odds, at):
                threats[other.unit.id] = threat
                # An enemy attacks only once, so what it could do to a friend anyway counts less.
                for facing, chance in enumerate(threat):
                    attention = chance / (chance + enemy.other_target)
                    dangers[facing] += enemy.survival * chance * attention
        danger = min(dangers) if may_turn else dangers[me.facing]
        facing = me.facing if dangers[me.facing] == danger else dangers.index(danger)
        risks = {enemy_id: threat[facing] for enemy_id, threat in threats.items()}
        score = gain - self._plan.reply_weight * danger * me.damage_cost
        return Placement(score, at, steps, facing, target, damage_chance, risks)


def placement_of(plan: Plan, planned: PlannedUnit) -> Placement:
    """The placement that the plan gives a unit, or else the one that the unit has now."""
    if planned.placement is None:
        scorer = SquareScorer(plan, planned, 0, alone=True)
        planned.placement = scorer.score(planned.at, int(planned.unit.spent))
    return planned.placement
