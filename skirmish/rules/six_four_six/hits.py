"""Being hit, by a shot or in a fight (S7)."""

from typing import NamedTuple

from skirmish.rules.common.events import FigureEvent
from skirmish.rules.common.rolls import DieRoll
from skirmish.rules.six_four_six.battle import SixFourSixBattle, SixFourSixFigure
from skirmish.tabletop.events import Rolled


class Hit(NamedTuple):
    """A hit on a figure, with the save that it rolled, if it has one."""

    victim: SixFourSixFigure
    save: DieRoll | None

    @property
    def is_saved(self) -> bool:
        return self.save is not None and self.save.passed

    def __str__(self) -> str:
        if self.save is None:
            return "no save"
        result = "holds" if self.is_saved else "fails"
        return f"save {self.save.needed}: rolled {self.save.face}, {result}"

    def rolls(self) -> tuple[Rolled, ...]:
        return (self.save.rolled(),) if self.save else ()


def apply_hit(battle: SixFourSixBattle, hit: Hit) -> None:
    """Take the victim off the table, unless it has saved."""
    if not hit.is_saved:
        battle.remove(battle.figures[hit.victim.id], "slain")
        battle.emit(FigureEvent(hit.victim, "is out", "S7"))
