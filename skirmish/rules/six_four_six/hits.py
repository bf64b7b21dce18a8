"""Being hit, by a shot or in a fight (S7)."""

from typing import NamedTuple

from skirmish.engine.prompts import Roll, Step
from skirmish.rules.six_four_six.battle import SixFourSixBattle, SixFourSixFigure
from skirmish.tabletop.dice import die_chance
from skirmish.tabletop.events import Report, Rolled


class Hit(NamedTuple):
    victim: SixFourSixFigure
    die: int | None = None  # of its save, if it has one

    @property
    def saved(self) -> bool:
        return self.die is not None and self.die >= (self.victim.profile.save or 7)

    def __str__(self) -> str:
        if self.die is None:
            return "no save"
        result = "holds" if self.saved else "fails"
        return f"save {self.victim.profile.save}+: rolled {self.die}, {result}"

    def rolls(self) -> tuple[Rolled, ...]:
        victim, save = self.victim, self.victim.profile.save
        if self.die is None or save is None:
            return ()
        chance = float(die_chance(save))
        return (
            Rolled("save", victim.side, (self.die,), victim.id, None, save, self.saved, chance),
        )


def roll_to_save(victim: SixFourSixFigure) -> Step[Hit]:
    if victim.profile.save is None:
        return Hit(victim)
    return Hit(victim, (yield Roll(victim.side, "save", victim.id, victim.profile.save)))


def suffer(battle: SixFourSixBattle, hit: Hit) -> None:
    if not hit.saved:
        battle.remove(battle.figures[hit.victim.id], "slain")
        battle.emit(Out(hit.victim))


class Out(NamedTuple):
    figure: SixFourSixFigure

    def report(self) -> Report:
        return Report(f"{self.figure.label} is out", "", self.figure.side, "S7", (self.figure.id,))
