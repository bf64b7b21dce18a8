"""The battle log. Only the lines in view are put into words, so a long one costs no more."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import takewhile
from typing import NamedTuple

from pygame import FRect

from skirmish.miniatures import ArmyColors
from skirmish.tabletop.aids.rolling import LOOSE
from skirmish.tabletop.events import JournalLine, Report
from skirmish.ui.art import dice
from skirmish.ui.art.palette import BORDER, GOLD, IVORY, MUTED, RAISED, bright, mix
from skirmish.ui.battle.panels.log_grouping import group_ending_at
from skirmish.ui.toolkit.buttons import button
from skirmish.ui.toolkit.controls import Control
from skirmish.ui.toolkit.layout import Column, across, centered
from skirmish.ui.toolkit.ui import Ui

_DIE, _DICE_PER_ROW = 20, 4
_TURN_HEADING, _INDENT, _SPACING, _NOTCH = 24, 10, 8, 48


class _Row(NamedTuple):
    """One row of the log, measured. It shows one journal line, or a group of similar moves."""

    first: int  # the index of its first journal line
    line: JournalLine  # its last journal line
    report: Report
    title: float  # the height of the title
    detail: float  # the height of the detail, or 0 if that fits beside the title
    opens_turn: bool

    @property
    def height(self) -> float:
        return self.title + self.detail + _SPACING + _TURN_HEADING * self.opens_turn


class Log:
    """The log shows the newest line, unless the player has scrolled back."""

    def __init__(self, open_rule: Callable[[str], object], colors: Sequence[ArmyColors]) -> None:
        self._colors = colors
        self.pointed: Report | None = None
        self._open_rule = open_rule
        self._scrolled = 0.0
        self._line_count = 0
        self._rows: dict[int, _Row] = {}
        self._measured_for = (0.0, 0.0)

    def scroll(self, notches: float) -> None:
        self._scrolled = max(0, self._scrolled + notches * _NOTCH)

    def draw(self, ui: Ui, view: FRect, journal: Sequence[JournalLine], line_count: int) -> None:
        ui.add(Control("Battle log", ui.px(view), wheel=self.scroll, focusable=False))
        if (view.width, ui.scale) != self._measured_for:
            self._measured_for, self._rows = (view.width, ui.scale), {}
        if self._scrolled and line_count > self._line_count:
            rows = self._newest_first(ui, journal, line_count)
            new = takewhile(lambda row: row.first >= self._line_count, rows)
            self._scrolled += sum(each.height for each in new)
        self._line_count, self.pointed = line_count, None
        ui.surface.set_clip(ui.px(view.inflate(12, 0)))
        for top, each in self._in_view(view, self._newest_first(ui, journal, line_count)):
            self._draw_row(ui, FRect(view.left, top, view.width, each.height), each)
        ui.surface.set_clip(None)
        if self._scrolled:
            latest = centered(view, 80, 26).move_to(bottom=view.bottom)
            button(ui, latest, "Latest", partial(self.scroll, -self._scrolled), on=True)

    def _newest_first(
        self, ui: Ui, journal: Sequence[JournalLine], line_count: int
    ) -> Iterator[_Row]:
        while line_count:
            row = self._row_ending_at(ui, journal, line_count - 1)
            line_count = row.first
            yield row

    def _in_view(self, view: FRect, rows: Iterator[_Row]) -> list[tuple[float, _Row]]:
        """The rows that show, each with its top. Unless scrolled back, all of them show whole."""
        stack: list[tuple[float, _Row]] = []
        height = 0.0
        for each in rows:
            if stack and not self._scrolled and height + each.height - _SPACING > view.height:
                break
            height += each.height
            stack.append((height, each))
            if height >= self._scrolled + view.height:
                break
        self._scrolled = min(self._scrolled, max(0, height - view.height))
        bottom = view.top + (view.height + self._scrolled if self._scrolled else height)
        return [(bottom - above, each) for above, each in reversed(stack) if above > self._scrolled]

    def _row_ending_at(self, ui: Ui, journal: Sequence[JournalLine], index: int) -> _Row:
        # An undo puts another line at the same index.
        line, known = journal[index], self._rows.get(index)
        if known is None or known.line is not line:
            first, report = group_ending_at(journal, index)
            width = self._measured_for[0] - _INDENT
            count = len(_faces(report))
            title = ui.height_of(report.title, width - _dice_width(report), 13)
            title = max(title, math.ceil(count / _DICE_PER_ROW) * (_DIE + 2))
            both = ui.width_of(report.title, 13) + ui.width_of(report.detail, 12) + 10
            beside = not count and both <= width and "\n" not in report.detail
            detail = ui.height_of(report.detail, width, 12) if report.detail and not beside else 0
            opens = bool(line.turn) and (not first or journal[first - 1].turn != line.turn)
            known = self._rows[index] = _Row(first, line, report, title, detail, opens)
        return known

    def _draw_row(self, ui: Ui, box: FRect, row: _Row) -> None:
        column, report = Column(box, 0), row.report
        if row.opens_turn:
            heading = column.take(_TURN_HEADING)
            width = ui.text(heading, f"Turn {row.line.turn}", 11, MUTED, "bold")
            rest = across(heading, width, None)[1]
            ui.surface.fill(BORDER, ui.px((*rest.midleft, rest.width, 1)))
        body = column.take(row.title + row.detail)
        read = partial(self._open_rule, report.rule) if report.rule else None
        around = body.inflate(10, _SPACING - 2)
        if ui.add(Control(report.title, ui.px(around), read, focusable=False)).pointed:
            self.pointed = report
            ui.panel(around, RAISED, None, 6)
        color = BORDER if report.side is None else bright(self._colors[report.side])
        ui.surface.fill(color, ui.px((body.left, body.top + 2, 3, body.height - 3)))
        words = Column((body.left + _INDENT, body.top, body.width - _INDENT, body.height), 0)
        title = words.take(row.title)
        _draw_dice(ui, title, report)
        title.width -= _dice_width(report)
        ui.paragraph(title, report.title, 13)
        if row.detail:
            ui.paragraph(words.rest, report.detail, 12, MUTED)
        elif report.detail:
            ui.text(title, report.detail, 12, MUTED, align="right")
        if report.rule and self.pointed is report:
            _draw_rule_tag(ui, around, f"Rule {report.rule}")


def _draw_rule_tag(ui: Ui, box: FRect, words: str) -> None:
    tag = FRect(0, 0, ui.width_of(words, 11) + 12, 16).move_to(midright=box.bottomright)
    ui.panel(tag.move(0, -4), BORDER, None, 6)
    ui.text(tag.move(0, -4), words, 11, GOLD, align="center")


def _faces(report: Report) -> list[tuple[int, bool | None]]:
    """The dice to draw, with whether each passed. A large loose pool is left to the words."""
    faces = [(face, roll.passed) for roll in report.rolls for face in roll.dice]
    return [] if len(faces) > _DICE_PER_ROW and report.rolls[0].purpose == LOOSE else faces


def _dice_width(report: Report) -> float:
    return min(_DICE_PER_ROW, len(_faces(report))) * (_DIE + 3)


def _draw_dice(ui: Ui, box: FRect, report: Report) -> None:
    """Draw a report's dice at the right of a box. Those of a failed roll are grey."""
    faces = _faces(report)
    left = box.right - _dice_width(report) + 3
    for index, (face, passed) in enumerate(faces):
        down, along = divmod(index, _DICE_PER_ROW)
        spot = ui.px((left + along * (_DIE + 3), box.top + down * (_DIE + 2), _DIE, _DIE))
        color = mix(IVORY, MUTED, 0.9) if passed is False else IVORY
        ui.surface.blit(dice.face(face, round(_DIE * ui.scale), color), spot)
