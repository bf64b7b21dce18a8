"""Numbers needed and exact chances. The roll, the log, the tips and the bots all use these."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from itertools import product
from typing import NamedTuple

from skirmish.rules.common.rolls import Needed, needed, unsaved_chance
from skirmish.rules.six_four_six.profile import SixFourSixProfile, Trait
from skirmish.tabletop.dice import die_chance
from skirmish.tabletop.events import Modifier

FACES = range(1, 7)
MOST_HELPERS = 2
# The odds of a fight suppose that an experienced fighter rolls again on this or less, as proposed.
ROLLS_AGAIN_ON = 3


def to_hit(hit: int, cover: bool = False) -> Needed:
    """The number that a shot needs, given the shooter's hit number (S5)."""
    return needed(hit, (-cover, "cover"))


@cache
def kill_chance(number: int, save: int | None, shots: int = 1) -> Fraction:
    """Of some shots at one target putting it out."""
    return 1 - (1 - die_chance(number) * unsaved_chance(save)) ** shots


class FightRoll(NamedTuple):
    """All that decides one side's roll in a fight: its leader's trait and its helpers (S8, S9)."""

    trait: Trait
    helpers: int = 0  # those that count

    @property
    def modifiers(self) -> list[Modifier]:
        weak = Modifier(-(self.trait == "weak"), "weak")
        helped = Modifier(self.helpers, "helper" if self.helpers == 1 else "helpers")
        return [modifier for modifier in (weak, helped) if modifier.amount]

    def kept(self, dice: Sequence[int]) -> int:
        return max(dice) if self.trait == "strong" else dice[-1]

    def total(self, dice: Sequence[int]) -> int:
        """With no dice, as when one of the two cannot fight, only being able to fight counts."""
        if not dice:
            return self.trait != "none"
        return self.kept(dice) + sum(modifier.amount for modifier in self.modifiers)


class Chances(NamedTuple):
    win: Fraction
    tie: Fraction
    lose: Fraction


def needs_dice(one: FightRoll, other: FightRoll) -> bool:
    return "none" not in (one.trait, other.trait)


@cache
def _totals(hand: FightRoll) -> Counter[int]:
    """How many of the 36 falls of two dice give each total."""

    def rolled(first: int, second: int) -> tuple[int, ...]:
        again = hand.trait == "experienced" and first <= ROLLS_AGAIN_ON
        return (first, second) if again or hand.trait == "strong" else (first,)

    return Counter(hand.total(rolled(*dice)) for dice in product(FACES, FACES))


def _compare(ours: Counter[int], theirs: Counter[int]) -> Chances:
    ways = [0, 0, 0]
    for (our, our_ways), (their, their_ways) in product(ours.items(), theirs.items()):
        ways[(our <= their) + (our < their)] += our_ways * their_ways
    return Chances(*(Fraction(each, sum(ways)) for each in ways))


@cache
def fight_chances(ours: FightRoll, theirs: FightRoll) -> Chances:
    if not needs_dice(ours, theirs):
        return _compare(Counter([ours.total(())]), Counter([theirs.total(())]))
    return _compare(_totals(ours), _totals(theirs))


@cache
def chances_with(faces: Sequence[int], ours: FightRoll, theirs: FightRoll) -> Chances:
    """If the die that we keep is any one of these faces."""
    return _compare(Counter(ours.total((face,)) for face in faces), _totals(theirs))


def odds_in_the_open(attacker: SixFourSixProfile, target: SixFourSixProfile) -> dict[str, Fraction]:
    """`hit` is for one shot and `kill` for a turn's shots. The rest are for a fight of the two."""
    fight = fight_chances(FightRoll(attacker.fight), FightRoll(target.fight))
    return {
        "hit": die_chance(attacker.hit) if attacker.shots else Fraction(0),
        "kill": kill_chance(attacker.hit, target.save, attacker.shots),
        **fight._asdict(),
        "fight_kill": fight.win * unsaved_chance(target.save),
    }
