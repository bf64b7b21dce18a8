"""MicroBattle's tests and moves, and their words in the log.

A unit may be "Archers" or "Warband", so the words suit both the plural and the singular.
"""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from skirmish.geometry.grid import SquareRoute
from skirmish.geometry.map import Square, middle, nearest_edge
from skirmish.rules.common.events import FigureEvent
from skirmish.rules.common.rolls import DieRoll, Needed
from skirmish.rules.microbattle.battle import Unit
from skirmish.rules.microbattle.odds import UNMODIFIED, squares_rolled
from skirmish.tabletop.events import Report, Rolled, Strike, Travel
from skirmish.text import counted

Purpose = Literal["activation", "leave-rough", "hit", "defense", "retreat", "rally", "morale"]

# For each test: its rule, its name, and the words for a pass and for a failure.
_WORDS: dict[Purpose, tuple[str, str, str, str]] = {
    "activation": ("M11", "activation", "ready", "failed"),
    "leave-rough": ("M13", "test to leave rough ground", "got out", "bogged down"),
    "hit": ("M15", "attack on", "a hit", "a miss"),
    "defense": ("M16", "defense test", "unharmed", "failed"),
    "retreat": ("M16", "retreat test", "held firm", "failed"),
    "rally": ("M19", "rally test", "passed", "failed"),
    "morale": ("M20", "morale test", "passed", "failed"),
}


@dataclass(frozen=True, slots=True)
class DieTest:
    """A test that is about to be rolled (M1). With no unit, the whole army takes it."""

    purpose: Purpose
    side: int
    name: str  # of the unit or the army that takes it
    needed: Needed = UNMODIFIED
    unit: Unit | None = None
    target: Unit | None = None

    @classmethod
    def of(
        cls, unit: Unit, purpose: Purpose, needed: Needed = UNMODIFIED, target: Unit | None = None
    ) -> "DieTest":
        return cls(purpose, unit.side, unit.label, needed, unit, target)

    @property
    def unit_ids(self) -> tuple[str, ...]:
        return tuple(each.id for each in (self.unit, self.target) if each)

    @property
    def routs(self) -> bool:
        """Whether the unit routs if it fails this test."""
        return self.purpose == "defense" and self.unit is not None and self.unit.wounds == 1

    @property
    def title(self) -> str:
        target = f" {self.target.label}" if self.target else ""
        return f"{self.name}: {_WORDS[self.purpose][1]}{target}"


class Tested(NamedTuple):
    """The event of one roll for a test."""

    test: DieTest
    roll: DieRoll
    by_luck: bool  # whether this is the second roll, for which the side spent its luck

    def report(self) -> Report:
        test, roll, by_luck = self
        rule, _, passed, failed = _WORDS[test.purpose]
        title, strikes = test.title, list[Strike]()
        if by_luck:
            title, rule = f"{test.name}: a second roll, by luck", "M3"
        elif test.unit and test.target:
            shoots = test.unit.profile.range > 1
            strikes.append(Strike("shot" if shoots else "blow", test.unit.id, test.target.id))
        detail = f"needs {test.needed}: {passed if roll.passed else failed}"
        rolls = (roll.rolled(),)
        return Report(title, detail, test.side, rule, test.unit_ids, rolls, (), tuple(strikes))


def describe_move_roll(unit: Unit, face: int) -> tuple[str, tuple[Rolled, ...]]:
    """The words and the roll that a report gives for a unit's movement die."""
    squares = counted(squares_rolled(unit.profile, face), "square")
    return f"{squares} on the {unit.profile.move}", (Rolled("move", unit.side, (face,), unit.id),)


def travel_along(unit: Unit, *squares: Square) -> tuple[Travel, ...]:
    """The move that a report gives for a unit that goes through these squares."""
    return (Travel(unit.id, tuple(map(middle, squares))),)


class UnitMoved(NamedTuple):
    """The event of a unit's move, or of its staying put."""

    unit: Unit  # as it is after the move
    route: SquareRoute
    face: int | None = None  # of its movement die, unless an earlier event has that
    into_rough: bool = False

    def report(self) -> Report:
        unit, route, face, into_rough = self
        squares = len(route) - 1
        roll, rolls = describe_move_roll(unit, face) if face else ("", ())
        notes = [
            "any roll would do" if roll and squares == 1 else roll,
            "stopped in rough ground" if into_rough else "",
            f"facing {nearest_edge(unit.facing)}",
        ]
        words = f"moved {counted(squares, 'square')}" if squares else "stayed put"
        moves = travel_along(unit, *route) if squares else ()
        detail = "; ".join(filter(None, notes))
        return FigureEvent(unit, words, "M12", detail, rolls, moves).report()
