"""The start of a turn or of a side's go: the roll for initiative, and resetting the figures."""

from collections.abc import Sequence, Set

from skirmish.engine.battle import AnyBattle
from skirmish.engine.prompts import Roll, Step
from skirmish.tabletop.events import Report, Rolled
from skirmish.tabletop.figures import ATTACKED, MOVED


def refresh(battle: AnyBattle, marks: Set[str] = frozenset((MOVED, ATTACKED))) -> None:
    """Take those marks off every figure, and give it back its whole move."""
    for figure in list(battle.figures.values()):
        if figure.marks or figure.spent:
            battle.put(figure.changed(marks=figure.marks.difference(marks), spent=0))


def roll_off(
    battle: AnyBattle, title: str, rule: str, last: int | None = None, generals: Sequence[int] = ()
) -> Step[int]:
    """Roll for the side that goes first. A tie goes against the `last` winner, or is rolled again.

    In a game with generals, `generals` holds what each side adds to its die.
    """
    first = None
    while first is None:
        dice = (yield Roll(0, "initiative")), (yield Roll(1, "initiative"))
        lead = dice[0] - dice[1] + (generals[0] - generals[1] if generals else 0)
        if lead:
            first = int(lead < 0)
            detail = f"{battle.side_name(first)} to go first"
        elif last is not None:
            first = 1 - last
            detail = f"a tie, so it changes hands: {battle.side_name(first)} to go first"
        else:
            detail = "a tie" if generals else "a tie, rolled again"
        if generals:
            detail = f"{' against '.join(map(_score, dice, generals))}: {detail}"
        notes = [
            _score(*each) if each[1] else "" for each in zip(dice, generals or (0, 0), strict=True)
        ]
        rolls = tuple(Rolled("initiative", n, (die,), note=notes[n]) for n, die in enumerate(dice))
        battle.emit(Report(title, detail, first, rule, rolls=rolls))
    return first


def _score(die: int, general: int) -> str:
    return f"{die} {'+' if general > 0 else '−'} {abs(general)} general" if general else str(die)
