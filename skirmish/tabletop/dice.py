"""Where rolls come from when nobody types them in."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from random import Random

# Given how many dice the battle has used and the faces of the next one, what it shows.
Dice = Callable[[int, int], int]


def die_chance(number: int) -> Fraction:
    """Of one six-sided die showing that number or more."""
    return Fraction(min(6, max(0, 7 - number)), 6)


class SeededDice:
    """The nth die depends only on the seed, so undoing does not buy a new roll."""

    def __init__(self, seed: int) -> None:
        self._random = Random(f"dice {seed}")
        self._drawn: list[float] = []

    def __call__(self, number: int, faces: int) -> int:
        # Only `random()` is promised to repeat across Python versions.
        while len(self._drawn) <= number:
            self._drawn.append(self._random.random())
        return 1 + int(self._drawn[number] * faces)


def branching_dice(seeds: Sequence[tuple[int, int]]) -> Dice:
    """Dice whose seed changes on the way: each pair is the number of a die, and the new seed."""
    runs = [(first, SeededDice(seed)) for first, seed in reversed(seeds)]
    return lambda number, faces: next(run for first, run in runs if first <= number)(number, faces)
