"""Where each word of a page goes, in units from its top left corner."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from pygame import FRect

from skirmish.ui.art.fonts import Style
from skirmish.ui.art.palette import BACKGROUND, GOLD, IVORY, MUTED, RAISED, SIDES, TEXT, Color, mix
from skirmish.ui.manual.pages import RULE, Block, Span, Spans
from skirmish.ui.toolkit.ui import Ui

_BODY, _SMALL, _LEADING = 15, 14, 1.55
_HEADINGS = {1: 28, 2: 21}
_INDENT, _PADDING = 26, 10
_LINK, _CODE = SIDES[0].bright, mix(TEXT, GOLD, 0.45)


class Run(NamedTuple):
    rect: FRect
    text: str
    size: int
    style: Style
    color: Color
    link: str = ""


@dataclass
class Galley:
    """One block, set."""

    block: Block
    rect: FRect
    runs: list[Run] = field(default_factory=list)
    fills: list[tuple[FRect, Color]] = field(default_factory=list)


class Typesetter:
    """`leads` says whether a link, or a rule's number, has anywhere to go."""

    def __init__(self, ui: Ui, width: float, leads: Callable[[str], bool]) -> None:
        self._ui, self._width, self._leads = ui, width, leads

    def set(self, blocks: list[Block]) -> list[Galley]:
        galleys: list[Galley] = []
        top = 0.0
        for block in blocks:
            heading = block.kind == "heading"
            left = 0 if heading else block.depth * _INDENT
            top += 16 if heading and galleys else 6
            galley = Galley(block, FRect(left, top, self._width - left, 0))
            galley.rect.height = getattr(self, f"_{block.kind}")(galley)
            galleys.append(galley)
            top = galley.rect.bottom + (0 if block.bullet else 6)
        return galleys

    def _heading(self, galley: Galley) -> float:
        size = _HEADINGS.get(galley.block.depth)
        spans = (Span(galley.block.text),)
        if size:
            return self._flow(galley, spans, galley.rect, size, "title", GOLD)
        return self._flow(galley, spans, galley.rect, 17, "bold", IVORY)

    def _paragraph(self, galley: Galley) -> float:
        if bullet := galley.block.bullet:
            self._flow(galley, (Span(bullet),), galley.rect.move(4 - _INDENT, 0), color=MUTED)
        return self._flow(galley, galley.block.rows[0][0], galley.rect)

    def _code(self, galley: Galley) -> float:
        place = galley.rect.inflate(-2 * _PADDING, 0).move(0, _PADDING)
        for line in galley.block.text.splitlines():
            spans = (Span(line.replace("  ", "\u00a0" * 3) or "\u00a0", "code"),)
            place.top += self._flow(galley, spans, place, _SMALL)
        height = place.top - galley.rect.top + _PADDING
        galley.fills.append((galley.rect.move_to(height=height), BACKGROUND))
        return height

    def _table(self, galley: Galley) -> float:
        widths, top = self._column_widths(galley), galley.rect.top
        for number, row in enumerate(galley.block.rows):
            left, height = galley.rect.left, 0.0
            style: Style = "regular" if number else "bold"
            for cell, width in zip(row, widths, strict=True):
                place = FRect(left + _PADDING, top + 5, width - 2 * _PADDING, 0)
                height = max(height, self._flow(galley, cell, place, _SMALL, style) + 10)
                left += width
            if number % 2 == 0:
                stripe = FRect(galley.rect.left, top, sum(widths), height)
                galley.fills.append((stripe, BACKGROUND if number else RAISED))
            top += height
        return top - galley.rect.top

    def _column_widths(self, galley: Galley) -> list[float]:
        """Narrow columns get all that they want, and the wide ones share the rest."""
        wanted = [
            max(self._cell_width(cell, number) for number, cell in enumerate(column))
            for column in zip(*galley.block.rows, strict=True)
        ]
        widths, room = wanted.copy(), galley.rect.width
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
        galley: Galley,
        spans: Spans,
        place: FRect,
        size: int = _BODY,
        style: Style = "regular",
        color: Color = TEXT,
    ) -> float:
        """Fill lines from the top of a place, and return their height."""
        x, y, line = 0.0, 0.0, size * _LEADING
        for span in self._linked(spans):
            face: Style = "bold" if span.emphasis == "strong" else style
            words = re.findall(r"[^ ]+ *| +", span.text)
            while words:
                count = self._fitting(words, size, face, place.width - x)
                # A word wider than the line is set anyway, and a mark stays with its word.
                count = count or int(x == 0 or words[0][0] in ".,;:)")
                if count:
                    text, words = "".join(words[:count]), words[count:]
                    width = self._ui.width_of(text, size, face)
                    rect = FRect(place.left + x, place.top + y, width + 1, line)
                    galley.runs.append(Run(rect, text, size, face, _ink(span, color), span.link))
                    x += width - 1 / self._ui.scale
                if words:
                    x, y = 0, y + line
        return y + line

    def _fitting(self, words: list[str], size: int, style: Style, room: float) -> int:
        def width(count: int) -> float:
            return self._ui.width_of("".join(words[:count]).rstrip(" "), size, style)

        return bisect_right(range(1, min(len(words), 60) + 1), room, key=width)

    def _linked(self, spans: Spans) -> Iterator[Span]:
        """A rule's number becomes a link to the rule."""
        for span in spans:
            if span.link or span.emphasis != "plain":
                yield span if self._leads(span.link) else span._replace(link="")
                continue
            for number, part in enumerate(RULE.split(span.text)):
                yield Span(part, link=part if number % 2 and self._leads(part) else "")


def _ink(span: Span, usual: Color) -> Color:
    if span.link:
        return _LINK
    if span.emphasis == "strong" and RULE.match(span.text):
        return GOLD
    return _CODE if span.emphasis == "code" else usual
