"""A painted rectangle of a table, and the props in it that can hide a figure."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from pygame import Mask, Rect, Surface

from skirmish.geometry.points import Point
from skirmish.ui.art.view import View

SIZE = 256  # pixels along a side

Corner = tuple[int, int]  # the top left pixel of a tile
Circle = tuple[Point, float]  # a base's center and radius
_CORE = 0.62  # the middle of a base, which must stay in sight, as a share of its width


@dataclass(frozen=True, slots=True, eq=False)
class Cover:
    """The pixels that a prop covers: a mask that is stretched over a rectangle."""

    box: Rect
    mask: Mask

    def hides(self, bases: Sequence[Rect]) -> bool:
        box, (width, height) = self.box, self.mask.get_size()
        return any(
            self.mask.get_at(((x - box.x) * width // box.w, (y - box.y) * height // box.h))
            for base in map(bases.__getitem__, box.collidelistall(bases))
            for x, y in (base.center, base.midleft, base.midright, base.midbottom)
            if box.collidepoint(x, y)
        )


class Tile(NamedTuple):
    surface: Surface
    covers: Mapping[Cover, bool]  # whether each was painted thinned out

    def suits(self, bases: Sequence[Rect]) -> bool:
        """Whether just those props are thinned out that would hide one of these bases."""
        return all(cover.hides(bases) == thinned for cover, thinned in self.covers.items())


def cores(bases: Iterable[Circle], view: View) -> list[Rect]:
    """The pixels of each base that no prop may hide."""
    halves = ((view.pixel(at), max(0.5, _CORE * radius * view.scale)) for at, radius in bases)
    return [Rect(x - half, y - half, 2 * half, 2 * half) for (x, y), half in halves]


def corners_in(rect: Rect) -> Iterator[Corner]:
    """The top left pixel of each tile that a rectangle overlaps."""
    for top in range(rect.top // SIZE * SIZE, rect.bottom, SIZE):
        for left in range(rect.left // SIZE * SIZE, rect.right, SIZE):
            yield left, top
