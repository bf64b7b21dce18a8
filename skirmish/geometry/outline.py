"""The border of some ground, as rings of corners, and where a route could bend round it."""

from cmath import phase, rect
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from skirmish.geometry.points import TOLERANCE, Circle, ComplexPoint

# Its corners in order, with the ground on the right. The first is at the end too.
Ring = list[ComplexPoint]
Segment = tuple[ComplexPoint, ComplexPoint]
Bend = tuple[ComplexPoint, ComplexPoint, ComplexPoint]  # a corner between its neighbors

_LONGEST_STRETCH = 24  # sides


class Stretch:
    """Some sides of a ring, which a search takes up together when one of them is in its way."""

    __slots__ = ("_bends", "center", "radius")

    def __init__(self, corners: list[ComplexPoint]) -> None:
        self.center, self.radius = circle_round(corners)
        if corners[0] == corners[-1]:
            bends = [each for each in bends_in(corners) if _juts(*each)]
        else:
            # A line to one of its ends may well be blocked, which leads the search to the next.
            bends = [each for each in _triples(corners) if _juts(*each)]
            bends += (corners[1], corners[0], corners[1]), (corners[-2], corners[-1], corners[-2])
        self._bends = [
            (at, _unit(before - at).conjugate(), _unit(after - at).conjugate())
            for before, at, after in bends
        ]

    def outermost(self, seen_from: Circle, radius: float) -> list[Circle]:
        """The circles round its corners whose tangents pass outside the corner's own two sides.

        A side is in the way if its line passes on the wrong hand of the circle that is left, by
        more than the difference of the two radii. That needs no tangent to be worked out.
        """
        center, own = seen_from
        clockwise, counter = radius - own, radius + own
        most = radius + abs(own) + TOLERANCE
        least, found = -most, []
        for corner, before, after in self._bends:
            span = corner - center
            one, other = span * before, span * after
            aside, beside = one.imag, other.imag
            if (aside > most and beside < least) or (beside > most and aside < least):
                continue  # it has a side on each hand, as most have
            away, onward = 1.0 if one.real > 0.0 else -1.0, 1.0 if other.real > 0.0 else -1.0
            if aside - away * clockwise < TOLERANCE and beside - onward * clockwise < TOLERANCE:
                found.append((corner, radius))
            if aside + away * counter > -TOLERANCE and beside + onward * counter > -TOLERANCE:
                found.append((corner, -radius))
        return found


def stretches_of(rings: Iterable[Ring]) -> dict[Segment, Stretch]:
    found: dict[Segment, Stretch] = {}
    for corners in runs_of(rings, _LONGEST_STRETCH):
        found |= dict.fromkeys(pairwise(corners), Stretch(corners))
    return found


def ring_of(corners: Sequence[ComplexPoint], *, hole: bool = False) -> Ring:
    """They may go either way round, and repeat."""
    ring = [corners[0], *[end for start, end in pairwise([*corners, corners[0]]) if start != end]]
    clockwise = sum([start.conjugate() * end for start, end in pairwise(ring)]).imag > 0.0
    return ring[::-1] if clockwise == hole else ring


def runs_of(rings: Iterable[Ring], sides: int) -> list[list[ComplexPoint]]:
    """The corners, so many sides at a time."""
    return [
        ring[first : first + sides + 1]
        for ring in rings
        for first in range(0, len(ring) - 1, sides)
    ]


def bends_in(ring: Ring) -> Iterator[Bend]:
    return _triples([ring[-2], *ring])


def grown(ring: Ring, by: float) -> Ring:
    """With each corner moved a little outward."""
    corners = [
        at - 1j * rect(by, phase(_unit(at - before) + _unit(after - at)))
        for before, at, after in bends_in(ring)
    ]
    return [*corners, corners[0]]


def circle_round(corners: Sequence[ComplexPoint]) -> Circle:
    center = sum(corners) / len(corners)
    return center, max([abs(corner - center) for corner in corners]) + TOLERANCE


def is_grazed(
    eye: ComplexPoint, before: ComplexPoint, corner: ComplexPoint, after: ComplexPoint
) -> bool:
    """Whether the line from the eye to a corner has both its neighbors on one hand."""
    back = (corner - eye).conjugate()
    return ((before - eye) * back).imag * ((after - eye) * back).imag >= -TOLERANCE


def _triples(corners: list[ComplexPoint]) -> Iterator[Bend]:
    return zip(corners, corners[1:], corners[2:], strict=False)


def _juts(before: ComplexPoint, at: ComplexPoint, after: ComplexPoint) -> bool:
    return ((after - at) / (at - before)).imag > 0.0


def _unit(line: complex) -> complex:
    return line / abs(line)
