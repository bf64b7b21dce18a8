"""The dice that were thrown for an expression, and what they score."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from skirmish.tabletop.aids.expression import MAX_EXPLOSIONS, Expression, Pool

NextDie = Callable[[int], int]  # takes a number of faces, and returns one of them, from 1


@dataclass(frozen=True)
class Throw:
    """One die of a pool, with any dice that it added by exploding."""

    numbers: tuple[int, ...]
    before: int | None = None  # what it showed before it was rolled again


class ShownDie(NamedTuple):
    """One die as it lies on the table."""

    number: int
    faces: int
    throw: int  # its throw's place among those of the whole expression
    pool: int
    kept: bool
    success: bool | None  # None if its pool is added up
    before: int | None


@dataclass(frozen=True)
class DiceRoll:
    """An expression with a throw for each of its dice, pool after pool."""

    expression: Expression
    throws: tuple[Throw, ...]

    @classmethod
    def of(cls, expression: Expression, next_die: NextDie) -> "DiceRoll":
        pools = _pool_of_each_throw(expression)
        return cls(expression, tuple(_first_throw(pool, next_die) for pool in pools))

    def rolled_again(self, chosen: Collection[int], next_die: NextDie) -> "DiceRoll":
        """The roll after the throws at the chosen places are made again."""
        pairs = enumerate(zip(_pool_of_each_throw(self.expression), self.throws, strict=True))
        throws = (
            _throw(pool, next_die, old.numbers[0]) if place in chosen else old
            for place, (pool, old) in pairs
        )
        return DiceRoll(self.expression, tuple(throws))

    @property
    def dice(self) -> list[ShownDie]:
        """Every die, in the order in which they were rolled."""
        dice, first = [], 0
        for index, pool in enumerate(self.expression.pools):
            places = range(first, first := first + pool.count)
            kept = self._kept(pool, places)
            for place in places:
                throw = self.throws[place]
                for step, number in enumerate(throw.numbers):
                    success = place in kept and pool.target.is_met(number) if pool.target else None
                    before = None if step else throw.before
                    dice.append(
                        ShownDie(number, pool.faces, place, index, place in kept, success, before)
                    )
        return dice

    @property
    def sorted_dice(self) -> list[ShownDie]:
        """Every die, pool by pool, from the highest to the lowest."""
        return sorted(self.dice, key=lambda die: (die.pool, -die.number, not die.kept))

    @property
    def total(self) -> int:
        pools = self.expression.pools
        return self.expression.bonus + sum(
            pools[die.pool].times * (die.number if die.success is None else die.success)
            for die in self.dice
            if die.kept
        )

    @property
    def result(self) -> int:
        target = self.expression.target
        return int(target.is_met(self.total)) if target else self.total

    @property
    def result_words(self) -> str:
        words = self.expression.result_words(self.result)
        return f"{self.total}, {words}" if self.expression.target else words

    @property
    def words(self) -> str:
        """The dice and the result, such as "6 5 3 (1) = 14". Dropped dice are in brackets."""
        dice = (str(die.number) if die.kept else f"({die.number})" for die in self.sorted_dice)
        bonus, scaled = self.expression.bonus, any(e.times != 1 for e in self.expression.pools)
        shown = " ".join(dice) + f" {'+' if bonus > 0 else '-'} {abs(bonus)}" * bool(bonus)
        sign = "gives" if scaled else "="
        return shown if shown == self.result_words else f"{shown} {sign} {self.result_words}"

    def _kept(self, pool: Pool, places: Sequence[int]) -> Collection[int]:
        rising = sorted(places, key=lambda place: sum(self.throws[place].numbers))
        return set(rising[: -pool.keep] if pool.keep < 0 else rising[-pool.keep :])


def _pool_of_each_throw(expression: Expression) -> list[Pool]:
    return [pool for pool in expression.pools for _ in range(pool.count)]


def _first_throw(pool: Pool, next_die: NextDie) -> Throw:
    number = _number(pool, next_die)
    if pool.reroll and pool.reroll.is_met(number):
        return _throw(pool, next_die, number)
    return Throw(_exploded(pool, next_die, number))


def _throw(pool: Pool, next_die: NextDie, before: int) -> Throw:
    return Throw(_exploded(pool, next_die, _number(pool, next_die)), before)


def _exploded(pool: Pool, next_die: NextDie, first: int) -> tuple[int, ...]:
    numbers = [first]
    while pool.explodes and numbers[-1] == pool.numbers[-1] and len(numbers) <= MAX_EXPLOSIONS:
        numbers.append(_number(pool, next_die))
    return tuple(numbers)


def _number(pool: Pool, next_die: NextDie) -> int:
    return pool.numbers[next_die(len(pool.numbers)) - 1]
