"""The exact odds of a dice expression. icepool is loaded only when they are first needed."""

import math
from fractions import Fraction
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from skirmish.tabletop.aids.expression import MAX_EXPLOSIONS, Expression, Pool, Target

if TYPE_CHECKING:
    from icepool import Die

# Limits on `_steps`. A step takes about a quarter of a microsecond.
INSTANT = 100_000
QUICK = 600_000
PATIENT = 8_000_000


class Odds(NamedTuple):
    ways: dict[int, int]  # for each possible result in rising order, the ways to get it
    total: int  # of all the ways

    def chance(self, result: int) -> Fraction:
        return Fraction(self.ways.get(result, 0), self.total)

    def at_least(self, result: int) -> Fraction:
        return Fraction(sum(ways for each, ways in self.ways.items() if each >= result), self.total)

    @property
    def mean(self) -> Fraction:
        return Fraction(sum(result * ways for result, ways in self.ways.items()), self.total)


@lru_cache(maxsize=16)
def odds_of(expression: Expression, limit: int = QUICK) -> Odds | None:
    """The odds of each result, or None if working them out would take more steps than `limit`."""
    if _steps(expression) > limit:
        return None
    from icepool import Die

    total: Die[int] = Die([expression.bonus])
    for pool in expression.pools:
        total += _score(pool) * pool.times
    if target := expression.target:
        total = total.map(lambda each: int(target.is_met(each)))
    return Odds({int(result): ways for result, ways in total.items() if ways}, total.denominator())


def _score(pool: Pool) -> "Die[int]":
    die = _one_throw(pool)
    if not pool.keep:
        return pool.count @ die
    if not (target := pool.target):
        keep = die.highest if pool.keep > 0 else die.lowest
        return keep(pool.count, abs(pool.keep))
    # Only the order of the dice matters, so each is below (-1), among (0) or above the successes.
    zones = _first_die(pool).map(
        lambda number: 0 if target.is_met(number) else _side_of(target, number)
    )
    dice = zones.pool(pool.count)
    kept = dice.highest(pool.keep) if pool.keep > 0 else dice.lowest(-pool.keep)
    return kept.keep_outcomes([0]).size()


def _side_of(target: Target, miss: int) -> int:
    """1 if a number misses a target by being too high, and -1 if it is too low."""
    return 1 if miss > target.number or target.sign == "<" else -1


def _first_die(pool: Pool) -> "Die[int]":
    from icepool import Die

    plain: Die[int] = Die(pool.numbers)
    again = [each for each in pool.numbers if pool.reroll and pool.reroll.is_met(each)]
    rerolled = {each: len(again) + len(plain) * (each not in again) for each in pool.numbers}
    return Die(rerolled).simplify()


def _one_throw(pool: Pool) -> "Die[int]":
    """The score of one die, with those that it adds by exploding."""
    from icepool import Die

    def score(die: "Die[int]", added: "Die[int] | int") -> "Die[int]":
        def worth(number: int) -> "Die[int] | int":
            own = int(pool.target.is_met(number)) if pool.target else number
            return own + added if number == pool.numbers[-1] else own

        return die.map(worth).simplify()

    added: Die[int] | int = 0
    for _ in range(MAX_EXPLOSIONS * pool.explodes):
        added = score(Die(pool.numbers), added)
    return score(_first_die(pool), added)


def _steps(expression: Expression) -> float:
    """An estimate of icepool's work, in the multiplications of a convolution."""
    steps, results, span = 0.0, 1, 1
    for pool in expression.pools:
        chain = 1 + MAX_EXPLOSIONS * pool.explodes
        scores = 1 + chain if pool.target else pool.faces * chain
        sums = (abs(pool.keep) or pool.count) * (scores - 1) + 1
        # Long numbers of ways take longer to multiply.
        length = 1 + pool.count * chain * math.log2(pool.faces) * (1 + bool(pool.reroll)) / 1000
        if pool.keep:
            outcomes = 9 if pool.target else pool.faces * chain
            steps += 6 * outcomes * (sums * abs(pool.keep) + 10 * pool.count) * length
        else:
            steps += (pool.count - 1) * sums * (scores + 10) / 2 * length
        steps += 30 * pool.faces * chain**2 + results * (sums + 10) * length
        span += (sums - 1) * abs(pool.times)
        results = min(span, results * sums)
    return steps + 20 * results
