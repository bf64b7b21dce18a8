"""What each figure is worth to a veteran, and what it can do to another. All values are points."""

from functools import cache, lru_cache
from math import inf
from typing import NamedTuple

from skirmish.bots.fantasy.weights import Weights
from skirmish.bots.goals import Goals
from skirmish.engine.weather import Modifiers
from skirmish.rules.common.rolls import unsaved_chance
from skirmish.rules.fantasy.battle import FantasyBattle, FantasyFigure
from skirmish.rules.fantasy.morale import needed_to_stand
from skirmish.rules.fantasy.odds import hit_chance, needed_to_hit, to_hit, wound_chance
from skirmish.rules.fantasy.pace import pace_of
from skirmish.rules.fantasy.profile import FantasyProfile
from skirmish.rules.fantasy.targets import max_move_before_shooting
from skirmish.tabletop.figures import ROUTING, Figure

_VITAL = 150  # added to the worth of a figure whose loss decides the battle
_ESCAPER = 8  # added to the worth of each figure in an army that wins by leaving the table
_ROUTING = 0.6  # the factor on the cost of wounds to a figure that may well be lost anyway
_IN_ENEMY_AREA = 2.5  # the factor on attacks against a figure in an area that the attacker needs
_COST_OF_SURE_HIT = 15  # about what a figure would cost if it hit every turn
_SLOW_SHARE = 0.6  # the share of a charge that is assumed to be slow if it starts in slow ground


class Rating:
    """The numbers by which one figure is judged, as it stands now."""

    def __init__(self, battle: FantasyBattle, figure: FantasyFigure, weights: Weights) -> None:
        profile, terrain, at = figure.profile, battle.terrain, figure.at
        self.figure, self.id, self.at, self.radius = figure, figure.id, at, figure.radius
        self.pace, self.range = pace_of(battle, figure), battle.max_range(profile.range)
        self.move = self.pace.allowance
        self.in_cover, self.is_high = terrain.cover.contains(at), terrain.high.contains(at)
        self.slow_cost = self.pace.slow_cost * terrain.slow.contains(at)  # where it stands
        self.charge_move = self.move / (1 + _SLOW_SHARE * self.slow_cost)
        self.move_before_shot = min(self.move, max_move_before_shooting(figure))
        self.reach = attack_reach(figure, self.move, self.range)
        bonus, self.target_priority = _value_to_goals(battle, figure)
        values = _values(profile, figure.cost, figure.wounds, bonus, weights)
        self.worth, self.harm_per_turn, self._wound_costs, self.morale_risk, self.fragility = values
        self._hit_bonus, self._damage = profile.hit_bonus, profile.damage
        # A figure with a range does most of its harm by shooting.
        self._weather = battle.weather.shooting if profile.range else ()
        self._extra_victims = 1 + profile.area / 4 + (profile.damage - 1) / 10
        self._dodge, self._save = profile.dodge, profile.save

    def wound_cost(self, wounds: int) -> float:
        """The worth that the figure loses with so many more wounds."""
        cost = self._wound_costs[wounds] if wounds < self.figure.wounds else self.worth
        return cost * _ROUTING if ROUTING in self.figure.marks else cost

    def wound_chance(self, target: "Rating") -> float:
        """The chance that an attack by this figure wounds a target in the open."""
        return _wound_chance(self._hit_bonus, target._dodge, target._save, False, False, ())

    def harm_of_wound(self, target: "Rating") -> float:
        """What an attack by this figure costs the target's side if it wounds."""
        return target.wound_cost(self._damage) * self._extra_victims

    def harm_to(self, target: "Rating", cover: bool = False, height: bool = False) -> float:
        """The harm that one attack can expect to do to a target with that ground in its favor."""
        chance = _wound_chance(
            self._hit_bonus, target._dodge, target._save, cover, height, self._weather
        )
        return chance * target.wound_cost(self._damage) * self._extra_victims


def attack_reach(figure: FantasyFigure, max_move: float = inf, max_range: float = inf) -> float:
    """The widest gap across which a figure can attack in one turn."""
    move, shot = min(figure.profile.move, max_move), min(figure.profile.range, max_range)
    return max(move, shot and shot + min(move, max_move_before_shooting(figure)))


@cache
def _wound_chance(
    hit_bonus: int, dodge: int, save: int | None, cover: bool, height: bool, weather: Modifiers
) -> float:
    return float(wound_chance(to_hit(hit_bonus, dodge, cover, height, weather).number, save))


def blow_chance(battle: FantasyBattle, attacker: FantasyFigure, target: FantasyFigure) -> float:
    """The chance that a blow in melee wounds."""
    number = needed_to_hit(battle, attacker, target, melee=True).number
    return float(wound_chance(number, target.profile.save))


def _value_to_goals(battle: FantasyBattle, figure: FantasyFigure) -> tuple[int, float]:
    """The worth that the objectives add to a figure, and the factor on attacks against it."""
    if not (goals := Goals(battle)).all:
        return 0, 1
    bonus = 0
    if goals.is_vital(figure):
        # A figure that is its whole army has to fight, and so cannot count its wounds dearer.
        bonus = _VITAL * (len(battle.scenario.sides[figure.side].army.profiles) > 1)
    elif goal := goals.escape(figure):
        bonus = _VITAL // goal.objective.count if goal.objective.figure else _ESCAPER
    areas = [goal.area for goal in goals.of(1 - figure.side) if goal.area]
    return bonus, _IN_ENEMY_AREA if any(area.contains(figure.at) for area in areas) else 1


class _Values(NamedTuple):
    """What follows from a figure's profile and wounds, wherever it stands."""

    worth: float
    harm_per_turn: float  # the harm that it does in a usual turn
    wound_costs: tuple[float, ...]  # the worth that it loses with 0, 1, 2... wounds, short of death
    morale_risk: float  # the worth that it can expect to lose by a morale test
    fragility: float  # about the chance that a hit kills it


@lru_cache(maxsize=1024)
def _values(
    profile: FantasyProfile, cost: int, wounds: int, bonus: int, weights: Weights
) -> _Values:
    hits = float(hit_chance(to_hit(profile.hit_bonus, 0).number))
    attack = _COST_OF_SURE_HIT * hits * (1 + profile.damage) / 2 * (1 + profile.area / 3)
    attack_worth = attack * (1 + profile.range / 24) * profile.wounds**0.5
    health: float = (wounds / profile.wounds) ** (1 - weights.wounded_worth)
    share = weights.attack_share
    worth: float = (share * attack_worth + (1 - share) * cost) * health + bonus
    unplaced = Figure("", 0, "", profile, cost, profile.make_base(), profile.wounds, 0, (0, 0), 0)

    def morale_risk(left: int) -> float:
        # A rout takes a bad failure and then more failures, so the loss grows faster than the odds.
        failure = float(1 - needed_to_stand(unplaced.changed(wounds=left)).chance)
        return weights.rout * worth * failure**3

    def wound_cost(lost: int) -> float:
        return worth * lost / wounds + morale_risk(wounds - lost) * (1 - lost / wounds)

    wound_costs = tuple(map(wound_cost, range(wounds)))
    fragility = float(unsaved_chance(profile.save)) / wounds**2
    return _Values(worth, attack / 4, wound_costs, morale_risk(wounds), fragility)
