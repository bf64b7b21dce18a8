"""Cutting rectangles into rows and columns."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from pygame import FRect
from pygame.typing import RectLike

T = TypeVar("T")


class Column:
    """Divides a rectangle into rows, from the top or the bottom. `rest` is what is left."""

    def __init__(self, rect: RectLike, gap: float = 8) -> None:
        self.rest, self.gap = FRect(rect), gap

    @property
    def width(self) -> float:
        return self.rest.width

    def take(self, height: float, gap: float | None = None) -> FRect:
        row = FRect(self.rest.topleft, (self.width, height))
        self.rest.top += self._use(height, gap)
        return row

    def take_last(self, height: float, gap: float | None = None) -> FRect:
        row = FRect(self.rest.left, self.rest.bottom - height, self.width, height)
        self._use(height, gap)
        return row

    def take_grid(
        self,
        items: Sequence[T],
        per_row: int,
        height: float,
        gap: float,
        row_gap: float | None = None,
    ) -> Iterator[tuple[FRect, T]]:
        """A cell for each item, row by row. `gap` lies between the cells of a row."""
        for start in range(0, len(items), per_row):
            cells = across(self.take(height, row_gap), *[None] * per_row, gap=gap)
            yield from zip(cells, items[start : start + per_row], strict=False)

    def _use(self, height: float, gap: float | None) -> float:
        used = height + (self.gap if gap is None else gap)
        self.rest.height -= used
        return used


def across(rect: RectLike, *widths: float | None, gap: float = 8) -> list[FRect]:
    """Divide a rectangle into columns. Those with no width share what the others leave."""
    box = FRect(rect)
    spare = box.width - gap * (len(widths) - 1) - sum(each or 0 for each in widths)
    cells, left = [], box.left
    for width in widths:
        own = spare / widths.count(None) if width is None else width
        cells.append(FRect(left, box.top, own, box.height))
        left += own + gap
    return cells


def spread(rect: RectLike, widths: Sequence[float], gap: float = 0) -> list[FRect]:
    """Divide a rectangle into columns of those widths, each with an even share of what is left."""
    spare = (FRect(rect).width + gap - sum(widths)) / max(1, len(widths)) - gap
    return across(rect, *(width + spare for width in widths), gap=gap)


def inset(rect: RectLike, x: float, y: float | None = None) -> FRect:
    return FRect(rect).inflate(-2 * x, -2 * (x if y is None else y))


def centered(rect: RectLike, width: float, height: float) -> FRect:
    """A rectangle of that size, centered on another."""
    return FRect(0, 0, width, height).move_to(center=FRect(rect).center)
