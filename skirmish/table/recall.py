"""Routes that have been searched for before.

The battles of a simulation open alike, and a general plays one position out many times.
"""

from collections.abc import Hashable, Iterator
from functools import lru_cache
from itertools import count
from operator import attrgetter

from skirmish.table.bases import Disc
from skirmish.table.geometry import Point, Spot
from skirmish.table.route import Route
from skirmish.table.search import Goals
from skirmish.table.walker import Walker

_MOST_KEPT = 512
_PLACE = attrgetter("spot", "radius")


def recall(
    walker: Walker, near: list[Disc], start: Point, left: float, goals: Goals, ring: float
) -> list[Route | None]:
    """A list that holds the route, or None for no way, if that is known. Else it is put there."""
    if not next(_times_asked(start, goals[-1])):
        return []  # most trips come up only once, and keeping those costs more than it saves
    taken = walker.taken.near(start, left + walker.radius) if walker.taken else ()
    mover = walker.terrain, walker.start, walker.radius, walker.pace
    return _kept(
        *mover, tuple(map(_PLACE, near)), tuple(map(_PLACE, taken)), start, left, goals, ring
    )


@lru_cache(maxsize=_MOST_KEPT)
def _times_asked(start: Point, goal: Spot) -> Iterator[int]:
    return count()


@lru_cache(maxsize=_MOST_KEPT)
def _kept(*all_that_it_depends_on: Hashable) -> list[Route | None]:
    return []
