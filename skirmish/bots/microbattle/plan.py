"""Where one side means to put its units in its go, before any die is rolled."""

from collections.abc import Callable
from dataclasses import dataclass
from math import dist

from skirmish.bots.army_plan import ArmyPlan, ArmyPlanner, Reach
from skirmish.bots.goals import Goals
from skirmish.bots.microbattle.combat_odds import CombatOdds, odds_of
from skirmish.bots.microbattle.tasks import FAR, Tasks
from skirmish.bots.microbattle.threats import ThreatModel
from skirmish.bots.microbattle.weights import Weights
from skirmish.geometry.grid import SquareRoute
from skirmish.geometry.map import EDGES, Square, nearest_edge
from skirmish.rules.microbattle.battle import MicroBattle, Unit
from skirmish.rules.microbattle.battlefield import Battlefield, square_of
from skirmish.rules.microbattle.rally import units_that_may_rally

# The factors on the worth of a unit whose loss decides the battle, and of one that must escape.
_VITAL, _ESCAPER = 4, 1.5
_ESCAPED = 2.0  # the score of leaving the table
# The score of each square toward an urgent task, any other task, and an area that is to be held.
_URGENT, _NOT_URGENT, _NEAR_AREA = 0.4, 0.06, 0.02


@dataclass(slots=True)
class Placement:
    """A unit's square and facing, and what is likely to come of them."""

    score: float
    at: Square
    steps: int  # how far the unit will have moved
    facing: int  # an index into `EDGES`
    target: str | None  # the id of the enemy that it will attack
    damage_chance: float  # the chance of damaging that enemy
    risks: dict[str, float]  # the chance that each enemy has of damaging it, by the enemy's id


@dataclass(slots=True)
class PlannedUnit:
    """A unit of either side, where the plan has it."""

    unit: Unit
    odds: CombatOdds
    at: Square
    facing: int  # an index into `EDGES`
    damage_cost: float  # what its next damage costs its side
    has_attack: bool = False  # whether it can still attack in this go, if it does not move
    placement: Placement | None = None
    routes: dict[Square, SquareRoute] | None = None

    def damage_chance(self, model: ThreatModel, at: Square, enemy: "PlannedUnit") -> float:
        """The chance that the unit damages an enemy by an attack from a square."""
        odds, there = self.odds, enemy.at
        if model.grid.steps(at, there) > odds.range or model.is_blocked(odds, at, there):
            return 0
        return odds.damage_chances(model.grid, at, enemy.odds, there)[enemy.facing]


def damage_cost(goals: Goals, weights: Weights, unit: Unit) -> float:
    """What a unit's next damage costs its side."""
    share = weights.first_damage if unit.wounds > 1 else 1 - weights.first_damage
    cost = odds_of(unit.profile).worth * share
    if goals.all and goals.is_vital(unit):
        return cost * _VITAL
    return cost * _ESCAPER if goals.all and goals.escape(unit) else cost


class MicroBattlePlanner(ArmyPlanner):
    def reach_of(self, battle: MicroBattle, figure: Unit) -> Reach:
        # A gap between bases is a square less than the steps between their units.
        odds = odds_of(figure.profile)
        return Reach((1 + figure.profile.best_move) / 2, odds.range - 1, odds.reach - 1, odds.worth)


