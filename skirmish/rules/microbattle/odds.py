"""Tests, their modifiers and their exact chances (M1, M11, M15, M16)."""

from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from skirmish.rules.microbattle.battlefield import (
    Battlefield,
    compass,
    in_front,
    is_uphill,
    square_of,
)
from skirmish.rules.microbattle.profile import Unit, UnitProfile
from skirmish.tabletop.events import Modifier

PASS_MARK = 4
LIMIT = 2

Modifiers = tuple[Modifier, ...]


def counting(*modifiers: tuple[int, str]) -> Modifiers:
    """Those that are not zero."""
    return tuple([Modifier(*each) for each in modifiers if each[0]])


def needs(modifiers: Modifiers) -> int:
    """What the die must show. Modifiers add up and cancel, to at most two either way."""
    return PASS_MARK - max(-LIMIT, min(LIMIT, sum([each.amount for each in modifiers])))


def chance(modifiers: Modifiers) -> Fraction:
    return Fraction(7 - needs(modifiers), 6)


def reasons(modifiers: Modifiers) -> str:
    """Such as "3+ (+1 cover)"."""
    words = [str(each) for each in modifiers]
    if abs(sum(each.amount for each in modifiers)) > LIMIT:
        words.append(f"at most {LIMIT} counts")
    return f"{needs(modifiers)}+" + (f" ({', '.join(words)})" if words else "")


def to_hit(attacker: UnitProfile, steps: int) -> Modifiers:
    long_range = steps == attacker.range >= 2
    return counting((attacker.attack, "attack"), (-long_range, "long range"))


def to_defend(
    target: UnitProfile, *, cover: bool = False, uphill: bool = False, flanked: bool = False
) -> Modifiers:
    """The modifiers of both the defense test and the retreat test (M8, M16)."""
    return counting(
        (target.defense, "defense"),
        (int(cover), "cover"),
        (int(uphill), "uphill"),
        (-flanked, "flank or rear"),
    )


def to_activate(unit: Unit, *, in_works: bool) -> Modifiers:
    quality = unit.profile.quality
    return counting(
        (1, "fresh") if unit.wounds == unit.max_wounds else (-1, "damaged"),
        (quality in ("veteran", "elite"), quality),
        (-(quality == "poor"), "poor quality"),
        (int(in_works), "in works"),
    )


def squares_rolled(profile: UnitProfile, face: int) -> int:
    """A d6 read as the unit's movement die (M12)."""
    return (face * profile.best_move + 5) // 6


def needs_to_move(profile: UnitProfile, squares: int) -> int | None:
    """The lowest face that goes so far, if any does."""
    return next((face for face in range(1, 7) if squares_rolled(profile, face) >= squares), None)


def chance_to_move(profile: UnitProfile, squares: int) -> Fraction:
    """Of rolling at least so many squares."""
    return Fraction(sum(squares_rolled(profile, face) >= squares for face in range(1, 7)), 6)


class Attack(NamedTuple):
    """The modifiers of one attack. The roll, the log, the tips and the bots all read these."""

    hit: Modifiers
    defense: Modifiers

    @property
    def damage_chance(self) -> Fraction:
        """The chance of a damage, without luck. That of failing the retreat test is the same."""
        return _harms(self)


@lru_cache(maxsize=256)
def _harms(attack: Attack) -> Fraction:
    return chance(attack.hit) * (1 - chance(attack.defense))


def attack_on(field: Battlefield, attacker: Unit, target: Unit) -> Attack:
    at, there = square_of(attacker), square_of(target)
    flanked = not in_front(there, compass(target.facing), at)
    cover, uphill = there in field.grid.cover, is_uphill(field.grid, there, at)
    return Attack(
        to_hit(attacker.profile, field.grid.steps(at, there)),
        to_defend(target.profile, cover=cover, uphill=uphill, flanked=flanked),
    )


def best_target(field: Battlefield, attacker: Unit, targets: list[Unit]) -> Unit:
    """The one most likely to take a damage; of equals, the one nearest to routing."""
    if len(targets) == 1:
        return targets[0]
    return max(
        targets, key=lambda each: (attack_on(field, attacker, each).damage_chance, -each.wounds)
    )
