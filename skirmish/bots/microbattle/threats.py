"""Two ways to predict what a unit will do to another in its next go."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from functools import lru_cache

from skirmish.bots.microbattle.combat_odds import CombatOdds
from skirmish.geometry.grid import Grid
from skirmish.geometry.map import Area, Map, Square
from skirmish.rules.microbattle.battlefield import fire_obstacle

# The chance that a target is damaged, for each of its facings in `EDGES`. None if it is safe.
Threat = tuple[float, ...] | None

_OUT_OF_SIGHT = 0.6  # the share of its threat that is left to a unit that must move to see
_OPEN_GRID_SIZE = 61  # room for the longest range and move on each side of the middle
_MIDDLE = (_OPEN_GRID_SIZE // 2, _OPEN_GRID_SIZE // 2)


class ThreatModel(ABC):
    def __init__(self, grid: Grid, taken: set[Square], theirs: set[Square]) -> None:
        """`taken` are the squares of all units, and `theirs` those of the bot's enemies."""
        self.grid, self.taken = grid, taken
        self._ours, self._theirs = taken - theirs, theirs

    def enemies_of(self, at: Square) -> set[Square]:
        """The squares of the enemies of a unit that stands in a square, or plans to."""
        return self._ours if at in self._theirs else self._theirs

    def is_blocked(self, attacker: CombatOdds, at: Square, there: Square) -> bool:
        """Whether terrain or a unit blocks an attacker's line of fire."""
        enemies = self.enemies_of(at)
        return bool(fire_obstacle(self.grid, attacker.profile, at, there, self.taken, enemies))

    @abstractmethod
    def threat(self, attacker: CombatOdds, at: Square, target: CombatOdds, there: Square) -> Threat:
        """What an attacker can be expected to do to a target with a move and an attack."""


class Approximate(ThreatModel):
    """Assumes open ground everywhere but in the target's square, and checks one line of fire."""

    def threat(self, attacker: CombatOdds, at: Square, target: CombatOdds, there: Square) -> Threat:
        grid = self.grid
        is_higher = there in grid.hills and at not in grid.hills
        open_grid = _open_grid(grid.diagonals, there in grid.cover, is_higher)
        east, south = at[0] - there[0], at[1] - there[1]
        threat = _threat_in_the_open(open_grid, attacker, target, east, south)
        if threat and attacker.range > 1 and self.is_blocked(attacker, at, there):
            can_step_out = attacker.move_before_attack > 0
            return tuple(_OUT_OF_SIGHT * each for each in threat) if can_step_out else None
        return threat


class Exact(ThreatModel):
    """Follows every move that the attacker could roll, round units and through terrain."""

    def __init__(self, grid: Grid, taken: set[Square], theirs: set[Square]) -> None:
        super().__init__(grid, taken, theirs)
        self._attack_squares: dict[tuple[CombatOdds, Square], dict[Square, float]] = {}

    def threat(self, attacker: CombatOdds, at: Square, target: CombatOdds, there: Square) -> Threat:
        grid, others, enemies = self.grid, self.taken - {at}, self.enemies_of(at)
        if (attacker, at) not in self._attack_squares:
            self._attack_squares[attacker, at] = attacker.attack_squares(grid, at, self.taken)

        def is_clear(square: Square) -> bool:
            return not fire_obstacle(grid, attacker.profile, square, there, others, enemies)

        return _threat(grid, attacker, self._attack_squares[attacker, at], target, there, is_clear)


def _threat(
    grid: Grid,
    attacker: CombatOdds,
    squares: Mapping[Square, float],
    target: CombatOdds,
    there: Square,
    is_clear: Callable[[Square], bool],
) -> Threat:
    """The threat of an attacker that makes the most of its roll. `squares` run nearest first."""
    best, expected = [0.0] * 4, [0.0] * 4
    for at, move_chance in squares.items():
        if 0 < grid.steps(at, there) <= attacker.range and is_clear(at):
            for facing, chance in enumerate(attacker.damage_chances(grid, at, target, there)):
                if (improvement := chance - best[facing]) > 0:
                    best[facing] += improvement
                    expected[facing] += improvement * move_chance
    return tuple(expected) if expected[0] else None


@lru_cache(maxsize=8)
def _open_grid(diagonals: bool, cover: bool, hill: bool) -> Grid:
    """A grid of open ground, whose middle square may give cover or be a hill."""
    middle = Area("hill", squares=(_MIDDLE,), cover=cover, high=hill)
    open_map = Map("", _OPEN_GRID_SIZE, _OPEN_GRID_SIZE, (middle,), grid=True)
    return Grid(open_map, diagonals=diagonals)


@lru_cache(maxsize=65536)
def _threat_in_the_open(
    grid: Grid, attacker: CombatOdds, target: CombatOdds, east: int, south: int
) -> Threat:
    squares = attacker.attack_squares(grid, (_MIDDLE[0] + east, _MIDDLE[1] + south), {_MIDDLE})
    return _threat(grid, attacker, squares, target, _MIDDLE, lambda square: True)
