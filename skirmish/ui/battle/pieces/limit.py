"""The limit that a player may set on each move."""

import math
from collections.abc import Sequence
from typing import Any

from skirmish.tabletop.figures import Figure

# The multiples of a piece's move that can be the limit, with their titles. 0 is no limit.
MULTIPLES = {0.0: "Off", 1.0: "Move", 1.5: "×1½", 2.0: "×2"}


class MoveLimit:
    def __init__(self) -> None:
        self.multiple = 0.0
        self.fixed: float | None = None  # a length in inches, in place of the multiple
        self.usual_move: float | None = None  # for figures whose cards have none

    def choose(self, multiple: float) -> None:
        self.multiple, self.fixed = multiple, None

    def cycle(self) -> None:
        self.choose(next((each for each in MULTIPLES if each > self.multiple), 0))

    def lacks_move(self, figures: Sequence[Figure[Any]]) -> bool:
        """Whether a multiple is chosen, but some figures have no move to multiply."""
        return bool(self.multiple) and self.of(figures) == math.inf

    def of(self, figures: Sequence[Figure[Any]]) -> float:
        """How far some figures may go together."""
        if self.fixed is not None:
            return self.fixed
        move = move_of(figures)
        move = self.usual_move if move is None else move
        return move * self.multiple if move is not None and self.multiple else math.inf


def move_of(figures: Sequence[Figure[Any]]) -> float | None:
    """The move of the slowest of some figures, if any of those that are face up has one."""
    moves = (getattr(each.profile, "move", None) for each in figures if not each.is_face_down)
    return min((each for each in moves if isinstance(each, int | float)), default=None)
