"""Where rolls come from when nobody types them in."""

from collections.abc import Callable
from random import Random

# Given how many dice the battle has used and the faces of the next one, what it shows.
Dice = Callable[[int, int], int]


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
