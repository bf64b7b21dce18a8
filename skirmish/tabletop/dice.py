"""The dice that the program rolls."""

import secrets
from collections.abc import Callable, Sequence
from fractions import Fraction
from random import Random

# Takes how many dice have been rolled and how many faces the next has. Returns the face it shows.
Dice = Callable[[int, int], int]


def die_chance(number: int) -> Fraction:
    """The chance that one six-sided die shows that number or more."""
    return Fraction(min(6, max(0, 7 - number)), 6)


def cannot_pass(purpose: str, needs: int | None) -> bool:
    """Whether a roll fails whatever its die shows. In a roll to hit, a six is rolled on (F18)."""
    return purpose != "hit" and not die_chance(needs or 1)


class SeededDice:
    """Dice in which the nth die depends only on the seed, so that an undo gives no new roll."""

    def __init__(self, seed: int) -> None:
        self._random = Random(f"dice {seed}")
        self._drawn: list[float] = []

    def __call__(self, number: int, faces: int) -> int:
        # Only `random()` is promised to repeat across Python versions.
        while len(self._drawn) <= number:
            self._drawn.append(self._random.random())
        return 1 + int(self._drawn[number] * faces)


def branching_dice(seeds: Sequence[tuple[int, int]]) -> Dice:
    """Dice whose seed changes. Each pair is the number of a die, and the seed from that die on."""
    runs = [(first, SeededDice(seed)) for first, seed in reversed(seeds)]
    return lambda number, faces: next(run for first, run in runs if first <= number)(number, faces)


def short_seed() -> int:
    """A seed that a player can read and type again."""
    return secrets.randbelow(10**6)
