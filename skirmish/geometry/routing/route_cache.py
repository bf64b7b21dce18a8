"""Routes that have been searched for before.

The battles of a simulation open alike, and a general plays one position out many times.
"""

from collections.abc import Callable
from functools import lru_cache
from operator import attrgetter

from skirmish.geometry.base_index import Disc
from skirmish.geometry.points import ComplexPoint, Point
from skirmish.geometry.route import Route
from skirmish.geometry.routing.mover import Mover
from skirmish.geometry.routing.search import Goals
from skirmish.geometry.terrain import Terrain

# Holds the route, or None for no way. It is empty until that is known.
Memory = list[Route | None]

_MOST_TRIPS = 512
_MOST_TIMES = 8  # that one trip is remembered, each among other bases
_PLACE = attrgetter("center", "radius")


def recall(
    mover: Mover, near: list[Disc], start: Point, left: float, goals: Goals, ring: float
) -> Memory:
    taken = mover.taken.near(start, left + mover.radius) if mover.taken else ()
    bases = [*map(_PLACE, near)], [*map(_PLACE, taken)]
    # Most trips come up only once, so this is compared and never hashed.
    all_else = (*bases, left, goals, ring, mover.start, mover.radius, mover.pace)
    times = _trips_over(mover.terrain)(start, goals[-1])
    for then, memory in times:
        if then == all_else:
            return memory
    memory = []
    times[:] = (all_else, memory), *times[: _MOST_TIMES - 1]
    return memory


@lru_cache(maxsize=1)  # to hold on to those of past tables slows every battle
def _trips_over(terrain: Terrain) -> Callable[[Point, ComplexPoint], list[tuple[object, Memory]]]:
    return lru_cache(_MOST_TRIPS)(lambda start, goal: [])
