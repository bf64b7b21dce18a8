"""A game's rules on one page, or on the card that it measures with.

The text is the `reference.toml` in the game's folder. Prices and unit types come from the game.
"""

import tomllib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from importlib.resources import files
from typing import Literal

from pydantic import TypeAdapter

from skirmish.engine.display import Template
from skirmish.engine.game import Game
from skirmish.engine.scenario import Prices
from skirmish.engine.setup import sample_card
from skirmish.errors import Refusal
from skirmish.games import package_of
from skirmish.reports.printing.paper import ACCENT, BLACK, GRAY, MARGIN, PAPERS, TINT, Paper, Sheet
from skirmish.text import title_of_key

Rows = Sequence[Sequence[str]]

_GUTTER = 0.26
_CARD_MARGIN = 0.27
_MOST_STEPS = 8


@dataclass(frozen=True)
class _Section:
    title: str
    text: tuple[str, ...] = ()  # paragraphs, with **bold**
    table: tuple[tuple[str, ...], ...] = ()  # the first row holds its titles
    lists: Literal["prices", "types"] | None = None


@dataclass(frozen=True)
class _Reference:
    size: float  # of its type, in points
    credit: str
    columns: tuple[tuple[_Section, ...], ...]


def reference_pdf(game: Game, paper: Paper | None = None, prices: Prices | None = None) -> bytes:
    """A card is a page of its own size, unless a paper is named to cut it from."""
    reference = _reference_of(game)
    card = game.template(game.options_type())
    size = (card.width, card.height) if card and not paper else PAPERS[paper or "a4"]
    sheet = Sheet(size, f"{game.title}: reference")
    if card:
        left, top, width = _card(sheet, game, card, reference.credit)
    else:
        top, left, width = sheet.head(game.title, reference.credit), MARGIN, sheet.w - 2 * MARGIN
    count = len(reference.columns)
    each = (width - _GUTTER * (count - 1)) / count
    for number, sections in enumerate(reference.columns):
        column = _Column(sheet, left + number * (each + _GUTTER), top, each, reference.size)
        for section in sections:
            column.section(section, _listed(game, section, prices) or section.table)
    return sheet.finished()


def _reference_of(game: Game) -> _Reference:
    file = files(package_of("rules", game.name)) / "reference.toml"
    if not file.is_file():
        raise Refusal(f"{game.title} has no rules to print: its folder lacks a {file.name}")
    data = tomllib.loads(file.read_text("utf-8"))
    data["columns"] = [column["sections"] for column in data["columns"]]
    return TypeAdapter(_Reference).validate_python(data)


def _card(sheet: Sheet, game: Game, card: Template, credit: str) -> tuple[float, float, float]:
    """Its edges are the ruler. Returns the left, top and width of the room for the rules."""
    sheet.add_page()
    x, y = (sheet.w - card.width) / 2, (sheet.h - card.height) / 2
    sheet.stroke(BLACK, 0.4)
    sheet.rect(x, y, card.width, card.height)
    for inch in range(1, int(card.width)):
        sheet.line(x + inch, y + card.height, x + inch, y + card.height - 0.06)
    for inch in range(1, int(card.height)):
        sheet.line(x, y + inch, x + 0.06, y + inch)
    sheet.pen(7, "bold", ACCENT)
    short = f'{card.width_name} = {card.width:g}", this edge'
    sheet.words(x, y + card.height - 0.21, card.width, short, "C")
    with sheet.rotation(90, x, y + card.height):
        long = f'{card.height_name} = {card.height:g}", this edge'
        sheet.words(x, y + card.height + 0.08, card.height, long, "C")
    left, width = x + _CARD_MARGIN, card.width - _CARD_MARGIN - 0.16
    sheet.pen(14, "title", ACCENT)
    sheet.words(left, y + 0.12, width, game.title)
    sheet.pen(5, ink=GRAY)
    sheet.words(left, y + 0.36, width, credit)
    if x:
        sheet.pen(9, ink=GRAY)
        sheet.words(
            0, y + card.height + 0.2, sheet.w, "Print at 100%, and cut along the line.", "C"
        )
    return left, y + 0.49, width


def _listed(game: Game, section: _Section, prices: Prices | None) -> Rows:
    if section.lists == "prices":
        return [("Upgrade", "Each further step"), *_price_rows({**game.prices, **(prices or {})})]
    if section.lists == "types":
        cards = {
            name: sample_card(game, game.profile_type(name=name, **values)).stats
            for name, values in game.types.items()
        }
        titles = ["Type", *(title for _, title in next(iter(cards.values())))]
        return [
            titles,
            *([title_of_key(name), *(v for v, _ in stats)] for name, stats in cards.items()),
        ]
    return ()


def _price_rows(prices: Prices) -> Iterator[tuple[str, str]]:
    for key, steps in prices.items():
        more = ["…"] * (len(steps) > _MOST_STEPS)
        yield title_of_key(key), ", ".join([*map(str, steps[:_MOST_STEPS]), *more])


class _Column:
    def __init__(self, sheet: Sheet, x: float, y: float, width: float, size: float) -> None:
        self._sheet, self._x, self._y, self._width, self._size = sheet, x, y, width, size
        self._line = size * 1.3 / 72

    def section(self, section: _Section, rows: Rows) -> None:
        sheet = self._sheet
        sheet.pen(self._size + 1.5, "bold", ACCENT)
        sheet.words(self._x, self._y, self._width, section.title)
        self._y += self._line * 1.25
        sheet.pen(self._size)
        for paragraph in section.text:
            sheet.set_xy(self._x, self._y)
            sheet.multi_cell(self._width, self._line, paragraph, align="L", markdown=True)
            self._y = sheet.y + self._line * 0.22
        if rows:
            self._table(rows)
        self._y += self._line * 0.4

    def _table(self, rows: Rows) -> None:
        sheet = self._sheet
        sheet.pen(self._size, "bold")
        widths = [max(map(sheet.get_string_width, cells)) for cells in zip(*rows, strict=True)]
        spare = (self._width - 0.04 - sum(widths)) / len(widths)
        for number, row in enumerate(rows):
            if number % 2 == 0:
                sheet.set_fill_color(TINT)
                sheet.rect(self._x, self._y, self._width, self._line, style="F")
            sheet.pen(self._size, "regular" if number else "bold")
            x = self._x + 0.04
            for width, cell in zip(widths, row, strict=True):
                sheet.words(x, self._y, width + spare, cell)
                x += width + spare
            self._y += self._line
        self._y += self._line * 0.2
