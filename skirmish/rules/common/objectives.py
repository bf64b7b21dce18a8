"""Ending a battle by its objectives, and letting figures escape (T8)."""

from typing import Any

from skirmish.engine.battle import AnyBattle
from skirmish.engine.house_rules.carrying import deliver, pick_up
from skirmish.engine.house_rules.scoring import award_points, end_if_points_decide
from skirmish.engine.house_rules.timing import end_turn
from skirmish.engine.objectives import Objective
from skirmish.rules.common.events import FigureEvent
from skirmish.tabletop.events import Report
from skirmish.tabletop.figures import Figure


def check_objectives(battle: AnyBattle, *, turn_over: bool = True) -> None:
    """End the battle if an objective decides it. Two wins at once are a draw."""
    if battle.has_house_rules:
        (end_turn if turn_over else award_points)(battle)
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
    elif battle.has_house_rules and battle.scenario.is_scored:
        end_if_points_decide(battle, turn_over=turn_over)


def exit_objective(battle: AnyBattle, figure: Figure[Any]) -> Objective | None:
    """The objective that takes a figure off the table if it ends a chosen move where it is."""
    objectives = battle.scenario.sides[figure.side].objectives
    return next((each for each in objectives if each.lets_leave(battle, figure)), None)


def finish_move(battle: AnyBattle, figure: Figure[Any]) -> None:
    """Let a figure that has moved by choice pick up or deliver a prize, and leave by its edge."""
    if battle.scenario.prizes:
        pick_up(battle, figure, has_moved=True)
    objective = exit_objective(battle, figure)
    if battle.scenario.prizes:
        deliver(battle, figure)
    if objective:
        battle.remove(figure, "escaped")
        battle.emit(FigureEvent(figure, "gets away", "T8", f"off the {objective.edge} edge"))
