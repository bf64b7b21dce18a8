"""Two ways to foresee the next attacks: at a glance, or by trying every move."""

from abc import ABC, abstractmethod
from functools import lru_cache

from skirmish.bots.microbattle.arms import Arms, Harms, Launch, pressure
from skirmish.geometry.grid import Grid
from skirmish.geometry.map import Area, Map, Square
from skirmish.rules.microbattle.battlefield import fire_obstacle


class Eyes(ABC):
    def __init__(self, grid: Grid, taken: set[Square], theirs: set[Square]) -> None:
        """`taken` are the squares of all units, and `theirs` those of the bot's enemies."""
        self.grid, self.taken = grid, taken
        self._ours, self._theirs = taken - theirs, theirs

    def enemies_of(self, at: Square) -> set[Square]:
        """The squares of the enemies of a unit that stands in a square, or plans to."""
        return self._ours if at in self._theirs else self._theirs

    @abstractmethod
    def harms(self, attacker: Arms, at: Square, target: Arms, there: Square) -> Harms | None:
        """What an attacker is expected to do to a target in its next go, if anything."""


class Glance(Eyes):
    """Takes the ground between two units to be open, unless it hides one from the other."""

    def harms(self, attacker: Arms, at: Square, target: Arms, there: Square) -> Harms | None:
        grid = self.grid
        east, south = at[0] - there[0], at[1] - there[1]
        uphill = there in grid.hills and at not in grid.hills
        plain = _plain(grid.diagonals, there in grid.cover, uphill)
        harms = _in_the_open(plain, attacker, target, east, south)
        if (
            harms
            and attacker.range > 1
            and fire_obstacle(grid, attacker.profile, at, there, self.taken, self.enemies_of(at))
        ):
            return tuple([each * _HIDDEN for each in harms]) if attacker.dash else None
        return harms


class Scrutiny(Eyes):
    """Follows every move that the attacker could roll, round units and through terrain."""

    def __init__(self, grid: Grid, taken: set[Square], theirs: set[Square]) -> None:
        super().__init__(grid, taken, theirs)
        self._launches: dict[tuple[Arms, Square], tuple[list[Launch], set[Square]]] = {}

    def harms(self, attacker: Arms, at: Square, target: Arms, there: Square) -> Harms | None:
        grid = self.grid
        if (attacker, at) not in self._launches:
            self._launches[attacker, at] = (
                attacker.launches(grid, at, self.taken),
                self.taken - {at},
            )
        launches, others = self._launches[attacker, at]
        return pressure(grid, attacker, launches, target, there, others, self.enemies_of(at))


_HIDDEN = 0.6  # the share of its harm that is left to a unit that must step out to see
_PLAIN = 61  # squares across: room for the longest range and move on each side of the middle
_MIDDLE = (_PLAIN // 2, _PLAIN // 2)


@lru_cache(maxsize=8)
def _plain(diagonals: bool, cover: bool, hill: bool) -> Grid:
    """A grid of open ground, whose middle square may give cover or be a hill."""
    middle = Area("hill", squares=(_MIDDLE,), cover=cover, high=hill)
    return Grid(Map("", _PLAIN, _PLAIN, (middle,), grid=True), diagonals=diagonals)


@lru_cache(maxsize=65536)
def _in_the_open(plain: Grid, attacker: Arms, target: Arms, east: int, south: int) -> Harms | None:
    launches = attacker.launches(plain, (_MIDDLE[0] + east, _MIDDLE[1] + south), {_MIDDLE})
    return pressure(plain, attacker, launches, target, _MIDDLE, (), ())
