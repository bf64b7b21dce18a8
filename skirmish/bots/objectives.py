"""What a scenario's objectives mean to a bot, in any game (T8)."""

from typing import Any

from skirmish.engine.battle import AnyBattle
from skirmish.engine.objectives import Objective
from skirmish.engine.scenario import Scenario, Side
from skirmish.geometry.region import enclosed_by
from skirmish.tabletop.figures import Figure


def is_vital(scenario: Scenario, figure: Figure[Any]) -> bool:
    """Whether its side must keep it alive, or the other side wins by killing it."""
    own, other = scenario.sides[figure.side], scenario.sides[1 - figure.side]
    return bool(_objective_for(figure, own, "protect") or _objective_for(figure, other, "kill"))


def is_guarded(battle: AnyBattle, figure: Figure[Any]) -> bool:
    """Whether it is vital, and has friends to do the fighting."""
    scenario, army = battle.scenario, battle.armies[figure.side].values()
    return is_vital(scenario, figure) and not all(is_vital(scenario, each) for each in army)


def way_out(scenario: Scenario, figure: Figure[Any]) -> Objective | None:
    """The objective that it would serve by leaving the table."""
    return _objective_for(figure, scenario.sides[figure.side], "escape")


def _objective_for(figure: Figure[Any], side: Side, kind: str) -> Objective | None:
    for objective in side.objectives:
        if objective.kind == kind and objective.concerns(figure):
            return objective
    return None


def trespasses(scenario: Scenario, figure: Figure[Any]) -> bool:
    """Whether it stands on ground that the other side must hold."""
    objectives = scenario.sides[1 - figure.side].objectives
    return bool(objectives) and any(
        each.kind == "hold" and enclosed_by(each.points).contains(figure.at) for each in objectives
    )


def ground_at_stake(battle: AnyBattle, side: int) -> tuple[Objective, bool] | None:
    """An area that can still decide the battle, and whether it is this side's own to hold."""
    for holder in (side, 1 - side):
        for objective in battle.scenario.sides[holder].objectives:
            left = turns_left(battle, objective)
            if objective.kind == "hold" and (left is None or left > 0):
                return objective, holder == side
    return None


def turns_left(battle: AnyBattle, objective: Objective) -> int | None:
    """Until it falls due, counting this one. None if it has no set turn."""
    due = objective.turn or battle.scenario.turn_limit
    return None if due is None else due - battle.turn + 1
