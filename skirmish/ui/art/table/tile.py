"""A painted rectangle of a table, and the props in it that can hide a figure."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from pygame import Mask, Rect, Surface

from skirmish.geometry.points import Point
from skirmish.ui.art.view import View

SIZE = 256  # pixels along a side

Corner = tuple[int, int]  # the top left pixel of a tile
Circle = tuple[Point, float]  # a base's center and radius
# As shares of a base's width: its middle, which must stay in sight, and the ground round it.
_CORE, _CLEARING = 0.62, 1.4


@dataclass(frozen=True, slots=True, eq=False)
class Cover:
    """The pixels that a prop covers: a mask that is stretched over a rectangle."""

    box: Rect
    mask: Mask
    is_plant: bool  # leaves are busy, so they must also keep clear of the ground round a figure

    def hides(self, bases: Sequence[Rect]) -> bool:
        box, (width, height) = self.box, self.mask.get_size()
        return any(
            self.mask.get_at(((x - box.x) * width // box.w, (y - box.y) * height // box.h))
            for index in box.collidelistall(bases)
            for x, y in self._points(bases[index])
            if box.collidepoint(x, y)
        )

    def _points(self, clearing: Rect) -> list[tuple[int, int]]:
        core = clearing.scale_by(_CORE / _CLEARING)
        points = [core.center, core.midleft, core.midright, core.midbottom]
        around = [clearing.midleft, clearing.midright, clearing.midtop, core.topleft, core.topright]
        return points + around if self.is_plant else points


class Tile:
    """`covers` says of each prop that can hide a figure whether it was painted thinned out."""

    def __init__(self, surface: Surface, covers: Mapping[Cover, bool]) -> None:
        self.surface, self._covers = surface, covers
        boxes = [each.box for each in covers]
        self._covered = boxes[0].unionall(boxes) if boxes else Rect()
        self._suited: list[Rect] | None = None  # the nearby bases that it last suited

    def suits(self, bases: Sequence[Rect]) -> bool:
        """Whether just those props are thinned out that would hide one of these bases."""
        near = self._covered.collideobjectsall(bases)
        if near != self._suited:
            if any(cover.hides(near) != thinned for cover, thinned in self._covers.items()):
                return False
            self._suited = near
        return True


def clearings(bases: Iterable[Circle], view: View) -> list[Rect]:
    """The pixels of each base and of the ground just round it."""
    halves = ((view.pixel(at), max(0.5, _CLEARING * radius * view.scale)) for at, radius in bases)
    return [Rect(x - half, y - half, 2 * half, 2 * half) for (x, y), half in halves]


def corners_in(rect: Rect) -> Iterator[Corner]:
    """The top left pixel of each tile that a rectangle overlaps."""
    for top in range(rect.top // SIZE * SIZE, rect.bottom, SIZE):
        for left in range(rect.left // SIZE * SIZE, rect.right, SIZE):
            yield left, top
