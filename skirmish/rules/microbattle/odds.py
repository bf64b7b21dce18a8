"""The numbers that tests need, and their exact chances (M1, M11, M12, M15, M16)."""

from fractions import Fraction
from functools import cache
from typing import NamedTuple

from skirmish.engine.weather import Modifiers
from skirmish.geometry.grid import Grid
from skirmish.geometry.map import Square, nearest_edge
from skirmish.rules.common.rolls import Needed, needed
from skirmish.rules.microbattle.battle import Unit
from skirmish.rules.microbattle.battlefield import Battlefield, in_front, is_uphill, square_of
from skirmish.rules.microbattle.profile import UnitProfile
from skirmish.tabletop.dice import die_chance

PASS_MARK = 4
MAX_MODIFIER = 2


def to_pass(*modifiers: tuple[int, str]) -> Needed:
    """The number that a test needs. Modifiers add up and cancel, to at most two either way (M1)."""
    return needed(PASS_MARK, *modifiers, limit=MAX_MODIFIER)


UNMODIFIED = to_pass()


def to_hit(attacker: UnitProfile, steps: int, weather: Modifiers = ()) -> Needed:
    """The number that a unit needs to hit a target that is `steps` away (M15)."""
    long_range = steps == attacker.range >= 2
    shooting = weather if steps > 1 else ()
    return to_pass((attacker.attack, "attack"), (-long_range, "long range"), *shooting)


def to_defend(
    target: UnitProfile, *, cover: bool = False, uphill: bool = False, flanked: bool = False
) -> Needed:
    """The number that a unit needs in both its defense test and its retreat test (M8, M16)."""
    return to_pass(
        (target.defense, "defense"),
        (int(cover), "cover"),
        (int(uphill), "uphill"),
        (-flanked, "flank or rear"),
    )


def to_activate(unit: Unit, *, in_works: bool) -> Needed:
    """The number that a unit needs to activate (M11)."""
    quality = unit.profile.quality
    return to_pass(
        (1, "fresh") if unit.wounds == unit.max_wounds else (-1, "damaged"),
        (quality in ("veteran", "elite"), quality),
        (-(quality == "poor"), "poor quality"),
        (int(in_works), "in works"),
    )


def squares_rolled(profile: UnitProfile, face: int) -> int:
    """The squares that a unit may move when a six-sided die shows this face (M12)."""
    return (face * profile.best_move + 5) // 6


def needs_to_move(profile: UnitProfile, squares: int) -> int | None:
    """The lowest face that moves a unit so many squares, or None if no face does."""
    return next((face for face in range(1, 7) if squares_rolled(profile, face) >= squares), None)


def chance_to_move(profile: UnitProfile, squares: int) -> Fraction:
    """The chance that a unit rolls at least so many squares."""
    return Fraction(sum(squares_rolled(profile, face) >= squares for face in range(1, 7)), 6)


class Attack(NamedTuple):
    """The numbers that the attacker and its target need in one attack."""

    hit: Needed
    defense: Needed

    @property
    def damage_chance(self) -> Fraction:
        """The chance of a damage, without luck. That of a failed retreat test is the same."""
        return _damage_chance(self.hit.number, self.defense.number)


@cache  # fractions are slow, and every choice of a target compares these
def _damage_chance(hit: int, defense: int) -> Fraction:
    return die_chance(hit) * (1 - die_chance(defense))


def cover_and_uphill(grid: Grid, defender: Square, attacker: Square) -> tuple[bool, bool]:
    """Whether a defender has cover against an attacker, and whether it is uphill of it (M8)."""
    return defender in grid.cover, is_uphill(grid, defender, attacker)


def attack_on(field: Battlefield, attacker: Unit, target: Unit) -> Attack:
    """The numbers needed when one unit attacks another, from where they stand."""
    at, there = square_of(attacker), square_of(target)
    flanked = not in_front(there, nearest_edge(target.facing), at)
    cover, uphill = cover_and_uphill(field.grid, there, at)
    return Attack(
        to_hit(attacker.profile, field.grid.steps(at, there), field.battle.weather.shooting),
        to_defend(target.profile, cover=cover, uphill=uphill, flanked=flanked),
    )


def best_target(field: Battlefield, attacker: Unit, targets: list[Unit]) -> Unit:
    """The target that is likeliest to take a damage. Of equals, it is the nearest to routing."""
    if len(targets) == 1:
        return targets[0]
    return max(
        targets, key=lambda each: (attack_on(field, attacker, each).damage_chance, -each.wounds)
    )
