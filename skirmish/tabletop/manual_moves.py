"""Working out a move that is made by hand: a drag, a wheel, a turn or new ranks."""

import cmath
import math
from collections.abc import Sequence
from itertools import chain
from statistics import fmean
from typing import Any, NamedTuple

from skirmish.errors import Refusal
from skirmish.geometry.points import TOLERANCE, Point, point_of, within
from skirmish.geometry.snapping import Pose, Snapper
from skirmish.tabletop.commands import MoveFigures, Placement
from skirmish.tabletop.figures import Figure
from skirmish.tabletop.table import AnyTable
from skirmish.tabletop.units import Figures, ranked

_ARC_STEP = math.tau / 72


class Extent(NamedTuple):
    """The rectangle round a group, square to the facing of its first figure."""

    front_left: Point
    front_right: Point
    middle: Point

    @classmethod
    def of(cls, figures: Sequence[Figure[Any]]) -> "Extent":
        turn = cmath.rect(1, figures[0].facing)
        spots = [spot / turn for each in figures for spot in _extremes(each, turn)]
        back, front = min(each.real for each in spots), max(each.real for each in spots)
        left, right = min(each.imag for each in spots), max(each.imag for each in spots)
        corners = (
            complex(front, left),
            complex(front, right),
            complex(back + front, left + right) / 2,
        )
        return cls(*(point_of(each * turn) for each in corners))

    @property
    def front(self) -> complex:
        return (complex(*self.front_left) + complex(*self.front_right)) / 2


class Group:
    """Figures that are moved as one. They need not be on the table yet. The first leads."""

    def __init__(self, table: AnyTable, figures: Sequence[Figure[Any]]) -> None:
        self.table, self.figures = table, figures
        footprints = [each.footprint for each in figures]
        self._snapper = Snapper(table.bases, footprints, {each.id for each in figures})
        self._leader = complex(*figures[0].at)
        spots = [spot for each in figures for spot in _extremes(each, 1)]
        xs, ys = [each.real for each in spots], [each.imag for each in spots]
        self._low, self._high = complex(min(xs), min(ys)), complex(max(xs), max(ys))

    def shifted(self, shift: complex) -> Figures:
        return [each.changed(at=point_of(complex(*each.at) + shift)) for each in self.figures]

    def on_table(self, shift: complex) -> complex:
        """The nearest shift that leaves every base wholly on the table."""
        least, table = -self._low, self.table.map
        most = complex(table.width, table.height) - self._high
        x, y = (
            min(max(shift.real, least.real), most.real),
            min(max(shift.imag, least.imag), most.imag),
        )
        return complex(x, y)

    def dragged(
        self, shift: complex, start: complex | None, reach: float = math.inf, *, snap: bool = True
    ) -> complex:
        """The shift at which a drag comes to rest, at most `reach` from that of its `start`.

        The bases slide round what they meet. If the leader is dropped right on a base, they stop
        where they first touch it. With no `start`, they come from off the table.
        """
        shift = self.on_table(shift)
        if start is not None and abs(shift - start) > reach:
            shift = start + (shift - start) * reach / abs(shift - start)
        if not snap or self.table.map.grid:
            return shift
        snapper, ids = self._snapper, [each.id for each in self.figures]
        head_on = self.table.bases.near(point_of(self._leader + shift), 0, ids)
        if (start is None or not head_on) and (near := snapper.nearby(Pose(shift))):
            in_reach = start is None or within(abs(near.shift - start), reach)
            if in_reach and abs(self.on_table(near.shift) - near.shift) < TOLERANCE / 2:
                return near.shift
        if start is None:
            return shift
        leg = shift - start
        share = snapper.first_contact(lambda share: Pose(start + leg * share), abs(leg))
        return shift if share is None or share == 1 else start + leg * share

    def overlaps(self, shift: complex) -> bool:
        return not (self.table.map.grid or self._snapper.fits(Pose(shift)))

    def along(self, shifts: Sequence[complex]) -> MoveFigures:
        """The move by some shifts in turn, each of which is from where the group stands."""
        return MoveFigures(
            tuple(
                Placement(
                    each.id, tuple(point_of(complex(*each.at) + s) for s in shifts), each.facing
                )
                for each in self.figures
            )
        )

    def wheeled(
        self, pivot: Point, angle: float, reach: float = math.inf, *, snap: bool = True
    ) -> MoveFigures:
        """A wheel about a spot. It stops at contact, or when some figure has gone `reach`."""
        center = complex(*pivot)
        arms = [complex(*each.at) - center for each in self.figures]
        if (longest := max(map(abs, arms))) * abs(angle) > reach:
            angle = math.copysign(reach / longest, angle)

        def pose_at(share: float) -> Pose:
            turn = cmath.rect(1, angle * share)
            return Pose(center - center * turn, turn)

        if snap and not self._snapper.fits(pose_at(1)):
            sweep = abs(angle) * (longest + max(each.radius for each in self.figures))
            share = self._snapper.first_contact(pose_at, sweep)
            angle *= 1 if share is None else share
        steps = math.ceil(abs(angle) / _ARC_STEP)
        turns = [cmath.rect(1, angle * step / steps) for step in range(1, steps + 1)]
        return MoveFigures(
            tuple(
                Placement(
                    each.id,
                    tuple(point_of(center + arm * turn) for turn in turns if abs(arm) > TOLERANCE),
                    each.facing + angle,
                )
                for each, arm in zip(self.figures, arms, strict=True)
            )
        )

    def settled(self) -> MoveFigures:
        """The move to these figures' places, or to the nearest where they overlap no other base."""
        shift = self.on_table(0)
        if not self.table.map.grid:
            near = self._snapper.nearby(Pose(shift), pull=False)
            if near is None or abs(self.on_table(near.shift) - near.shift) > TOLERANCE / 2:
                raise Refusal("There is no room for that here")
            shift = near.shift
        stands = self.table.figures
        return MoveFigures(
            tuple(
                Placement(
                    each.id,
                    (each.at,) * (math.dist(each.at, stands[each.id].at) > TOLERANCE),
                    each.facing,
                )
                for each in self.shifted(shift)
            )
        )


