"""When the house rules take effect: as a turn begins, after each move or step, and as it ends."""

from skirmish.engine.battle import AnyBattle
from skirmish.engine.house_rules.arrivals import arrivals
from skirmish.engine.house_rules.carrying import deliver, pick_up
from skirmish.engine.house_rules.scoring import award_points
from skirmish.engine.house_rules.triggers import run_due_events
from skirmish.engine.prompts import Step

TURN_START = "turn-start"  # the step that opens each turn of a scenario with house rules


def start_turn(battle: AnyBattle) -> Step[None]:
    run_due_events(battle)
    yield from arrivals(battle)


def after_move_or_step(battle: AnyBattle) -> None:
    """Award the points and run the events that the last move or step has made due."""
    if battle.has_house_rules and battle.turn and not battle.outcome:
        award_points(battle)
        run_due_events(battle)


def end_turn(battle: AnyBattle) -> None:
    """Let figures pick up the prizes that they stand by, and award the turn's points."""
    for figure in list(battle.figures.values()) if battle.scenario.prizes else ():
        pick_up(battle, figure, has_moved=False)
        deliver(battle, figure, may_leave=False)
    award_points(battle, turn_over=True)
