"""The battle log. Only the lines in view are put into words, so a long one costs no more."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import takewhile
from typing import NamedTuple

from pygame import FRect

from skirmish.tabletop.events import JournalLine, Report
from skirmish.ui.art import dice
from skirmish.ui.art.palette import BORDER, GOLD, IVORY, MUTED, RAISED, SIDES, mix
from skirmish.ui.battle.panels.folding import Folder
from skirmish.ui.toolkit.buttons import button
from skirmish.ui.toolkit.controls import Control
from skirmish.ui.toolkit.layout import Column, across, inset
from skirmish.ui.toolkit.ui import Ui

_DIE, _DICE_ABREAST = 20, 4
_TURN_RULE, _INDENT, _SPACING, _NOTCH = 24, 10, 8, 48


class _Entry(NamedTuple):
    first: int  # the number of its first line
    line: JournalLine  # its last
    report: Report
    title: float  # the heights of its parts
    detail: float  # 0 if it is short enough to go beside the title
    opens_turn: bool

    @property
    def height(self) -> float:
        return self.title + self.detail + _SPACING + _TURN_RULE * self.opens_turn


class Log:
    """It keeps to the newest line unless it has been scrolled back."""

    def __init__(self, open_rule: Callable[[str], object]) -> None:
        self.pointed: Report | None = None
        self._open_rule = open_rule
        self._back = 0.0
        self._told = 0
        self._entries: dict[int, _Entry] = {}
        self._folder = Folder()
        self._measured_for = (0.0, 0.0)

    def scroll(self, notches: float) -> None:
        self._back = max(0, self._back + notches * _NOTCH)

    def draw(self, ui: Ui, box: FRect, lines: Sequence[JournalLine], told: int) -> None:
        ui.panel(box)
        ui.add(Control("Battle log", ui.px(box), wheel=self.scroll, focusable=False))
        column = Column(inset(box, 12, 8), 2)
        heading, view = column.take(24), column.rest
        if (view.width, ui.scale) != self._measured_for:
            self._measured_for, self._entries = (view.width, ui.scale), {}
        if self._back and told > self._told:
            new = takewhile(lambda each: each.first >= self._told, self._newest(ui, lines, told))
            self._back += sum(each.height for each in new)
        self._told, self.pointed = told, None
        ui.text(heading, "Battle log", 14, GOLD, "bold")
        ui.surface.set_clip(ui.px(view.inflate(12, 0)))
        for top, each in self._in_view(view, self._newest(ui, lines, told)):
            self._draw_entry(ui, FRect(view.left, top, view.width, each.height), each)
        ui.surface.set_clip(None)
        if self._back:
            latest = across(heading, None, 70)[1]
            button(ui, latest, "Latest", partial(self.scroll, -self._back))

    def _newest(self, ui: Ui, lines: Sequence[JournalLine], told: int) -> Iterator[_Entry]:
        while told:
            entry = self._entry(ui, lines, told - 1)
            told = entry.first
            yield entry

    def _in_view(self, view: FRect, newest: Iterator[_Entry]) -> list[tuple[float, _Entry]]:
        """The entries that show, each with its top. Unless scrolled back, they show whole."""
        stack: list[tuple[float, _Entry]] = []
        height = 0.0
        for each in newest:
            if stack and not self._back and height + each.height - _SPACING > view.height:
                break
            height += each.height
            stack.append((height, each))
            if height >= self._back + view.height:
                break
        self._back = min(self._back, max(0, height - view.height))
        bottom = view.top + (view.height + self._back if self._back else height)
        return [(bottom - above, each) for above, each in reversed(stack) if above > self._back]

    def _entry(self, ui: Ui, lines: Sequence[JournalLine], number: int) -> _Entry:
        line, known = lines[number], self._entries.get(number)
        if known is None or known.line is not line:
            first, report = self._folder.ending_at(lines, number)
            width = self._measured_for[0] - _INDENT
            count = sum(len(roll.dice) for roll in report.rolls)
            title = ui.height_of(report.title, width - _dice_width(report), 13)
            title = max(title, -(-count // _DICE_ABREAST) * (_DIE + 2))
            both = ui.width_of(report.title, 13) + ui.width_of(report.detail, 12) + 10
            beside = not count and both <= width and "\n" not in report.detail
            detail = ui.height_of(report.detail, width, 12) if report.detail and not beside else 0
            opens = bool(line.turn) and (not first or lines[first - 1].turn != line.turn)
            known = self._entries[number] = _Entry(first, line, report, title, detail, opens)
        return known

    def _draw_entry(self, ui: Ui, box: FRect, entry: _Entry) -> None:
        column, report = Column(box, 0), entry.report
        if entry.opens_turn:
            rule = column.take(_TURN_RULE)
            width = ui.text(rule, f"Turn {entry.line.turn}", 11, MUTED, "bold")
            ui.surface.fill(
                BORDER, ui.px((rule.left + width + 8, rule.centery, rule.w - width - 8, 1))
            )
        row = column.take(entry.title + entry.detail)
        read = partial(self._open_rule, report.rule) if report.rule else None
        around = row.inflate(10, _SPACING - 2)
        if ui.add(Control(report.title, ui.px(around), read, focusable=False)).pointed:
            self.pointed = report
            ui.panel(around, RAISED, None, 6)
        color = BORDER if report.side is None else SIDES[report.side].bright
        ui.surface.fill(color, ui.px((row.left, row.top + 2, 3, row.height - 3)))
        words = Column((row.left + _INDENT, row.top, row.width - _INDENT, row.height), 0)
        title = words.take(entry.title)
        _draw_dice(ui, title, report)
        title.width -= _dice_width(report)
        ui.paragraph(title, report.title, 13)
        if entry.detail:
            ui.paragraph(words.rest, report.detail, 12, MUTED)
        elif report.detail:
            ui.text(title, report.detail, 12, MUTED, align="right")
        if report.rule and self.pointed is report:
            _draw_rule(ui, around, f"Rule {report.rule}")


def _draw_rule(ui: Ui, box: FRect, words: str) -> None:
    tag = FRect(0, 0, ui.width_of(words, 11) + 12, 16).move_to(midright=box.bottomright)
    ui.panel(tag.move(0, -4), BORDER, None, 6)
    ui.text(tag.move(0, -4), words, 11, GOLD, align="center")


def _dice_width(report: Report) -> float:
    return min(_DICE_ABREAST, sum(len(roll.dice) for roll in report.rolls)) * (_DIE + 3)


def _draw_dice(ui: Ui, box: FRect, report: Report) -> None:
    """A failed roll is grey."""
    faces = [(face, roll.passed) for roll in report.rolls for face in roll.dice]
    left = box.right - _dice_width(report) + 3
    for number, (face, passed) in enumerate(faces):
        row, place = divmod(number, _DICE_ABREAST)
        spot = ui.px((left + place * (_DIE + 3), box.top + row * (_DIE + 2), _DIE, _DIE))
        color = mix(IVORY, MUTED, 0.9) if passed is False else IVORY
        ui.surface.blit(dice.face(face, round(_DIE * ui.scale), color), spot)
