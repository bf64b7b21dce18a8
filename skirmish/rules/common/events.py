"""Lines of the log that every game writes."""

from typing import Any, NamedTuple

from skirmish.engine.battle import AnyBattle
from skirmish.tabletop.events import Report, Rolled, Travel
from skirmish.tabletop.figures import MOVED, Figure


class FigureEvent(NamedTuple):
    """An event about one figure. Its title is the figure's label, and then `words`."""

    figure: Figure[Any]
    words: str
    rule: str
    detail: str = ""
    rolls: tuple[Rolled, ...] = ()
    moves: tuple[Travel, ...] = ()

    def report(self) -> Report:
        figure, words, rule, detail, rolls, moves = self
        title = f"{figure.label} {words}"
        return Report(title, detail, figure.side, rule, (figure.id,), rolls, moves)


def log_hold(battle: AnyBattle, side: int, rule: str) -> None:
    """Log that a side has chosen to move no more figures this turn."""
    begun = any(MOVED in figure.marks for figure in battle.armies[side].values())
    who = "the rest" if begun else "all"
    battle.emit(Report(f"{battle.side_name(side)}: {who} hold", side=side, rule=rule))
