"""Going through an army in order, with no memory of how far a bot has got."""

from collections.abc import Sequence
from typing import Any

from skirmish.tabletop.figures import MOVED, Figure


def already_asked(army: Sequence[Figure[Any]]) -> int:
    """How many have had their chance to move: all up to the last that has moved."""
    last = len(army)
    while last and MOVED not in army[last - 1].marks:
        last -= 1
    return last
