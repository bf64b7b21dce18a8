"""Ending a battle by its objectives, and letting figures escape (T8)."""

from typing import Any

from skirmish.engine.battle import AnyBattle
from skirmish.engine.objectives import Objective
from skirmish.rules.common.events import FigureEvent
from skirmish.tabletop.events import Report
from skirmish.tabletop.figures import Figure


def check_objectives(battle: AnyBattle, *, turn_over: bool = True) -> None:
    """End the battle if an objective decides it. Two wins at once are a draw."""
    wins: dict[int, str] = {}
    for number, side in enumerate(battle.scenario.sides):
        for objective in side.objectives:
            winner = battle.progress(number, objective).winner
            too_early = winner == number and objective.waits_for_turn_end and not turn_over
            if winner is not None and not too_early:
                verdict = "achieved the objective" if winner == number else "failed the objective"
                goal = battle.scenario.describe(objective)
                wins.setdefault(winner, f"{battle.side_name(number)} {verdict}: {goal}")
    if wins:
        winner = next(iter(wins)) if len(wins) == 1 else None
        text = "; ".join(wins.values())
        battle.emit(Report("An objective decides the battle", text, winner, "T8"))
        battle.end(winner, "objective", text)


def exit_objective(battle: AnyBattle, figure: Figure[Any]) -> Objective | None:
    """The objective that takes a figure off the table if it ends a chosen move where it is."""
    objectives = battle.scenario.sides[figure.side].objectives
    return next((each for each in objectives if each.lets_leave(battle, figure)), None)


def leave_if_out(battle: AnyBattle, figure: Figure[Any]) -> None:
    """Take a figure off the table if it has chosen to move to its objective's edge."""
    if objective := exit_objective(battle, figure):
        battle.remove(figure, "escaped")
        battle.emit(FigureEvent(figure, "gets away", "T8", f"off the {objective.edge} edge"))