class Plan:
    def __init__(
        self,
        field: Battlefield,
        side: int,
        weights: Weights,
        model: type[ThreatModel],
        army_plan: ArmyPlan,
    ) -> None:
        battle, self.tasks = field.battle, Tasks(field, side)
        self.grid, self.weights, self._model = field.grid, weights, model
        self.ours = {unit.id: self._planned(unit) for unit in battle.armies[side].values()}
        self.theirs = [self._planned(unit) for unit in field.enemies(side)]
        for planned in self.ours.values():
            planned.has_attack = not field.why_cannot_attack(planned.unit)
        self.taken, self._enemy_squares = set(field.units), field.enemy_squares(side)
        self.may_rally = {unit.id for unit in units_that_may_rally(field, side)}
        self.rallying_allowed = battle.options.rally
        # After the turn's second half, the initiative may give this side two goes in a row.
        half = battle.acting != battle.notes.first
        urgency = 1 if self.tasks.can_wait else weights.urgency.of(battle, self.tasks.goals, side)
        self.reply_weight, self.next_go_weight = (
            weights.reply[half] / urgency,
            weights.next_go[half],
        )
        if army_plan.stance == "attack":
            self.reply_weight *= weights.attack_caution
        self._army_plan = army_plan
        self._toward_enemy = weights.toward_enemy * urgency

    def _planned(self, unit: Unit) -> PlannedUnit:
        facing = EDGES.index(nearest_edge(unit.facing))
        cost = damage_cost(self.tasks.goals, self.weights, unit)
        field, weather = self.tasks.field, self.tasks.field.battle.weather.shooting
        odds = odds_of(unit.profile, field.max_steps(unit), field.range_of(unit), weather)
        return PlannedUnit(unit, odds, square_of(unit), facing, cost)

    def threat_model(self, without: PlannedUnit | None = None) -> ThreatModel:
        taken = self.taken - {without.at} if without else self.taken
        return self._model(self.grid, taken, self._enemy_squares)

    def free_squares(self, planned: PlannedUnit, max_steps: int) -> list[tuple[Square, int]]:
        """Each square in a unit's reach that no friend is meant for, with the steps to it.

        Units move in the order in which they were first placed, so later changes block no route.
        """
        if planned.routes is None:
            max_steps = min(max_steps, self.tasks.field.max_steps(planned.unit))
            planned.routes = self.grid.routes(planned.at, max_steps, self.taken)
        others = self.taken - {planned.at}
        return [(at, len(route) - 1) for at, route in planned.routes.items() if at not in others]

    def place(self, planned: PlannedUnit, placement: Placement) -> None:
        self.taken.discard(planned.at)
        self.taken.add(placement.at)
        planned.at, planned.facing, planned.placement = placement.at, placement.facing, placement

    def enemies_near(self, planned: PlannedUnit, move: int = 0) -> list[PlannedUnit]:
        """The enemies that could attack a unit or be attacked by it, after it moves so far."""
        steps, start, reach = self.grid.steps, square_of(planned.unit), planned.odds.reach
        return [
            enemy
            for enemy in self.theirs
            if steps(start, enemy.at) - move <= max(reach, enemy.odds.reach)
        ]

    def safest_facing(self, planned: PlannedUnit) -> int:
        """A unit's best facing. It depends on no friend's, so that turning comes to an end."""
        model, dangers = self.threat_model(), [0.0] * 4
        for enemy in self.enemies_near(planned):
            threat = model.threat(enemy.odds, enemy.at, planned.odds, planned.at)
            for facing, chance in enumerate(threat or ()):
                dangers[facing] += chance * chance
        present = EDGES.index(nearest_edge(planned.unit.facing))
        return min((present, *range(4)), key=dangers.__getitem__)

    def can_attack(self, planned: PlannedUnit, at: Square, steps: int) -> bool:
        """Whether a unit can attack in this go after moving so many steps to a square."""
        return planned.has_attack and planned.odds.may_attack[steps][at in self.grid.rough]

    def wound_costs(self, planned: PlannedUnit) -> tuple[float, ...]:
        """What a unit's side has lost when the unit has 0, 1 or 2 wounds left."""
        cost = planned.damage_cost
        return (cost / self.weights.first_damage, cost, 0) if planned.unit.wounds > 1 else (cost, 0)

    def progress_score(self, planned: PlannedUnit) -> Callable[[Square, int], float]:
        """A function that scores a square, given the steps to it, by a unit's destination."""
        unit, tasks = planned.unit, self.tasks
        distances, rate = tasks.to_enemy, self._toward_enemy
        if task := tasks.by_unit.get(unit.id):
            distances, rate = task.distances, _URGENT if task.urgent else _NOT_URGENT
            if task.leaves:
                return lambda at, steps: -rate * distances.get(at, FAR) or _ESCAPED * bool(steps)
        elif tasks.to_area:
            distances, rate = tasks.to_area, _NEAR_AREA
        elif tasks.can_wait or tasks.goals.is_guarded(unit):
            rate = 0
        elif unit.wounds == 1 and self.rallying_allowed:
            rate *= self.weights.damaged
        elif self._army_plan.stance == "hold":
            return lambda at, steps: self.weights.held_cover * (at in self.grid.cover)
        elif self._army_plan.line > 0:
            return lambda at, steps: -rate * distances.get(at, FAR) - self._cost_of_lead(at)
        return lambda at, steps: -rate * distances.get(at, FAR)

    def _cost_of_lead(self, at: Square) -> float:
        """What it costs a unit to be nearer to the enemy than the army's line."""
        gap = min(dist(at, enemy.at) for enemy in self.theirs) - 1
        return self.weights.ahead_of_line * max(0, self._army_plan.line - gap)
