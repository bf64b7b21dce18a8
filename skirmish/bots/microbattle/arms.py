"""A profile's exact odds as plain floats, and the harm that it can do with a move and an attack."""

from collections.abc import Container, Iterable
from functools import cache, lru_cache

from skirmish.geometry.grid import Grid
from skirmish.geometry.map import EDGES, Square
from skirmish.rules.microbattle.battlefield import (
    fire_obstacle,
    in_front,
    is_uphill,
    why_move_prevents_attack,
)
from skirmish.rules.microbattle.odds import chance_to_move, to_defend, to_hit
from skirmish.rules.microbattle.profile import UnitProfile

# The chance of a damage for each way that the target might face, in the order of `EDGES`.
Harms = tuple[float, ...]
# A square to attack from, and the chance of getting there. The likeliest come first.
Launch = tuple[Square, float]


class Arms:
    def __init__(self, profile: UnitProfile) -> None:
        self.profile, self.range = profile, profile.range
        self.hits = [float(to_hit(profile, steps).chance) for steps in range(self.range + 1)]
        self._fails = {
            (cover, uphill): [
                1 - float(to_defend(profile, cover=cover, uphill=uphill, flanked=flanked).chance)
                for flanked in _NO_YES
            ]
            for cover in _NO_YES
            for uphill in _NO_YES
        }
        moves = range(profile.best_move + 1)
        self.arrives = [float(chance_to_move(profile, steps)) for steps in moves]
        self.may_attack = [
            [not why_move_prevents_attack(profile, steps, rough) for rough in _NO_YES]
            for steps in moves
        ]
        self.dash = max(steps for steps in moves if self.may_attack[steps][False])
        self.reach = self.range + self.dash
        # Armies break by the number of units lost, so even a feeble one is worth a good deal.
        self.worth = 0.5 + self.hits[1] * (0.85 + 0.15 * self.range)

    def fails(self, grid: Grid, at: Square, attacker: Square) -> list[float]:
        """The unit's chances of failing a defense test in a square: unflanked, then flanked."""
        return self._fails[at in grid.cover, is_uphill(grid, at, attacker)]

    def launches(self, grid: Grid, start: Square, taken: Container[Square]) -> list[Launch]:
        return [
            (at, self.arrives[len(route) - 1])
            for at, route in grid.routes(start, self.dash, taken).items()
            if self.may_attack[len(route) - 1][at in grid.rough]
        ]


_NO_YES = (False, True)
arms_of = lru_cache(maxsize=256)(Arms)


@cache
def flanks(east: int, south: int) -> tuple[bool, ...]:
    """For each facing, whether an attack from that offset takes a unit in the flank or rear."""
    return tuple(not in_front((0, 0), way, (east, south)) for way in EDGES)


def pressure(
    grid: Grid,
    attacker: Arms,
    launches: Iterable[Launch],
    target: Arms,
    there: Square,
    taken: Container[Square],
    enemies: Container[Square],
) -> Harms | None:
    """The harm expected of an attacker that makes the most of whatever it rolls to move."""
    best, expected = [0.0] * 4, [0.0] * 4
    for at, arrives in launches:
        steps = grid.steps(at, there)
        if not 0 < steps <= attacker.range:
            continue
        if steps > 1 and fire_obstacle(grid, attacker.profile, at, there, taken, enemies):
            continue
        hits, fails = attacker.hits[steps], target.fails(grid, there, at)
        for way, flanked in enumerate(flanks(at[0] - there[0], at[1] - there[1])):
            if (better := hits * fails[flanked] - best[way]) > 0:
                best[way] += better
                expected[way] += better * arrives
    return tuple(expected) if expected[0] else None
