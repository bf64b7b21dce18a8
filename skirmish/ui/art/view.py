"""Where the table lies on a surface."""

from typing import NamedTuple

from pygame import Rect

Bounds = tuple[float, float, float, float]  # left, top, right, bottom, in inches


class View(NamedTuple):
    """A point `x, y` in inches is at pixel `offset + scale * (x, y)`."""

    scale: float
    offset: tuple[float, float]

    def pixels(self, bounds: Bounds) -> Rect:
        """The pixels that some bounds cover."""
        left, top, right, bottom = (
            round(edge * self.scale + shift)
            for edge, shift in zip(bounds, self.offset * 2, strict=True)
        )
        return Rect(left, top, right - left, bottom - top)

    def inches(self, rect: Rect) -> Bounds:
        """The bounds that some pixels show."""
        (x, y), scale = self.offset, self.scale
        left, top = (rect.left - x) / scale, (rect.top - y) / scale
        return left, top, left + rect.width / scale, top + rect.height / scale


def overlap(one: Bounds, other: Bounds, margin: float = 0) -> Bounds | None:
    """The part of `one` that is within `margin` of `other`, or None."""
    left, top = max(one[0], other[0] - margin), max(one[1], other[1] - margin)
    right, bottom = min(one[2], other[2] + margin), min(one[3], other[3] + margin)
    return (left, top, right, bottom) if left < right and top < bottom else None
