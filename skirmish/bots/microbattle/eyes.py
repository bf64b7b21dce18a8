"""Two ways to foresee the next attacks: at a glance, or by trying every move."""

from abc import ABC, abstractmethod
from functools import lru_cache

from skirmish.bots.microbattle.arms import Arms, Harms, Launch, pressure
from skirmish.table.grid import Grid
from skirmish.table.map import Map, Square


class Eyes(ABC):
    def __init__(self, grid: Grid, taken: set[Square]) -> None:
        self.grid, self.taken = grid, taken

    @abstractmethod
    def harms(self, attacker: Arms, at: Square, target: Arms, there: Square) -> Harms | None:
        """What an attacker is expected to do to a target in its next go, if anything."""


class Glance(Eyes):
    """Takes the ground between two units to be open, unless it hides one from the other."""

    def harms(self, attacker: Arms, at: Square, target: Arms, there: Square) -> Harms | None:
        grid = self.grid
        east, south = at[0] - there[0], at[1] - there[1]
        harms = _in_the_open(attacker, target, east, south, there in grid.cover, grid.diagonals)
        if harms and attacker.range > 1 and grid.obstacle(at, there, self.taken):
            return tuple([each * _HIDDEN for each in harms]) if attacker.dash else None
        return harms


class Scrutiny(Eyes):
    """Follows every move that the attacker could roll, round units and through terrain."""

    def __init__(self, grid: Grid, taken: set[Square]) -> None:
        super().__init__(grid, taken)
        self._launches: dict[tuple[Arms, Square], tuple[list[Launch], set[Square]]] = {}

    def harms(self, attacker: Arms, at: Square, target: Arms, there: Square) -> Harms | None:
        grid = self.grid
        if (attacker, at) not in self._launches:
            self._launches[attacker, at] = (
                attacker.launches(grid, at, self.taken),
                self.taken - {at},
            )
        launches, others = self._launches[attacker, at]
        return pressure(grid, attacker, launches, there, target.fails[there in grid.cover], others)


_HIDDEN = 0.6  # the share of its harm that is left to a unit that must step out to see
_PLAIN = 61  # squares across: room for the longest range and move on each side of the middle


@lru_cache(maxsize=2)
def _plain(diagonals: bool) -> Grid:
    return Grid(Map("", _PLAIN, _PLAIN, grid=True), diagonals=diagonals)


@lru_cache(maxsize=65536)
def _in_the_open(
    attacker: Arms, target: Arms, east: int, south: int, cover: bool, diagonals: bool
) -> Harms | None:
    grid, center = _plain(diagonals), _PLAIN // 2
    there = (center, center)
    launches = attacker.launches(grid, (center + east, center + south), {there})
    return pressure(grid, attacker, launches, there, target.fails[cover], ())
