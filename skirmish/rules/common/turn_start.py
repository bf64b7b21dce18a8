"""The start of a turn or of a go: the roll for initiative, and figures made ready again."""

from collections.abc import Set
from typing import NamedTuple

from skirmish.engine.battle import AnyBattle
from skirmish.engine.prompts import Roll, Step
from skirmish.tabletop.events import Report, Rolled
from skirmish.tabletop.figures import ATTACKED, MOVED

_FOR_ONE_GO = frozenset((MOVED, ATTACKED))


def refresh(battle: AnyBattle, marks: Set[str] = _FOR_ONE_GO) -> None:
    """Take those marks off every figure, and give it back its whole move."""
    for figure in list(battle.figures.values()):
        if figure.marks or figure.spent:
            battle.put(figure.changed(marks=figure.marks - marks, spent=0))


def roll_off(battle: AnyBattle, title: str, rule: str, last: int | None = None) -> Step[int]:
    """The side that rolls higher. A tie goes against the `last` winner, or is rolled again."""
    first = None
    while first is None:
        dice = (yield Roll(0, "initiative")), (yield Roll(1, "initiative"))
        if dice[0] != dice[1]:
            first = dice.index(max(dice))
        elif last is not None:
            first = 1 - last
        army = "" if first is None else battle.side_name(first)
        battle.emit(RollOff(title, rule, dice, first, army))
    return first


class RollOff(NamedTuple):
    title: str
    rule: str
    dice: tuple[int, int]
    first: int | None
    army: str

    def report(self) -> Report:
        detail = f"{self.army} to go first"
        if self.first is None:
            detail = "a tie, rolled again"
        elif self.dice[0] == self.dice[1]:
            detail = f"a tie, so it changes hands: {detail}"
        rolls = tuple(Rolled("initiative", side, (die,)) for side, die in enumerate(self.dice))
        return Report(self.title, detail, self.first, self.rule, rolls=rolls)