def turned(figures: Sequence[Figure[Any]], about: Point, angle: float) -> Figures:
    """Figures as they would stand after a turn together."""
    center, turn = complex(*about), cmath.rect(1, angle)
    return [
        each.changed(
            at=point_of(center + (complex(*each.at) - center) * turn), facing=each.facing + angle
        )
        for each in figures
    ]


def reformed(figures: Sequence[Figure[Any]], files: int) -> Figures:
    """Figures in ranks that are `files` wide, with the middle of their front where it was."""
    facing = figures[0].facing
    spots = {each.id: complex(*each.at) / cmath.rect(1, facing) for each in figures}
    # Each takes the place that is most like its present one, so that few cross over.
    by_depth = sorted(figures, key=lambda each: -round(spots[each.id].real, 3))
    ranks = (by_depth[start : start + files] for start in range(0, len(figures), files))
    order = chain(*(sorted(rank, key=lambda each: spots[each.id].imag) for rank in ranks))
    block = ranked(list(order), (0, 0), facing, files)
    shift = Extent.of(figures).front - Extent.of(block).front
    return [each.changed(at=point_of(complex(*each.at) + shift)) for each in block]


def files_of(figures: Sequence[Figure[Any]]) -> int:
    """How many of some figures stand in their front rank."""
    turn = cmath.rect(1, figures[0].facing)
    fronts = [(complex(*each.at) / turn).real + each.base.length / 2 for each in figures]
    least = max(fronts) - fmean(each.base.length for each in figures) / 2
    return sum(front > least for front in fronts)


def _extremes(figure: Figure[Any], turn: complex) -> list[complex]:
    """Spots on a base that include its farthest in a direction, against it, and to each side."""
    if figure.base.is_round:
        return [complex(*figure.at) + figure.radius * turn * way for way in (1, 1j, -1, -1j)]
    return [complex(*corner) for corner in figure.footprint.outline()]
