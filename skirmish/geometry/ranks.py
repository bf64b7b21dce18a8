"""Bases of any shape in ranks."""

import cmath
import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from skirmish.geometry.bases import Base, Footprint
from skirmish.geometry.points import Point, point_of

_LOOSE_GAP = 0.25  # inches between round bases; rectangles stand in contact
_ONE_RANK, _WIDEST_RANK = 5, 10


class Block(NamedTuple):
    """Bases in ranks. Each offset is from the block's middle: forward, and then to the right."""

    outline: Base
    offsets: tuple[complex, ...]

    def places(self, middle: Point, facing: float) -> Iterator[Point]:
        """The center of each base, when the block stands on a spot."""
        turn = cmath.rect(1, facing)
        return (point_of(complex(*middle) + offset * turn) for offset in self.offsets)

    def footprint(self, middle: Point, facing: float, margin: float = 0) -> Footprint:
        length, width = self.outline.length + 2 * margin, self.outline.width + 2 * margin
        return Footprint(Base(length, width, "rectangle"), middle, facing)


def usual_files(count: int) -> int:
    """How many of that many bases stand side by side, unless a player says otherwise."""
    ranks = 1 if count <= _ONE_RANK else max(2, math.ceil(count / _WIDEST_RANK))
    return math.ceil(count / ranks)


def in_ranks(bases: Sequence[Base], files: int = 0) -> Block:
    """A block that is `files` bases wide. It fills from the front rank, and from the left."""
    files = files or usual_files(len(bases))
    gap = 0 if all(base.shape == "rectangle" for base in bases) else _LOOSE_GAP
    offsets, depth, widest = [], 0.0, 0.0
    for start in range(0, len(bases), files):
        rank = bases[start : start + files]
        width = sum(base.width + gap for base in rank) - gap
        # A short rear rank keeps to the files of the one before it.
        missing = files - len(rank) if start else 0
        left = -(width + missing % 2 * (rank[0].width + gap)) / 2
        widest = max(widest, -2 * left)
        for base in rank:
            offsets.append(complex(-depth - base.length / 2, left + base.width / 2))
            left += base.width + gap
        depth += max(base.length for base in rank) + gap
    depth -= gap
    return Block(Base(depth, widest, "rectangle"), tuple(each + depth / 2 for each in offsets))
