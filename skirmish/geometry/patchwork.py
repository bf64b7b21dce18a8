"""Which of many patches a point or a line may meet."""

from bisect import bisect
from collections.abc import Iterable

from skirmish.geometry.outline import Segment
from skirmish.geometry.patch import Patch
from skirmish.geometry.points import ComplexPoint

# The share of a line that lies before a side, that side, and whose it is.
Met = tuple[float, Segment, Patch]

_FEW = 6  # are quicker to go through than to look up


class Patchwork(list[Patch]):
    """Patches in order from west to east. It is never changed."""

    def __init__(self, patches: Iterable[Patch] = ()) -> None:
        super().__init__(sorted(patches, key=lambda patch: patch.center.real))
        self._xs = [patch.center.real for patch in self] if len(self) > _FEW else []
        self._widest = max([patch.radius for patch in self], default=0.0)

    def strip(self, one: ComplexPoint, other: ComplexPoint, reach: float) -> list[Patch]:
        """All but those that lie plainly to the west or east of two points."""
        if not (xs := self._xs):
            return self
        west, east, reach = one.real, other.real, reach + self._widest
        if west > east:
            west, east = east, west
        return self[bisect(xs, west - reach) : bisect(xs, east + reach)]

    def around(self, at: ComplexPoint, reach: float) -> list[Patch]:
        """Those that may come within reach of a point."""
        found = []
        for patch in self.strip(at, at, reach):
            if abs(patch.center - at) < patch.radius + reach:
                found.append(patch)
        return found

    def along(self, start: ComplexPoint, end: ComplexPoint, radius: float) -> list[Patch]:
        """Those that a disc may meet on a line."""
        line = end - start
        length, found = abs(line), []
        back = length / line if length else 1
        for patch in self.strip(start, end, radius):
            place, room = (patch.center - start) * back, patch.radius + radius
            if abs(place.imag) < room and -room < place.real < length + room:
                found.append(patch)
        return found

    def first_met(self, start: ComplexPoint, end: ComplexPoint, radius: float) -> Met | None:
        """The side that a disc meets first on a line."""
        found: Met | None = None
        for patch in self.along(start, end, radius):
            met = patch.first_met(start, end, radius)
            if met and (found is None or met[0] < found[0]):
                found = (*met, patch)
        return found
