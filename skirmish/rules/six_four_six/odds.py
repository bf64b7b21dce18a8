"""Numbers needed and exact chances. The roll, the log, the tips and the bots all use these."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from itertools import product, starmap
from operator import eq, gt, lt
from typing import NamedTuple

from skirmish.engine.weather import Modifiers
from skirmish.rules.common.rolls import Needed, needed, unsaved_chance
from skirmish.rules.six_four_six.profile import SixFourSixProfile, Trait
from skirmish.tabletop.dice import die_chance
from skirmish.tabletop.events import Modifier

FACES = range(1, 7)
MAX_HELPERS = 2
# The odds of a fight assume that an experienced fighter rolls again on this or less, as proposed.
ROLLS_AGAIN_ON = 3


def to_hit(hit: int, cover: bool = False, weather: Modifiers = ()) -> Needed:
    """The number that a shot needs, given the shooter's hit number (S5)."""
    return needed(hit, (-cover, "cover"), *weather)


@cache
def kill_chance(number: int, save: int | None, shots: int = 1) -> Fraction:
    """The chance that so many shots, each needing that number, put a figure with that save out."""
    return 1 - (1 - die_chance(number) * unsaved_chance(save)) ** shots


class FightRoll(NamedTuple):
    """How one side rolls in a fight: its leader's trait and its number of helpers (S8, S9)."""

    trait: Trait
    helpers: int = 0  # at most `MAX_HELPERS`

    @property
    def modifiers(self) -> list[Modifier]:
        weak = Modifier(-(self.trait == "weak"), "weak")
        helped = Modifier(self.helpers, "helper" if self.helpers == 1 else "helpers")
        return [modifier for modifier in (weak, helped) if modifier.amount]

    def kept(self, dice: Sequence[int]) -> int:
        """The die that counts, of those that were rolled."""
        return max(dice) if self.trait == "strong" else dice[-1]

    def total(self, dice: Sequence[int]) -> int:
        """The side's score. With no dice, it is 1 for a side that can fight and 0 otherwise."""
        if not dice:
            return self.trait != "none"
        return self.kept(dice) + sum(modifier.amount for modifier in self.modifiers)


class Chances(NamedTuple):
    win: Fraction
    tie: Fraction
    lose: Fraction


def needs_dice(one: FightRoll, other: FightRoll) -> bool:
    """Whether a fight is rolled. It is not if either leader cannot fight."""
    return "none" not in (one.trait, other.trait)


@cache
def _totals(fighter: FightRoll) -> Counter[int]:
    """How many of the 36 results of two dice give each total."""

    def rolled(first: int, second: int) -> tuple[int, ...]:
        again = fighter.trait == "experienced" and first <= ROLLS_AGAIN_ON
        return (first, second) if again or fighter.trait == "strong" else (first,)

    return Counter(fighter.total(rolled(*dice)) for dice in product(FACES, FACES))


def _compare(ours: Counter[int], theirs: Counter[int]) -> Chances:
    pairs = list(product(ours.elements(), theirs.elements()))
    win, tie, lose = (Fraction(sum(starmap(test, pairs)), len(pairs)) for test in (gt, eq, lt))
    return Chances(win, tie, lose)


@cache
def fight_chances(ours: FightRoll, theirs: FightRoll) -> Chances:
    """The chances that our side wins, ties and loses a fight."""
    if not needs_dice(ours, theirs):
        return _compare(Counter([ours.total(())]), Counter([theirs.total(())]))
    return _compare(_totals(ours), _totals(theirs))


@cache
def chances_with(faces: Sequence[int], ours: FightRoll, theirs: FightRoll) -> Chances:
    """The chances of a fight if the die that our side keeps is equally likely to be each face."""
    return _compare(Counter(ours.total((face,)) for face in faces), _totals(theirs))


def odds_in_the_open(attacker: SixFourSixProfile, target: SixFourSixProfile) -> dict[str, Fraction]:
    """The chances of one shot's `hit`, of a `kill` by a turn's shots, and of a fight of the two."""
    fight = fight_chances(FightRoll(attacker.fight), FightRoll(target.fight))
    return {
        "hit": to_hit(attacker.hit).chance if attacker.shots else Fraction(0),
        "kill": kill_chance(to_hit(attacker.hit).number, target.save, attacker.shots),
        **fight._asdict(),
        "fight_kill": fight.win * unsaved_chance(target.save),
    }
