"""What happens in a MicroBattle, and the words for it.

A unit may be "Archers" or "Warband", so the words suit both the plural and the singular.
"""

from dataclasses import dataclass
from typing import Literal

from skirmish.geometry.grid import Route
from skirmish.geometry.map import middle, nearest_edge
from skirmish.rules.common.rolls import Needed
from skirmish.rules.microbattle.battle import Unit
from skirmish.rules.microbattle.odds import squares_rolled, to_pass
from skirmish.tabletop.events import Report, Rolled, Strike, Travel
from skirmish.text import counted

_UNMODIFIED = to_pass()

Purpose = Literal["activation", "leave-rough", "hit", "defense", "retreat", "rally", "morale"]

# The rule, what the test is called, and the words for a pass and for a failure.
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
    who: str
    needed: Needed = _UNMODIFIED
    unit: Unit | None = None
    target: Unit | None = None

    @classmethod
    def of(
        cls, unit: Unit, purpose: Purpose, needed: Needed = _UNMODIFIED, target: Unit | None = None
    ) -> "DieTest":
        return cls(purpose, unit.side, unit.label, needed, unit, target)

    @property
    def about(self) -> tuple[str, ...]:
        return tuple(each.id for each in (self.unit, self.target) if each)

    @property
    def routs(self) -> bool:
        """Whether failing it drives the unit off the field."""
        return self.purpose == "defense" and self.unit is not None and self.unit.wounds == 1

    @property
    def title(self) -> str:
        doing = _WORDS[self.purpose][1]
        return f"{self.who}: {doing}" + (f" {self.target.label}" if self.target else "")


@dataclass(frozen=True, slots=True)
class Tested:
    test: DieTest
    face: int
    by_luck: bool = False

    def report(self) -> Report:
        test = self.test
        rule, _, passes, fails = _WORDS[test.purpose]
        number = test.needed.number
        passed = self.face >= number
        unit, target = (each.id if each else None for each in (test.unit, test.target))
        odds = float(test.needed.chance)
        roll = Rolled(test.purpose, test.side, (self.face,), unit, target, number, passed, odds)
        return Report(
            f"{test.who}: a second roll, by luck" if self.by_luck else test.title,
            f"needs {test.needed}: {passes if passed else fails}",
            test.side,
            "M3" if self.by_luck else rule,
            test.about,
            (roll,),
            strikes=() if self.by_luck else self._strikes(),
        )

    def _strikes(self) -> tuple[Strike, ...]:
        unit, target = self.test.unit, self.test.target
        if not (unit and target):
            return ()
        return (Strike("shot" if unit.profile.range > 1 else "blow", unit.id, target.id),)


@dataclass(frozen=True, slots=True)
class InitiativeRolled:
    names: tuple[str, str]
    faces: tuple[int, int]
    generals: tuple[int, int]
    first: int | None  # None on a tie

    def report(self) -> Report:
        scores = [
            f"{face} {'+' if general > 0 else '−'} 1 general" if general else str(face)
            for face, general in zip(self.faces, self.generals, strict=True)
        ]
        result = "a tie" if self.first is None else f"{self.names[self.first]} to go first"
        rolls = tuple(Rolled("initiative", side, (self.faces[side],)) for side in (0, 1))
        detail = f"{scores[0]} against {scores[1]}: {result}"
        return Report("Initiative", detail, self.first, "M9", rolls=rolls)


def _move_roll(unit: Unit, face: int) -> tuple[str, tuple[Rolled, ...]]:
    squares = counted(squares_rolled(unit.profile, face), "square")
    roll = Rolled("move", unit.side, (face,), unit.id)
    return f"{squares} on the {unit.profile.move}", (roll,)


def _travel(unit: Unit, route: Route) -> tuple[Travel, ...]:
    return (Travel(unit.id, tuple(map(middle, route))),)


@dataclass(frozen=True, slots=True)
class RolledShort:
    unit: Unit
    face: int

    def report(self) -> Report:
        unit = self.unit
        detail, rolls = _move_roll(unit, self.face)
        return Report(f"{unit.label} fell short", detail, unit.side, "M12", (unit.id,), rolls)


@dataclass(frozen=True, slots=True)
class Marched:
    unit: Unit  # after the move
    route: Route
    face: int | None  # None if the roll has been told already
    rough: bool

    def report(self) -> Report:
        unit, squares = self.unit, len(self.route) - 1
        rolled, rolls = _move_roll(unit, self.face) if self.face else ("", ())
        rolled = "any roll would do" if rolled and squares == 1 else rolled
        notes = [
            rolled,
            "stopped in rough ground" * self.rough,
            f"facing {nearest_edge(unit.facing)}",
        ]
        did = f"moved {counted(squares, 'square')}" if squares else "stayed put"
        moves = _travel(unit, self.route) if squares else ()
        detail = "; ".join(filter(None, notes))
        return Report(f"{unit.label} {did}", detail, unit.side, "M12", (unit.id,), rolls, moves)


@dataclass(frozen=True, slots=True)
class Turned:
    unit: Unit

    def report(self) -> Report:
        unit = self.unit
        title = f"{unit.label} turned to face {nearest_edge(unit.facing)}"
        return Report(title, "", unit.side, "M7", (unit.id,))


@dataclass(frozen=True, slots=True)
class Befell:
    """What came of a unit's test."""

    unit: Unit
    what: str
    rule: str
    detail: str = ""
    route: Route = ()

    def report(self) -> Report:
        unit = self.unit
        moves = _travel(unit, self.route) if self.route else ()
        title = f"{unit.label} {self.what}"
        return Report(title, self.detail, unit.side, self.rule, (unit.id,), moves=moves)
