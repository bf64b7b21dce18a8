"""In a crowd, most lines need no tracing: their target stands in the shadow of a nearer base."""

import math
from weakref import WeakKeyDictionary

import numpy as np

from skirmish.geometry.points import TOLERANCE
from skirmish.rules.six_four_six.battle import SixFourSixBattle, SixFourSixFigure

_CROWD = 50  # figures
_MARGIN = 100 * TOLERANCE  # a line that nearly grazes a base is left to be traced


class Crowd:
    """The bases on the table, as they stood when it was made."""

    def __init__(self, figures: list[SixFourSixFigure]) -> None:
        self.figures = figures
        self._x = np.array([each.at[0] for each in figures])
        self._y = np.array([each.at[1] for each in figures])
        self._radii = np.array([each.radius for each in figures])
        self._sides = np.array([each.side for each in figures])

    def unshadowed(self, shooter: SixFourSixFigure) -> list[SixFourSixFigure]:
        """The enemies but for those that a base surely hides."""
        x, y = self._x - shooter.at[0], self._y - shooter.at[1]
        bearings, far = np.arctan2(y, x), np.hypot(x, y)
        # Of two bases on one ray, the nearer has the shorter tangent, whatever their sizes.
        depths = far**2 - self._radii**2
        depths[far == 0] = math.inf  # its own
        halves = np.arcsin((self._radii - _MARGIN) / np.maximum(far, self._radii))

        enemies = np.flatnonzero(self._sides != shooter.side)
        enemies = enemies[np.argsort(bearings[enemies])]
        # Three times round, for the shadows that lie across due west.
        round_about = np.concatenate([bearings[enemies] + way * math.tau for way in (-1, 0, 1)])
        firsts = np.searchsorted(round_about, bearings - halves)
        counts = np.searchsorted(round_about, bearings + halves) - firsts
        # Each pair of a base and an enemy whose center is in line with it.
        starts = np.repeat(firsts - (np.cumsum(counts) - counts), counts)
        in_line = np.tile(enemies, 3)[starts + np.arange(len(starts))]
        seen = self._sides != shooter.side
        seen[in_line[np.repeat(depths, counts) < depths[in_line]]] = False
        return [self.figures[number] for number in np.flatnonzero(seen)]


_latest: WeakKeyDictionary[SixFourSixBattle, Crowd] = WeakKeyDictionary()


def crowd_of(battle: SixFourSixBattle) -> Crowd | None:
    """None if the figures are so few that every line may as well be traced."""
    if len(battle.figures) <= _CROWD:
        return None
    # A bot asks about each gun in turn, and making a crowd costs more than using it.
    figures, crowd = list(battle.figures.values()), _latest.get(battle)
    if not crowd or crowd.figures != figures:
        crowd = _latest[battle] = Crowd(figures)
    return crowd
