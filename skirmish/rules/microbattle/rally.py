"""The test by which a resting unit removes its damage (M19)."""

from collections.abc import Sequence

from skirmish.engine.prompts import Choice, Step, ask
from skirmish.rules.common.events import FigureEvent
from skirmish.rules.common.panels import figure_offer
from skirmish.rules.microbattle.battle import INACTIVE, MicroBattle, Unit
from skirmish.rules.microbattle.battlefield import Battlefield
from skirmish.rules.microbattle.die_tests import passes
from skirmish.rules.microbattle.events import DieTest
from skirmish.rules.microbattle.odds import UNMODIFIED
from skirmish.tabletop.figures import ATTACKED, MOVED

_CANNOT_RALLY = frozenset((MOVED, ATTACKED, INACTIVE))


def rally(battle: MicroBattle) -> Step[None]:
    """Let one unit try to rally. Trying costs nothing, so a side is only asked which unit."""
    resting = units_that_may_rally(Battlefield(battle), battle.acting)
    if not resting:
        return
    unit = resting[0]
    if len(resting) > 1:
        unit = battle.figures[(yield from ask(WhoRallies(battle, resting)))]
    if (yield from passes(battle, DieTest.of(unit, "rally"))):
        unit = battle.put(unit.changed(wounds=unit.wounds + 1))
        battle.emit(FigureEvent(unit, "rallied", "M19", "the damage is gone"))


def units_that_may_rally(field: Battlefield, side: int) -> list[Unit]:
    """A side's damaged units that have done nothing this turn, and are next to no enemy."""
    army = field.battle.armies[side].values() if field.battle.options.rally else ()
    damaged = [unit for unit in army if unit.wounds < unit.max_wounds]
    return [it for it in damaged if _CANNOT_RALLY.isdisjoint(it.marks) and not field.engaged(it)]


class WhoRallies(Choice):
    def __init__(self, battle: MicroBattle, units: Sequence[Unit]) -> None:
        self.units = units
        note = f"needs {UNMODIFIED}"
        offers = [figure_offer(unit, f"Rally {unit.label}", note) for unit in units]
        super().__init__(battle, battle.acting, "rally", "One unit may try to rally", offers)
