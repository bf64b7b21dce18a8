"""Laying out a page's blocks. Positions are in units from the page's top left corner."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from pygame import FRect

from skirmish.ui.art.fonts import Style
from skirmish.ui.art.palette import (
    BACKGROUND,
    BLUE,
    GOLD,
    IVORY,
    MUTED,
    RAISED,
    TEXT,
    Color,
    mix,
)
from skirmish.ui.manual.pages import RULE, Block, Span, Spans
from skirmish.ui.toolkit.ui import Ui

_BODY, _SMALL, _LEADING = 15, 14, 1.55
_HEADINGS = {1: 28, 2: 21}
_INDENT, _PADDING = 26, 10
_LINK, _CODE = BLUE, mix(TEXT, GOLD, 0.45)


class Run(NamedTuple):
    rect: FRect
    text: str
    size: int
    style: Style
    color: Color
    link: str = ""


@dataclass
class PlacedBlock:
    """A block with its place, its runs of text and its background rectangles."""

    block: Block
    rect: FRect
    runs: list[Run] = field(default_factory=list)
    fills: list[tuple[FRect, Color]] = field(default_factory=list)


class Typesetter:
    """Lays out blocks. `has_target` says whether a link or a rule's number leads anywhere."""

    def __init__(self, ui: Ui, width: float, has_target: Callable[[str], bool]) -> None:
        self._ui, self._width, self._has_target = ui, width, has_target

    def lay_out(self, blocks: list[Block]) -> list[PlacedBlock]:
        page: list[PlacedBlock] = []
        top = 0.0
        place = {
            "heading": self._heading,
            "paragraph": self._paragraph,
            "code": self._code,
            "table": self._table,
        }
        for block in blocks:
            heading = block.kind == "heading"
            left = 0 if heading else block.depth * _INDENT
            top += 16 if heading and page else 6
            placed = PlacedBlock(block, FRect(left, top, self._width - left, 0))
            placed.rect.height = place[block.kind](placed)
            page.append(placed)
            top = placed.rect.bottom + (0 if block.bullet else 6)
        return page

    def _heading(self, placed: PlacedBlock) -> float:
        size = _HEADINGS.get(placed.block.depth)
        spans = (Span(placed.block.text),)
        if size:
            return self._flow(placed, spans, placed.rect, size, "title", GOLD)
        return self._flow(placed, spans, placed.rect, 17, "bold", IVORY)

    def _paragraph(self, placed: PlacedBlock) -> float:
        if bullet := placed.block.bullet:
            self._flow(placed, (Span(bullet),), placed.rect.move(4 - _INDENT, 0), color=MUTED)
        return self._flow(placed, placed.block.rows[0][0], placed.rect)

    def _code(self, placed: PlacedBlock) -> float:
        place = placed.rect.inflate(-2 * _PADDING, 0).move(0, _PADDING)
        for line in placed.block.text.splitlines():
            spans = (Span(line.replace("  ", "\u00a0" * 3) or "\u00a0", "code"),)
            place.top += self._flow(placed, spans, place, _SMALL)
        height = place.top - placed.rect.top + _PADDING
        placed.fills.append((placed.rect.move_to(height=height), BACKGROUND))
        return height

    def _table(self, placed: PlacedBlock) -> float:
        widths, top = self._column_widths(placed), placed.rect.top
        for number, row in enumerate(placed.block.rows):
            left, height = placed.rect.left, 0.0
            style: Style = "regular" if number else "bold"
            for cell, width in zip(row, widths, strict=True):
                place = FRect(left + _PADDING, top + 5, width - 2 * _PADDING, 0)
                height = max(height, self._flow(placed, cell, place, _SMALL, style) + 10)
                left += width
            if number % 2 == 0:
                stripe = FRect(placed.rect.left, top, sum(widths), height)
                placed.fills.append((stripe, BACKGROUND if number else RAISED))
            top += height
        return top - placed.rect.top

    def _column_widths(self, placed: PlacedBlock) -> list[float]:
        """The widths of a table's columns. Narrow ones get all they need, and the rest share."""
        wanted = [
            max(self._cell_width(cell, number) for number, cell in enumerate(column))
            for column in zip(*placed.block.rows, strict=True)
        ]
        widths, room = wanted.copy(), placed.rect.width
        for done, column in enumerate(sorted(range(len(wanted)), key=wanted.__getitem__)):
            widths[column] = min(wanted[column], room / (len(wanted) - done))
            room -= widths[column]
        return widths

    def _cell_width(self, cell: Spans, row: int) -> float:
        styles: list[Style] = [
            "regular" if row and s.emphasis != "strong" else "bold" for s in cell
        ]
        pairs = zip(cell, styles, strict=True)
        return (
            sum(self._ui.width_of(s.text, _SMALL, style) for s, style in pairs) + 2 * _PADDING + 6
        )

    def _flow(
        self,
        placed: PlacedBlock,
        spans: Spans,
        place: FRect,
        size: int = _BODY,
        style: Style = "regular",
        color: Color = TEXT,
    ) -> float:
        """Lay out spans in lines from the top of `place`, and return their height."""
        x, y, line = 0.0, 0.0, size * _LEADING
        for span in self._linked(spans):
            face: Style = "bold" if span.emphasis == "strong" else style
            words = re.findall(r"[^ ]+ *| +", span.text)
            while words:
                count = self._words_that_fit(words, size, face, place.width - x)
                # A word wider than the line is set anyway, and a mark stays with its word.
                count = count or int(x == 0 or words[0][0] in ".,;:)")
                if count:
                    text, words = "".join(words[:count]), words[count:]
                    width = self._ui.width_of(text, size, face)
                    rect = FRect(place.left + x, place.top + y, width + 1, line)
                    placed.runs.append(
                        Run(rect, text, size, face, _span_color(span, color), span.link)
                    )
                    x += width - 1 / self._ui.scale
                if words:
                    x, y = 0, y + line
        return y + line

    def _words_that_fit(self, words: list[str], size: int, style: Style, room: float) -> int:
        def width(count: int) -> float:
            return self._ui.width_of("".join(words[:count]).rstrip(" "), size, style)

        return bisect_right(range(1, min(len(words), 60) + 1), room, key=width)

    def _linked(self, spans: Spans) -> Iterator[Span]:
        """The spans, with each rule's number made a link to the rule."""
        for span in spans:
            if span.link or span.emphasis != "plain":
                yield span if self._has_target(span.link) else span._replace(link="")
                continue
            for number, part in enumerate(RULE.split(span.text)):
                yield Span(part, link=part if number % 2 and self._has_target(part) else "")


def _span_color(span: Span, usual: Color) -> Color:
    if span.link:
        return _LINK
    if span.emphasis == "strong" and RULE.match(span.text):
        return GOLD
    return _CODE if span.emphasis == "code" else usual
