"""Whose go it is (S3), and the end of the battle (S12)."""

from typing import NamedTuple

from skirmish.engine.events import Report, Rolled
from skirmish.engine.prompts import Roll, Step
from skirmish.engine.state import ATTACKED, MOVED
from skirmish.rules.common.objectives import check_objectives
from skirmish.rules.six_four_six.notes import Hunt, Notes

_FOR_ONE_GO = frozenset((MOVED, ATTACKED))


def initiative(battle: Hunt) -> Step[None]:
    """The sides roll off once. The winner opens every turn."""
    first = battle.notes.first
    while first is None:
        dice = (yield Roll(0, "initiative")), (yield Roll(1, "initiative"))
        if dice[0] != dice[1]:
            first = dice.index(max(dice))
        battle.tell(RollOff(dice, first, "" if first is None else battle.army_name(first)))
    battle.notes = Notes(first)
    _begin_go(battle, first)


def hand_over(battle: Hunt) -> None:
    battle.notes = Notes(battle.notes.first)
    _begin_go(battle, 1 - battle.acting)


def _begin_go(battle: Hunt, side: int) -> None:
    battle.acting = side
    for figure in list(battle.figures.values()):
        if figure.marks:
            battle.put(figure.changed(marks=figure.marks - _FOR_ONE_GO, spent=0))


def is_decided(battle: Hunt) -> bool:
    """End the battle if an escape, a kill or a wipe-out has just decided it."""
    if not battle.outcome:
        check_objectives(battle, turn_over=False)
    if not battle.outcome and not all(battle.armies):
        winner = next((side for side in (0, 1) if battle.armies[side]), None)
        who = "Neither side has any" if winner is None else f"{battle.army_name(1 - winner)} has no"
        text = f"{who} figures left on the table"
        battle.tell(Report("Wiped out", text, winner, "S12"))
        battle.end(winner, "wiped-out", text)
    return battle.outcome is not None


class RollOff(NamedTuple):
    dice: tuple[int, int]
    first: int | None
    army: str

    def report(self) -> Report:
        detail = "a tie, rolled again" if self.first is None else f"{self.army} goes first"
        rolls = tuple(Rolled("initiative", side, (die,)) for side, die in enumerate(self.dice))
        return Report("Roll-off", detail, self.first, "S3", rolls=rolls)
