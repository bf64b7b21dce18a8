"""Bringing bases that are moved by hand into contact with others, and never over them."""

import math
from collections.abc import Callable, Collection, Container, Sequence
from typing import NamedTuple

import pymunk

from skirmish.geometry.base_index import BaseIndex
from skirmish.geometry.bases import Footprint
from skirmish.geometry.points import TOLERANCE

SNAP = 0.2  # the widest gap, in inches, that is closed to bring bases into contact

_SLACK = TOLERANCE / 5  # bases that overlap by less than this only touch
_STEP = 0.25  # inches by which overlapping bases go back along their path, to find clear ground
_MAX_PUSHES = 8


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
        return not self._overlapping(pose, self._everyone)

    def nearby(self, pose: Pose, *, pull: bool = True) -> Pose | None:
        """The pose pushed out of any overlap or, with `pull`, across a small gap. None if stuck."""
        for _ in range(_MAX_PUSHES):
            gap = min(self._gaps(pose, self._everyone), key=lambda each: each.width, default=None)
            if gap is None or abs(gap.width) <= _SLACK or (gap.width > 0 and not pull):
                return pose
            pose = pose._replace(shift=pose.shift + gap.direction * gap.width)
        return None

    def first_contact(self, pose_at: Callable[[float], Pose], length: float) -> float | None:
        """The share of a path at which bases that overlap at its end first touch what is there.

        `pose_at` takes a share from 0 to 1. Returns None if they overlap all along the path.
        """
        steps = max(1, math.ceil(length / _STEP))
        blocked, members = 1.0, self._overlapping(pose_at(1), self._everyone)
        for clear in (step / steps for step in reversed(range(steps))):
            if not (found := self._overlapping(pose_at(clear), members or self._everyone)):
                found = self._overlapping(pose_at(clear), self._everyone)
            if not found:
                break
            blocked, members = clear, found
        else:
            return None
        while (blocked - clear) * length > _SLACK:
            middle = (clear + blocked) / 2
            if found := self._overlapping(pose_at(middle), members):
                blocked, members = middle, found
            else:
                clear = middle
        return clear

    def _overlapping(self, pose: Pose, members: Collection[int]) -> set[int]:
        return {gap.member for gap in self._gaps(pose, members) if gap.width < -_SLACK}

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
