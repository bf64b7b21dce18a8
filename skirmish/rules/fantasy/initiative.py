"""The start of a turn (F8)."""

from typing import NamedTuple

from skirmish.engine.events import Report, Rolled
from skirmish.engine.prompts import Roll, Step
from skirmish.engine.state import ATTACKED, MOVED
from skirmish.rules.fantasy.notes import Notes, Skirmish

_FOR_ONE_TURN = frozenset((MOVED, ATTACKED))


def initiative(battle: Skirmish) -> Step[None]:
    for figure in list(battle.figures.values()):
        if figure.marks or figure.spent:
            battle.put(figure.changed(marks=figure.marks - _FOR_ONE_TURN, spent=0))
    last, first = battle.notes.initiative, None
    while first is None:
        dice = (yield Roll(0, "initiative")), (yield Roll(1, "initiative"))
        if dice[0] != dice[1]:
            first = dice.index(max(dice))
        elif last is not None:
            first = 1 - last
        battle.tell(Initiative(dice, first, "" if first is None else battle.army_name(first)))
    touched = frozenset(
        (figure.id, foe.id)
        for figure in battle.figures.values()
        if figure.profile.long_reach
        for foe in battle.foes(figure)
    )
    battle.notes = Notes(initiative=first, touched=touched)
    battle.acting = first


class Initiative(NamedTuple):
    dice: tuple[int, int]
    first: int | None
    army: str

    def report(self) -> Report:
        detail = f"{self.army} goes first"
        if self.first is None:
            detail = "a tie, rolled again"
        elif self.dice[0] == self.dice[1]:
            detail = f"a tie: {detail}, as it did not last turn"
        rolls = tuple(Rolled("initiative", side, (die,)) for side, die in enumerate(self.dice))
        return Report("Initiative", detail, self.first, "F8", rolls=rolls)
