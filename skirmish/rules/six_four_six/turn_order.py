"""Whose go it is, a go being one side's half of a turn (S3), and the end of the battle (S12)."""

from skirmish.engine.prompts import Step
from skirmish.rules.common.objectives import check_objectives
from skirmish.rules.common.turn_start import refresh, roll_off
from skirmish.rules.six_four_six.battle import Notes, SixFourSixBattle
from skirmish.tabletop.events import Report


def initiative(battle: SixFourSixBattle) -> Step[None]:
    """Begin a turn. The sides roll off in the first turn, and the winner opens every turn."""
    first = battle.notes.first
    if first is None:
        first = yield from roll_off(battle, "Roll-off", "S3")
    battle.notes = Notes(first)
    _begin_go(battle, first)


def hand_over(battle: SixFourSixBattle) -> None:
    """Begin the other side's go."""
    battle.notes = Notes(battle.notes.first)
    _begin_go(battle, 1 - battle.acting)


def _begin_go(battle: SixFourSixBattle, side: int) -> None:
    battle.acting = side
    refresh(battle)


def end_if_decided(battle: SixFourSixBattle) -> bool:
    """End the battle if an escape, a kill or a wipe-out decides it. Returns whether it is over."""
    if not battle.outcome:
        check_objectives(battle, turn_over=False)
    if not battle.outcome and not all(battle.armies):
        winner = next((side for side in (0, 1) if battle.armies[side]), None)
        who = "Neither side had any" if winner is None else f"{battle.side_name(1 - winner)} had no"
        text = f"{who} figures left on the table"
        battle.emit(Report("Wiped out", text, winner, "S12"))
        battle.end(winner, "wiped-out", text)
    return battle.outcome is not None
