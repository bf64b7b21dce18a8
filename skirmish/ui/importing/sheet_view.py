"""The rows of an imported file, each beside what it was understood to be."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from pygame import FRect

from skirmish.engine.scenario import Prices
from skirmish.games import ruleset_named
from skirmish.storage.lengths import base_text
from skirmish.storage.spreadsheets.interpretation import (
    SKIP,
    TAB,
    TITLES,
    UNCLEAR,
    Column,
    Interpretation,
    Row,
    SheetPart,
    column_letters,
)
from skirmish.tabletop.armies import Entry
from skirmish.tabletop.figures import Profile
from skirmish.text import capitalized, title_of_key
from skirmish.ui.art.palette import BACKGROUND, GOLD, IVORY, MUTED, PANEL, RAISED, TEXT, Color, mix
from skirmish.ui.common import figure_rows
from skirmish.ui.common.portrait import draw_portrait
from skirmish.ui.toolkit import layout
from skirmish.ui.toolkit.buttons import chevron, hover_color, stepper
from skirmish.ui.toolkit.controls import Control
from skirmish.ui.toolkit.layout import across, centered, inset
from skirmish.ui.toolkit.scrolling import ListBox
from skirmish.ui.toolkit.ui import Ui

_ROW, _NUMBERS, _ARMY = 44, 44, 470  # a row's height, and the widths at its two ends
_MAX_COLUMN_WIDTH = 190
_DIM = mix(PANEL, MUTED, 0.7)  # the color of what is left out
_DIVIDER = mix(PANEL, RAISED, 0.7)
_ASKED = mix(PANEL, GOLD, 0.22)


class Corrections(NamedTuple):
    """What a click on each part of the table does."""

    row: Callable[[Row], object]
    column: Callable[[Column], object]
    cell: Callable[[Row, int], object]
    set_count: Callable[[Row, int], object]
    base: Callable[[Profile], object]


class SheetView:
    def __init__(self, correct: Corrections) -> None:
        self._correct = correct
        self._list: ListBox[Row] = ListBox(
            "Rows", _label, paint=self._draw_row, row=_ROW, open=correct.row
        )
        self.has_fixed_columns = False  # whether the player cannot say what a column holds
        self._first = 0  # the leftmost column in view
        self._wanted: int | None = None  # a column to bring into view
        self._spans: dict[int, tuple[float, float]] = {}  # each visible column's left and width
        self._prices: Prices | None = None

    def show(self, reading: Interpretation, place: SheetPart | None = None) -> None:
        """Show a new reading, and bring `place` into view."""
        self._game, self._rows = ruleset_named(reading.army.rules), reading.rows
        self._colors = reading.army.colors
        self._asked = {question.place for question in reading.questions}
        self._asked_rows = {p[1:3] for p in self._asked if p.thing not in ("column", "game", "tab")}
        self._longest: dict[int, str] = {}  # the longest cell of each column
        self._roles: dict[int, set[str]] = {}
        for row in reading.rows:
            for column in row.columns:
                number = column.place.column
                self._longest[number] = max(
                    self._longest.get(number, ""), row.cell(number), key=len
                )
                self._roles.setdefault(number, set()).add(column.kind)
        self._list.items = reading.rows
        if place or (self._list.index or 0) >= len(reading.rows):
            at = place or SheetPart("game")
            later = (n for n, row in enumerate(reading.rows) if row.place[1:3] >= at[1:3])
            self._list.fill(reading.rows, index := next(later, 0))
            self._list.pane.reveal((index - 3) * _ROW, (index + 3) * _ROW)  # with its neighbors
            self._wanted = at.column if at.thing in ("cell", "column") else None

    def draw(self, ui: Ui, rect: FRect, title: str, summary: str, prices: Prices | None) -> None:
        self._prices = prices
        ui.panel(rect)
        lines = layout.Column(inset(rect, 8), 4)
        sheet, army = across(lines.take(28, 0), None, _ARMY + 12)
        names, head = lines.take(12), lines.take(30, 6)
        ui.text(inset(sheet, 8, 0), title, 15, GOLD, "bold")
        ui.text(inset(army, 12, 0), "The army", 15, GOLD, "bold")
        ui.text(head.move_to(left=army.left + 12, width=_ARMY), summary, 14, MUTED)
        self._widths = {number: self._width_of(ui, number) for number in self._longest}
        self._lay_out(sheet.left + _NUMBERS, sheet.right - 12)
        self._draw_paging(ui, sheet)
        for column in self._columns_in_view(lines.rest.height):
            if span := self._spans.get(column.place.column):
                row = head if self.has_fixed_columns else names
                letter = row.move_to(left=span[0] + 8, width=span[1])
                ui.text(letter, column_letters(column.place.column), 11, MUTED)
                if not self.has_fixed_columns:
                    self._draw_role(ui, head.move_to(left=span[0], width=span[1] - 4), column)
        ui.line(lines.rest.topleft, lines.rest.topright)
        lines.take(0)
        self._army_left = army.left
        self._list.draw(ui, lines.rest)
        ui.line((army.left - 4, rect.top + 1), (army.left - 4, rect.bottom - 1))

    def _width_of(self, ui: Ui, number: int) -> float:
        roles = (ui.width_of(_role(kind), 13) + 32 for kind in self._roles[number])
        return min(_MAX_COLUMN_WIDTH, max(ui.width_of(self._longest[number][:40]) + 26, *roles))

    def _lay_out(self, left: float, right: float) -> None:
        """Place the columns that are in view. If all of them fit, they share the spare room."""
        numbers, room = sorted(self._widths), right - left
        if self._wanted in numbers:
            last = numbers.index(self._wanted or 0)
            self._first = min(self._first, last)
            while sum(self._widths[n] for n in numbers[self._first : last + 1]) > room:
                self._first += 1
        self._wanted, self._spans = None, {}
        spare = room - sum(self._widths.values())
        self._first = 0 if spare >= 0 else min(self._first, len(numbers) - 1)
        for number in numbers[self._first :]:
            width = self._widths[number] + min(60, max(0, spare) / len(numbers))
            if left + width > right + 1:
                break
            self._spans[number] = left, width
            left += width
        self._right = right

    def _draw_paging(self, ui: Ui, sheet: FRect) -> None:
        if len(self._spans) == len(self._widths):
            return
        shown = f"{column_letters(min(self._spans))} to {column_letters(max(self._spans))}"

        def step(way: int) -> Callable[[], object] | None:
            more = self._first > 0 if way < 0 else max(self._spans) < max(self._widths)
            first = max(0, self._first + way * max(1, len(self._spans) - 2))
            return partial(setattr, self, "_first", first) if more else None

        stepper(ui, FRect(sheet.right - 172, sheet.top, 160, sheet.height), "Columns", shown, step)

    def _columns_in_view(self, height: float) -> list[Column]:
        """The columns of the picked row if it is in view, and else those of the top row."""
        top, picked = int(self._list.pane.offset // _ROW), self._list.index or 0
        start = picked if top <= picked <= top + height / _ROW else top
        near = [*self._rows[start:], *reversed(self._rows[:start])]
        return next((row.columns for row in near if row.columns), [])

    def _draw_role(self, ui: Ui, rect: FRect, column: Column) -> None:
        label = f"Column {column_letters(column.place.column)}"
        pick = partial(self._correct.column, column)
        tip = (
            f"{label} is left out: {column.reason}" if column.reason else f"Say what {label} holds"
        )
        state = ui.add(Control(label, ui.px(rect), pick, tip=tip))
        face = {UNCLEAR: _ASKED, SKIP: PANEL}.get(column.kind, RAISED)
        ui.panel(rect, hover_color(face, state), GOLD if column.kind == UNCLEAR else RAISED, 7)
        words, mark = across(inset(rect, 8, 0), None, 8, gap=2)
        ui.text(words, _role(column.kind), 13, _text_color(column.kind, IVORY))
        chevron(ui, mark.center, (0, 1), MUTED)

    def _draw_row(self, ui: Ui, rect: FRect, row: Row) -> None:
        army = FRect(self._army_left + 6, rect.top, rect.right - self._army_left - 10, rect.height)
        if row.place.thing == "tab":
            ui.text(
                inset(rect, 8, 0),
                capitalized(row.cells[0]),
                15,
                _text_color(row.kind, IVORY),
                "bold",
            )
        else:
            ui.text(
                rect.move_to(width=_NUMBERS - 10), str(row.place.row + 1), 12, _DIM, align="right"
            )
            self._draw_cells(ui, rect, row)
        ui.line((rect.left + 8, rect.bottom + 1), (rect.right - 8, rect.bottom + 1), color=_DIVIDER)
        understood, menu = across(army, None, 30, gap=4)
        if row.entry:
            self._draw_entry(ui, understood, row, row.entry)
        else:
            asked = row.place in self._asked or row.place[1:3] in self._asked_rows
            words = {TITLES: "Column titles", TAB: "A tab", SKIP: f"Left out: {row.reason}"}
            text = words.get(row.kind, "Needs your answer" if asked else "Waits for its columns")
            color = GOLD if asked and row.kind != SKIP else MUTED
            ui.text(inset(understood, 6, 0), text, 13, color)
        change, slot = partial(self._correct.row, row), centered(menu, 30, 30)
        state = ui.add(Control(f"Change {_label(row)}", ui.px(slot), change, focusable=False))
        ui.panel(slot, hover_color(RAISED, state), None, 7)
        chevron(ui, slot.center, (0, 1), MUTED)

    def _draw_cells(self, ui: Ui, rect: FRect, row: Row) -> None:
        kinds = {column.place.column: column.kind for column in row.columns}
        if not kinds or (row.kind == SKIP and sum(map(bool, row.cells)) == 1):
            place = FRect(
                rect.left + _NUMBERS + 8, rect.top, self._right - rect.left - 60, rect.height
            )
            ui.text(
                place, "   ".join(filter(None, row.cells))[:300], 14, _text_color(row.kind, TEXT)
            )
            return
        for number, (left, width) in self._spans.items():
            slot = FRect(left, rect.top + 5, width - 4, rect.height - 10)
            text = row.cell(number)[:200]
            label = f"Cell {column_letters(number)}{row.place.row + 1}"
            edit = partial(self._correct.cell, row, number)
            tip = text if ui.width_of(text) > width - 20 else ""
            state = ui.add(Control(label, ui.px(slot), edit, tip=tip, focusable=False))
            if SheetPart("cell", *row.place[1:3], number) in self._asked:
                ui.panel(slot, _ASKED, GOLD, 6)
            elif state.pointed:
                ui.panel(slot, BACKGROUND, radius=6)
            color = _DIM if SKIP in (row.kind, kinds.get(number)) else TEXT
            ui.text(inset(slot, 8, 0), text, 14, color, "bold" if row.kind == TITLES else "regular")

    def _draw_entry(self, ui: Ui, rect: FRect, row: Row, entry: Entry) -> None:
        def step(way: int) -> Callable[[], object] | None:
            count = entry.count + way
            return partial(self._correct.set_count, row, count) if count else None

        picture, words, count = across(rect, 34, None, 100, gap=8)
        draw_portrait(ui, picture, entry.profile, self._colors)
        if self._game.is_free:
            words, base = across(words, None, 84, gap=8)
            self._draw_base(ui, centered(base, 84, 32), row, entry.profile)
        card, lines = (
            figure_rows.card_of(self._game, entry.profile),
            layout.Column(inset(words, 0, 2), 0),
        )
        name = lines.take(21)
        if points := figure_rows.points_of(self._game, entry, self._prices):
            name.width -= ui.text(name, f"{points} pts", 12, MUTED, align="right") + 8
        ui.text(name, entry.profile.name, 14, IVORY)
        plain = figure_rows.card_of(self._game, self._game.profile_type(name="")).stats[1:]
        stats = (f"{title} {value}" for value, title in card.stats if (value, title) not in plain)
        ui.text(lines.rest, " · ".join((*stats, *card.traits)), 12, MUTED)
        numbers = " · ".join((card.numbers, *card.traits))
        ui.add(Control("Figure", ui.px(words), tip=numbers, focusable=False))
        stepper(ui, centered(count, 100, 32), f"Count in {_label(row)}", str(entry.count), step)

    def _draw_base(self, ui: Ui, rect: FRect, row: Row, profile: Profile) -> None:
        tip = "Its base is a guess. Click to correct it." if row.is_base_guessed else "Its base"
        change = partial(self._correct.base, profile)
        state = ui.add(Control(f"Base in {_label(row)}", ui.px(rect), change, tip=tip))
        ui.panel(rect, hover_color(RAISED, state), None, 7)
        color = GOLD if row.is_base_guessed else TEXT
        ui.text(rect, base_text(profile.make_base()), 13, color, align="center")


def _label(row: Row) -> str:
    return row.cells[0] if row.place.thing == "tab" else f"row {row.place.row + 1}"


def _role(kind: str) -> str:
    return {SKIP: "Left out", UNCLEAR: "Which?"}.get(kind) or title_of_key(kind)


def _text_color(kind: str, usual: Color) -> Color:
    return {SKIP: _DIM, UNCLEAR: GOLD}.get(kind, usual)
