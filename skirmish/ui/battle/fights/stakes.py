"""Which dice may decide a battle, and what is at stake in words."""

from typing import Any

from skirmish.engine.objectives import Kill, Protect
from skirmish.engine.ruleset import Ruleset
from skirmish.engine.scenario import Scenario
from skirmish.tabletop.dice import die_chance
from skirmish.tabletop.figures import Figure
from skirmish.ui.battle.fights.attempts import Attempt, Figures


def stakes_of(game: Ruleset, scenario: Scenario, attempt: Attempt, figures: Figures) -> str:
    """What hangs on an attempt, or "". It never depends on the dice, so it gives nothing away.

    `figures` are those on the table before the attempt.
    """
    if attempt.is_army_morale:
        army, needs = scenario.army_names[attempt.actor.side], attempt.throws[0].roll.needs or 1
        if not die_chance(needs):
            return f"{army} needs {needs}, which no die shows, so the army breaks."
        return f"{army} must roll {max(1, needs)} or more, or the army breaks and the battle ends."
    attacker, target = attempt.actor.figure, attempt.target and attempt.target.figure
    if not (attacker and target) or attacker.side == target.side:
        return ""
    pairs = [(attacker, target), (target, attacker)] if attempt.is_contest else [(attacker, target)]
    for striker, victim in pairs:
        within_one_hit = figures.get(victim.id, victim).wounds <= game.damage(striker.profile)
        if within_one_hit and _loss_decides(scenario, victim, figures):
            return f"If {victim.label} falls, the battle is over."
    return ""


def _loss_decides(scenario: Scenario, figure: Figure[Any], figures: Figures) -> bool:
    """Whether a figure is the last of its army, or the last that an objective names."""
    friends = [
        each for each in figures.values() if each.side == figure.side and each.id != figure.id
    ]
    return not friends or any(
        isinstance(objective, Kill | Protect)
        and not objective.score
        and objective.subject_side(number) == figure.side
        and objective.concerns(figure)
        and not any(map(objective.concerns, friends))
        for number, side in enumerate(scenario.sides)
        for objective in side.objectives
    )
