"""A game's rules on one page, or on its card if the game measures with a card.

The text is the `reference.toml` in the game's folder. Prices and unit types come from the game.
"""

import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from importlib.resources import files
from typing import Literal

from skirmish.engine.display import Template
from skirmish.engine.game import Game
from skirmish.engine.scenario import Prices
from skirmish.engine.setup import sample_card
from skirmish.errors import Refusal
from skirmish.games import package_of
from skirmish.reports.printing.document import (
    ACCENT,
    BLACK,
    CREAM,
    GRAY,
    MARGIN,
    PAPER_SIZES,
    Document,
    Paper,
)
from skirmish.storage.validation import adapter
from skirmish.text import title_of_key

Rows = Sequence[Sequence[str]]

_GUTTER = 0.26
_CARD_MARGIN = 0.27
_MAX_STEPS = 8


@dataclass(frozen=True)
class _Section:
    title: str
    text: tuple[str, ...] = ()  # paragraphs, with **bold**
    table: tuple[tuple[str, ...], ...] = ()  # the first row holds its titles
    lists: Literal["prices", "types"] | None = None  # a table that the game supplies


@dataclass(frozen=True)
class _Reference:
    size: float  # of the font, in points
    credit: str
    columns: tuple[tuple[_Section, ...], ...]


def reference_pdf(game: Game, paper: Paper | None = None, prices: Prices | None = None) -> bytes:
    """A game's reference. A card is a page of its own size, unless a paper is named."""
    reference = _reference_of(game)
    card = game.template(game.options_type())
    size = (card.width, card.height) if card and not paper else PAPER_SIZES[paper or "a4"]
    pdf = Document(size, f"{game.title}: reference")
    if card:
        left, top, width = _draw_card(pdf, game, card, reference.credit)
    else:
        top, left, width = pdf.start_page(game.title, reference.credit), MARGIN, pdf.w - 2 * MARGIN
    count = len(reference.columns)
    each = (width - _GUTTER * (count - 1)) / count
    for number, sections in enumerate(reference.columns):
        column = _Column(pdf, left + number * (each + _GUTTER), top, each, reference.size)
        for section in sections:
            column.write(section, _rows(game, section, prices))
    return bytes(pdf.output())


def _reference_of(game: Game) -> _Reference:
    file = files(package_of("rules", game.name)) / "reference.toml"
    if not file.is_file():
        raise Refusal(f"{game.title} has no rules to print: its folder lacks a {file.name}")
    data = tomllib.loads(file.read_text("utf-8"))
    data["columns"] = [column["sections"] for column in data["columns"]]
    return adapter(_Reference).validate_python(data)


def _draw_card(
    pdf: Document, game: Game, card: Template, credit: str
) -> tuple[float, float, float]:
    """Draw the card, whose edges are rulers. Returns the left, top and width of its rules."""
    pdf.add_page()
    x, y = (pdf.w - card.width) / 2, (pdf.h - card.height) / 2
    pdf.use_stroke(BLACK, 0.4)
    pdf.rect(x, y, card.width, card.height)
    for inch in range(1, int(card.width)):
        pdf.line(x + inch, y + card.height, x + inch, y + card.height - 0.06)
    for inch in range(1, int(card.height)):
        pdf.line(x, y + inch, x + 0.06, y + inch)
    pdf.use_font(7, "bold", ACCENT)
    short = f'{card.width_name} = {card.width:g}", this edge'
    pdf.write_line(x, y + card.height - 0.21, card.width, short, "C")
    with pdf.rotation(90, x, y + card.height):
        long = f'{card.height_name} = {card.height:g}", this edge'
        pdf.write_line(x, y + card.height + 0.08, card.height, long, "C")
    left, width = x + _CARD_MARGIN, card.width - _CARD_MARGIN - 0.16
    pdf.use_font(14, "title", ACCENT)
    pdf.write_line(left, y + 0.12, width, game.title)
    pdf.use_font(5, color=GRAY)
    pdf.write_line(left, y + 0.36, width, credit)
    if x:
        pdf.use_font(9, color=GRAY)
        pdf.write_line(
            0, y + card.height + 0.2, pdf.w, "Print at 100%, and cut along the line.", "C"
        )
    return left, y + 0.49, width


def _rows(game: Game, section: _Section, prices: Prices | None) -> Rows:
    """The rows of a section's table, with its titles first."""
    rows: list[Sequence[str]] = list(section.table)
    if section.lists == "prices":
        rows = [("Upgrade", "Each further step")]
        for key, steps in {**game.prices, **(prices or {})}.items():
            more = ", …" if len(steps) > _MAX_STEPS else ""
            rows.append((title_of_key(key), ", ".join(map(str, steps[:_MAX_STEPS])) + more))
    elif section.lists == "types":
        for name, values in game.types.items():
            stats = sample_card(game, game.profile_type(name=name, **values)).stats
            rows = rows or [("Type", *(title for _, title in stats))]
            rows.append((title_of_key(name), *(value for value, _ in stats)))
    return rows


class _Column:
    """Writes sections down one column of a page."""

    def __init__(self, pdf: Document, x: float, y: float, width: float, size: float) -> None:
        self._pdf, self._x, self._y, self._width, self._size = pdf, x, y, width, size
        self._line_height = size * 1.3 / 72

    def write(self, section: _Section, rows: Rows) -> None:
        pdf = self._pdf
        pdf.use_font(self._size + 1.5, "bold", ACCENT)
        pdf.write_line(self._x, self._y, self._width, section.title)
        self._y += self._line_height * 1.25
        pdf.use_font(self._size)
        for paragraph in section.text:
            pdf.set_xy(self._x, self._y)
            pdf.multi_cell(self._width, self._line_height, paragraph, align="L", markdown=True)
            self._y = pdf.y + self._line_height * 0.22
        if rows:
            self._write_table(rows)
        self._y += self._line_height * 0.4

    def _write_table(self, rows: Rows) -> None:
        pdf = self._pdf
        pdf.use_font(self._size, "bold")
        widths = [max(map(pdf.get_string_width, cells)) for cells in zip(*rows, strict=True)]
        spare = (self._width - 0.04 - sum(widths)) / len(widths)
        for number, row in enumerate(rows):
            if number % 2 == 0:
                pdf.set_fill_color(CREAM)
                pdf.rect(self._x, self._y, self._width, self._line_height, style="F")
            pdf.use_font(self._size, "regular" if number else "bold")
            x = self._x + 0.04
            for width, cell in zip(widths, row, strict=True):
                pdf.write_line(x, self._y, width + spare, cell)
                x += width + spare
            self._y += self._line_height
        self._y += self._line_height * 0.2
