"""Hedges and other thin cover, which shelter the figures that stand close behind them (T11)."""

from math import dist

from skirmish.geometry.points import TOLERANCE, Point, within
from skirmish.geometry.region import Region

AT_HEDGE = 1.5  # the most inches from a base's center to a hedge that it is at


class Hedges(Region):
    """All the thin cover of a map."""

    def crossings(self, start: Point, end: Point) -> list[tuple[float, float]]:
        """The inches from each end of a line to each hedge that the line crosses."""
        if not self.patches:
            return []
        length = dist(start, end)
        spans = self.spans(start, end)
        return [(a * length, (1 - b) * length) for a, b in spans if (b - a) * length > TOLERANCE]

    def are_between(self, one: Point, other: Point) -> bool:
        """Whether the line between two figures crosses a hedge that neither is at."""
        return not all(within(min(gaps), AT_HEDGE) for gaps in self.crossings(one, other))

    def shelter(self, attacker: Point, target: Point) -> bool:
        """Whether the line of an attack crosses a hedge that its target is at."""
        return any(within(gap, AT_HEDGE) for _, gap in self.crossings(attacker, target))

    def are_near(self, at: Point) -> bool:
        """Whether a hedge is near enough to a spot to shelter it from one side."""
        return bool(self.patches) and not self.is_clear(at, AT_HEDGE)
