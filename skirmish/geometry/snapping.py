"""Bringing bases that are moved by hand into contact with others, and never over them."""

from collections.abc import Callable, Collection, Container, Sequence
from operator import attrgetter
from typing import NamedTuple

import pymunk

from skirmish.geometry.base_index import BaseIndex
from skirmish.geometry.bases import Footprint
from skirmish.geometry.points import TOLERANCE

SNAP = 0.2  # the widest gap, in inches, that is closed to bring bases into contact

_SLACK = TOLERANCE / 5  # bases that overlap by less than this only touch
_CONTACT_ERROR = 0.01  # pymunk can find this much overlap between polygons that it put in contact
_STEP = 0.25  # inches by which overlapping bases go back along their path, to find clear ground
_MAX_PUSHES = 5
_width = attrgetter("width")


class Pose(NamedTuple):
    """A move of some bases as one: each spot is multiplied by `turn`, and then `shift` is added."""

    shift: complex = 0
    turn: complex = 1


class _Gap(NamedTuple):
    width: float  # negative for an overlap
    direction: complex  # from the moving base to the other
    member: int


class Snapper:
    """Finds where some bases can rest among those of an index, apart from the `lifted` ones."""

    def __init__(
        self, index: BaseIndex, footprints: Sequence[Footprint], lifted: Container[str] = ()
    ) -> None:
        self._index, self._lifted = index, lifted
        # Each shape is grown by `SNAP`, so that one query finds both overlaps and small gaps.
        self._shapes = [
            pymunk.Circle(None, each.base.radius + SNAP, each.at)
            if each.base.is_round
            else pymunk.Poly(None, each.outline(), radius=SNAP)
            for each in footprints
        ]
        self._everyone = range(len(footprints))

    def fits(self, pose: Pose) -> bool:
        return not self._deepest(pose)

    def nearby(self, pose: Pose, *, pull: bool = True) -> Pose | None:
        """The pose pushed out of any overlap or, with `pull`, across a small gap. None if stuck."""
        for _ in range(_MAX_PUSHES):
            gap = min(self._gaps(pose, self._everyone), key=_width, default=None)
            if gap is None or abs(gap.width) <= _SLACK or (gap.width > 0 and not pull):
                return pose
            pose = pose._replace(shift=pose.shift + gap.direction * gap.width)
        return None

    def first_contact(self, pose_at: Callable[[float], Pose], length: float) -> float | None:
        """The share of a path at which bases that overlap at its end first touch what is there.

        `pose_at` takes a share from 0 to 1. Returns None if they overlap all along the path.
        """
        clear, blocked, members = 1.0, 1.0, list[int]()
        while gap := self._deepest(pose_at(clear), members) or self._deepest(pose_at(clear)):
            if not (clear and length):
                return 0 if gap.width > -_CONTACT_ERROR else None
            blocked, members = clear, [gap.member]
            clear = max(0, clear - max(_STEP, -gap.width) / length)
        # Bisecting for one base at a time is much quicker than for them all.
        while members:
            share = clear
            while (blocked - share) * length > _SLACK:
                middle = (share + blocked) / 2
                overlaps = self._deepest(pose_at(middle), members)
                share, blocked = (share, middle) if overlaps else (middle, blocked)
            if not (gap := self._deepest(pose_at(share))):
                return share
            blocked, members = share, [gap.member]
        return clear

    def _deepest(self, pose: Pose, members: Collection[int] | None = None) -> _Gap | None:
        """The deepest overlap of some of the bases, or of any, in a pose."""
        gaps = self._gaps(pose, self._everyone if members is None else members)
        return min((each for each in gaps if each.width < -_SLACK), key=_width, default=None)

    def _gaps(self, pose: Pose, members: Collection[int]) -> list[_Gap]:
        """The gaps of up to `SNAP` between some of the bases, in a pose, and the others."""
        shift, turn = pose
        transform = pymunk.Transform(
            turn.real, turn.imag, -turn.imag, turn.real, shift.real, shift.imag
        )
        gaps = []
        for member in members:
            self._shapes[member].update(transform)
            for depth, direction in self._index.collisions(self._shapes[member], self._lifted):
                gaps.append(_Gap(SNAP - depth, direction, member))
        return gaps
