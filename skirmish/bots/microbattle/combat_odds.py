"""The rules' odds for each profile, kept as floats because a bot reads them so often."""

from collections.abc import Container
from functools import cache, lru_cache
from itertools import product

from skirmish.engine.weather import Modifiers
from skirmish.geometry.grid import Grid
from skirmish.geometry.map import EDGES, Square
from skirmish.rules.microbattle.battlefield import in_front, why_move_prevents_attack
from skirmish.rules.microbattle.odds import chance_to_move, cover_and_uphill, to_defend, to_hit
from skirmish.rules.microbattle.profile import UnitProfile

_BOTH = (False, True)


class CombatOdds:
    """The chances of one profile to move, to hit and to be damaged."""

    def __init__(
        self, profile: UnitProfile, move: int = 0, reach: int = 0, weather: Modifiers = ()
    ) -> None:
        """`move` and `reach` replace the profile's own, which weather or a prize may limit."""
        self.profile, self.range = profile, reach or profile.range
        moves = range((move or profile.best_move) + 1)
        self._move_chance = [float(chance_to_move(profile, steps)) for steps in moves]
        self._hit_chance = [
            float(to_hit(profile, steps, weather).chance) for steps in range(self.range + 1)
        ]
        self._fail_chance = {
            (cover, uphill): [
                1 - float(to_defend(profile, cover=cover, uphill=uphill, flanked=flanked).chance)
                for flanked in _BOTH
            ]
            for cover, uphill in product(_BOTH, _BOTH)
        }
        # Whether it can attack after so many steps, indexed by them and by ending in rough ground.
        # A unit that has just picked up a prize may have moved farther than `move`.
        self.may_attack = [
            [not why_move_prevents_attack(profile, steps, rough) for rough in _BOTH]
            for steps in range(profile.best_move + 1)
        ]
        self.move_before_attack = max(steps for steps in moves if self.may_attack[steps][False])
        self.reach = self.range + self.move_before_attack
        # Armies break by the number of units lost, so even a feeble one is worth a good deal.
        self.worth = 0.5 + self._hit_chance[1] * (0.85 + 0.15 * self.range)

    def damage_chances(
        self, grid: Grid, at: Square, target: "CombatOdds", there: Square
    ) -> list[float]:
        """The chance of damaging a target that is in range, for each of its facings in `EDGES`."""
        hit = self._hit_chance[grid.steps(at, there)]
        fail = target._fail_chance[cover_and_uphill(grid, there, at)]
        return [hit * fail[flanked] for flanked in _flanked(at[0] - there[0], at[1] - there[1])]

    def attack_squares(
        self, grid: Grid, start: Square, taken: Container[Square]
    ) -> dict[Square, float]:
        """The squares that a unit can move to and attack from, with the chance of getting there."""
        return {
            at: self._move_chance[len(route) - 1]
            for at, route in grid.routes(start, self.move_before_attack, taken).items()
            if self.may_attack[len(route) - 1][at in grid.rough]
        }


odds_of = lru_cache(maxsize=256)(CombatOdds)


@cache
def _flanked(east: int, south: int) -> tuple[bool, ...]:
    """For each facing, whether an attack from that offset takes a unit in the flank or rear."""
    return tuple(not in_front((0, 0), facing, (east, south)) for facing in EDGES)
