"""Choosing targets, and when to spend the luck."""

from skirmish.bots.goals import Goals
from skirmish.bots.microbattle.plan import damage_cost
from skirmish.bots.microbattle.weights import Weights
from skirmish.bots.search import ranked
from skirmish.engine.answers import Aim, Targets
from skirmish.rules.microbattle.battle import Unit
from skirmish.rules.microbattle.battlefield import Battlefield, square_of
from skirmish.rules.microbattle.combat import DeclareAttacks
from skirmish.rules.microbattle.die_tests import SpendLuck
from skirmish.rules.microbattle.morale import next_loss_tests_morale
from skirmish.rules.microbattle.odds import attack_on
from skirmish.rules.microbattle.rally import units_that_may_rally

_MAX_ONE_BY_ONE = 8  # more attackers than this are all declared at once
_FOLLOW_UP = 0.1  # the extra gain for each friend that could attack the same target


def choose_targets(prompt: DeclareAttacks, weights: Weights) -> Targets:
    """The next attacks. A few attackers go one by one, so that each sees how the last did."""
    aims = ordered_attacks(prompt, weights)
    if len(aims) <= _MAX_ONE_BY_ONE:
        aims = [aim for aim in aims if len(prompt.targets[aim.figure]) == 1] or aims[:1]
    return Targets(tuple(aims))


def ordered_attacks(prompt: DeclareAttacks, weights: Weights) -> list[Aim]:
    """A side's attacks. Units with the least choice go first, so that others can finish off."""
    field, goals = prompt.field, Goals(prompt.battle)
    rallier = _best_rallier(field, prompt.side) if prompt.restartable else None

    def gain(unit: Unit, target: Unit) -> float:
        chance = float(attack_on(field, unit, target).damage_chance)
        if target.wounds > 1:
            friends = sum(target.id in each for each in prompt.targets.values()) - 1
            chance *= 1 + _FOLLOW_UP * friends
        return chance * damage_cost(goals, weights, target)

    attacks = []
    for unit_id, targets in prompt.choices.items():
        unit = prompt.battle.figures[unit_id]
        best, target = ranked((gain(unit, each), each) for each in targets)[0]
        if unit is not rallier or best >= weights.rally:
            # A target that is driven back is out of reach for a unit that has no range to spare.
            has_spare_range = field.grid.steps(*map(square_of, (unit, target))) < unit.profile.range
            attacks.append(((len(targets), has_spare_range, -best), Aim(unit_id, target.id)))
    attacks.sort(key=lambda attack: attack[0])
    return [aim for _, aim in attacks]


def _best_rallier(field: Battlefield, side: int) -> Unit | None:
    """The unit that would have to hold its fire for the side to try a rally."""
    units = units_that_may_rally(field, side)
    return units[0] if units and all(map(field.targets, units)) else None


def spends_luck(prompt: SpendLuck, weights: Weights) -> bool:
    """Whether a second roll is worth giving the luck to the enemy. A morale test always is."""
    battle, test, gain = prompt.battle, prompt.test, 0.0
    if test.unit is None or (test.routs and len(battle.armies[prompt.side]) == 1):
        return True
    if test.purpose == "defense":
        gain = damage_cost(Goals(battle), weights, test.unit)
    elif test.target:
        defends = attack_on(Battlefield(battle), test.unit, test.target).defense.chance
        gain = float(1 - defends) * damage_cost(Goals(battle), weights, test.target)
    near_morale = sum(next_loss_tests_morale(battle, side) for side in (0, 1))
    return gain * float(test.needed.chance) > weights.luck + weights.luck_near_morale * near_morale
