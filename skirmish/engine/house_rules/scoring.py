"""Earning victory points, and winning by them (H1)."""

from skirmish.engine.battle import AnyBattle
from skirmish.engine.score import SCORE, score_among
from skirmish.tabletop.events import Report
from skirmish.text import counted

POINTS_DECIDE = "Victory points decide the battle"  # the title of the report that ends it


def award_points(battle: AnyBattle, *, turn_over: bool = False) -> None:
    """Give each side the points that it has earned. The end of a turn earns them only once."""
    scenario = battle.scenario
    turn_over = turn_over and score_among(battle.items).turn < battle.turn
    for side, each in enumerate(scenario.sides):
        for number, objective in enumerate(each.objectives):
            if not objective.score or (objective.waits_for_turn_end and not turn_over):
                continue
            score = score_among(battle.items)
            before = score.earned[side].get(number, 0)
            met = objective.score * objective.times_met(battle, side, scenario.due_turn(objective))
            if (gain := met if objective.waits_for_turn_end else met - before) <= 0:
                continue
            turn = battle.turn if turn_over else score.turn
            change = {SCORE: score.with_earned(side, number, before + gain, turn)}
            title = f"{counted(gain, 'victory point')} to {battle.side_name(side)}"
            total = scenario.scores(change)[side]
            detail = f"{scenario.describe_score(objective)}; {total} in all"
            battle.log(Report(title, detail, side, "H1"), change)


def end_if_points_decide(battle: AnyBattle, *, turn_over: bool) -> None:
    """End the battle if a side has enough points, or has left the table by its own choice."""
    scores, target = battle.scenario.scores(battle.items), battle.scenario.score_to_win
    gone = [side for side in (0, 1) if not battle.armies[side] and battle.escaped(side)]
    if gone:
        end_on_points(battle, f"No figure of {battle.side_name(gone[0])} is left on the table")
    elif turn_over and target and max(scores) >= target and scores[0] != scores[1]:
        end_on_points(battle, f"The score has reached {target}")


def end_on_points(battle: AnyBattle, why: str) -> None:
    """End the battle with a win for the side that has more victory points, or with a draw."""
    scores = battle.scenario.scores(battle.items)
    winner = None if scores[0] == scores[1] else scores.index(max(scores))
    result = f"{counted(scores[0], 'victory point')} each"
    if winner is not None:
        result = f"{counted(max(scores), 'victory point')} to {min(scores)}"
        result += f" for {battle.side_name(winner)}"
    battle.emit(Report(POINTS_DECIDE, f"{why}: {result}", winner, "H1"))
    battle.end(winner, "victory-points", f"{why}: {result}")
