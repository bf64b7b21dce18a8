"""Winning by a scenario's objectives (T8)."""

from typing import Any, NamedTuple

from skirmish.engine.battle import AnyBattle
from skirmish.engine.display import counted, figure_noun
from skirmish.engine.events import Report
from skirmish.engine.scenario import Objective, Scenario
from skirmish.engine.state import ROUTING, Figure
from skirmish.geometry.points import within
from skirmish.geometry.region import enclosed_by


class Progress(NamedTuple):
    text: str
    winner: int | None = None  # the side that it gives the battle to, if the turn ended now


def check_objectives(battle: AnyBattle, *, turn_over: bool = True) -> None:
    """Before army morale. Two wins at once are a draw. Some can be won only at a turn's end."""
    wins: dict[int, str] = {}
    for number, side in enumerate(battle.scenario.sides):
        for objective in side.objectives:
            winner = progress(battle, number, objective).winner
            early = not turn_over and objective.kind in ("hold", "protect", "survive")
            if winner is not None and not (early and winner == number):
                verdict = "achieved the objective" if winner == number else "failed the objective"
                goal = describe(battle.scenario, objective)
                wins.setdefault(winner, f"{battle.army_name(number)} {verdict}: {goal}")
    if wins:
        winner = next(iter(wins)) if len(wins) == 1 else None
        text = "; ".join(wins.values())
        battle.emit(Report("An objective decides the battle", text, winner, "T8"))
        battle.end(winner, "objective", text)


def describe(scenario: Scenario, objective: Objective) -> str:
    turn = objective.turn or scenario.turn_limit
    match objective.kind:
        case "hold":
            when = f"turn {turn}" if turn else "any turn"
            return f"hold {objective.name or 'the marked area'} at the end of {when}"
        case "escape":
            who = counted(objective.count, figure_noun(scenario.map.grid))
            if objective.figure:
                who = f"{objective.count} × {objective.figure}".removeprefix("1 × ")
            return f"get {who} off the {objective.edge} edge"
        case "kill":
            return f"kill {objective.figure}"
        case "protect":
            return f"keep {objective.figure} alive" + (
                f" to the end of turn {turn}" if turn else ""
            )
        case "survive":
            return f"last to the end of turn {turn}"


def progress(battle: AnyBattle, side: int, objective: Objective) -> Progress:
    turn = objective.turn or battle.scenario.turn_limit
    due = battle.turn == turn
    match objective.kind:
        case "hold" if turn and battle.turn > turn:
            return Progress("too late", None)
        case "hold":
            holders = _holders(battle, objective)
            text = {(): "nobody there", (side,): "held", (1 - side,): "the enemy holds it"}
            won = holders == (side,) and (due or not turn)
            return Progress(text.get(holders, "contested"), side if won else None)
        case "escape":
            count = sum(_is_out(battle, objective, each) for each in battle.escaped(side))
            won = count >= objective.count
            return Progress(f"{count} of {objective.count} away", side if won else None)
        case "kill":
            left = _living(battle, 1 - side, objective)
            return Progress(f"{left} left", None if left else side)
        case "protect":
            left = _living(battle, side, objective)
            return Progress(f"{left} alive", (side if due else None) if left else 1 - side)
        case "survive":
            won = due and bool(battle.armies[side])
            return Progress(f"turn {battle.turn} of {turn}", side if won else None)


def _holders(battle: AnyBattle, objective: Objective) -> tuple[int, ...]:
    area = enclosed_by(objective.points)
    return tuple(
        side
        for side, army in enumerate(battle.armies)
        if any(ROUTING not in each.marks and area.contains(each.at) for each in army.values())
    )


def concerns(objective: Objective, figure: Figure[Any]) -> bool:
    return objective.figure in (None, figure.profile.name)


def _living(battle: AnyBattle, side: int, objective: Objective) -> int:
    return sum(concerns(objective, each) for each in battle.survivors(side))


def _is_out(battle: AnyBattle, objective: Objective, figure: Figure[Any]) -> bool:
    return (
        objective.kind == "escape"
        and objective.edge is not None
        and concerns(objective, figure)
        and within(battle.map.depth(figure.at, objective.edge), figure.radius)
    )


def would_leave(battle: AnyBattle, figure: Figure[Any]) -> bool:
    """Whether a figure that chose to move to where it stands would leave the table."""
    objectives = battle.scenario.sides[figure.side].objectives
    return any(_is_out(battle, objective, figure) for objective in objectives)


def leave_if_out(battle: AnyBattle, figure: Figure[Any]) -> None:
    """A figure that has chosen to move to its objective's edge leaves the table."""
    for objective in battle.scenario.sides[figure.side].objectives:
        if _is_out(battle, objective, figure):
            battle.remove(figure, "escaped")
            detail = f"off the {objective.edge} edge"
            battle.emit(
                Report(f"{figure.label} gets away", detail, figure.side, "T8", (figure.id,))
            )
            return
