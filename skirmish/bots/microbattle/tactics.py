"""Choosing targets and spending luck."""

from skirmish.bots.microbattle.goals import Goals
from skirmish.bots.microbattle.temper import Temper
from skirmish.engine.answers import Aim, Targets
from skirmish.rules.microbattle.battle import MicroBattle, Unit
from skirmish.rules.microbattle.battlefield import Battlefield, square_of
from skirmish.rules.microbattle.combat import DeclareAttacks
from skirmish.rules.microbattle.die_tests import SpendLuck
from skirmish.rules.microbattle.morale import breaking_point
from skirmish.rules.microbattle.odds import attack_on
from skirmish.tabletop.figures import MOVED

_ONE_AT_A_TIME = 8  # attackers; a larger army attacks in volleys
_COMPANY = 0.1  # more for a target, for each friend that could follow the attack up


def choose_targets(prompt: DeclareAttacks, temper: Temper) -> Targets:
    """Those with the least choice go first, so that the rest can finish off what they damage."""
    field, figures = prompt.field, prompt.battle.figures
    goals = Goals(field, prompt.side)
    choices: list[tuple[tuple[int, int, float], Aim]] = []
    for name, targets in prompt.choices.items():
        unit = figures[name]
        gains = {each.id: _gain(prompt, goals, temper, unit, each) for each in targets}
        target = max(gains, key=gains.__getitem__)
        if prompt.restartable and _may_rest(field, unit) and gains[target] < temper.rest:
            continue
        # A target that is driven back is out of reach for those that have no range to spare.
        spare = unit.profile.range - field.grid.steps(square_of(unit), square_of(figures[target]))
        choices.append(((len(targets), min(spare, 1), -gains[target]), Aim(name, target)))
    choices.sort(key=lambda choice: choice[0])
    sure = sum(rank[0] == 1 for rank, _ in choices)
    count = max(1, sure) if len(choices) <= _ONE_AT_A_TIME else len(choices)
    return Targets(tuple(aim for _, aim in choices[:count]))


def _gain(prompt: DeclareAttacks, goals: Goals, temper: Temper, unit: Unit, target: Unit) -> float:
    gain = float(attack_on(prompt.field, unit, target).damage_chance) * temper.stake(target)
    if target.wounds > 1:
        gain *= 1 + _COMPANY * (sum(target.id in each for each in prompt.targets.values()) - 1)
    return gain * goals.importance(target)


def _may_rest(field: Battlefield, unit: Unit) -> bool:
    """Whether it is the unit that would rally, if it held its fire."""
    if not field.battle.options.rally or unit.wounds > 1:
        return False
    damaged = [each for each in field.battle.armies[unit.side].values() if each.wounds == 1]
    resting = [each for each in damaged if MOVED not in each.marks and not field.engaged(each)]
    return (
        unit in resting
        and all(field.targets(each) for each in resting if each is not unit)
        and unit is resting[0]
    )


def spends_luck(prompt: SpendLuck, temper: Temper) -> bool:
    """Luck goes to the enemy, and is never worth more than in a test of morale."""
    battle, test = prompt.battle, prompt.test
    if test.unit is None:
        return True
    field = Battlefield(battle)
    goals = Goals(field, prompt.side)
    gain = 0.0
    if test.purpose == "defense":
        gain = temper.stake(test.unit) * goals.importance(test.unit)
    elif test.target:
        fails = 1 - float(attack_on(field, test.unit, test.target).defense.chance)
        gain = fails * temper.stake(test.target) * goals.importance(test.target)
    price = temper.luck + temper.luck_near_morale * sum(
        _on_the_brink(battle, side) for side in (0, 1)
    )
    last_unit = test.routs and len(battle.armies[prompt.side]) == 1
    return last_unit or gain * float(test.needed.chance) > price


def _on_the_brink(battle: MicroBattle, side: int) -> bool:
    """Whether one more loss would make a side test its morale."""
    if battle.notes.morale_turns[side]:
        return battle.options.repeat_morale
    return len(battle.losses(side)) + 1 >= breaking_point(battle, side)
