"""The panel in which a roll is clicked together or typed, with its odds and the saved rolls."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import pygame
from pygame import Event, FRect

from skirmish.errors import Refusal
from skirmish.tabletop.aids.editing import PutAid, RemoveAids, id_named
from skirmish.tabletop.aids.expression import MAX_LENGTH, Expression, Pool, Target, parse
from skirmish.tabletop.aids.rolling import RollDice, RollScatter, SavedRoll
from skirmish.tabletop.aids.throws import DiceRoll
from skirmish.tabletop.items import items_of
from skirmish.ui.art.palette import BAD, GOLD, INK, PANEL, RAISED, TEXT
from skirmish.ui.battle.aids import odds_chart
from skirmish.ui.battle.aids.aid_screen import AidScreen
from skirmish.ui.battle.aids.rows import GAP, ROW, draw_removable
from skirmish.ui.battle.commander import Commander
from skirmish.ui.toolkit.buttons import button, segments
from skirmish.ui.toolkit.controls import Callback, Control
from skirmish.ui.toolkit.dialogs import TextDialog
from skirmish.ui.toolkit.layout import Column, across, spread
from skirmish.ui.toolkit.scrolling import ScrollPane
from skirmish.ui.toolkit.text_field import TextField
from skirmish.ui.toolkit.ui import Ui

_FIELD = "Dice to roll"
_FACES = {faces: f"d{faces}" for faces in (3, 4, 6, 8, 10, 12, 20, 100)}
_BONUSES = {bonus: f"{bonus:+}".replace("-", "−") for bonus in range(-2, 7)}
_SCATTER_DISTANCES = {each: each for each in ("d6", "2d6", "3d6", "d10", "d20")}
_BARE_COUNT = re.compile(r"(\d+)(\s+\d+\+)?")  # such as "14", or "14 5+"
_MAX_SAVED_ROWS = 3
_CHART_ROOM = odds_chart.HEIGHT + GAP


class ScatterRow:
    """The scatter die's button, beside the dice that give the distance."""

    def __init__(self) -> None:
        self._distance = "2d6"

    def draw(
        self, ui: Ui, row: FRect, commander: Commander, roll: Callable[..., RollScatter]
    ) -> None:
        left, right = across(row, 76, None, gap=GAP)
        command = roll(self._distance, side=commander.rolling_side)
        tip = f"A hit one time in three. Otherwise, {self._distance} in a random direction."
        button(ui, left, "Scatter", partial(commander.apply, command), tip=tip)
        choose = partial(setattr, self, "_distance")
        segments(ui, right, "Scatter distance", _SCATTER_DISTANCES, self._distance, choose)


class _Field(TextField):
    def __init__(self, done: Callback, escape: Callback) -> None:
        super().__init__(_FIELD, "2d6", hint="12d6>=4", longest=MAX_LENGTH, done=done)
        self._escape = escape

    def _keys(self, event: Event) -> bool:
        if escapes := event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE:
            self._escape()
        return escapes or super()._keys(event)


class DicePanel:
    """The field has the roll. The buttons edit it, and those with a number roll that many dice."""

    title = "Dice"

    def __init__(self, screen: AidScreen, scatter: ScatterRow, close: Callback) -> None:
        self._screen, self._scatter = screen, scatter
        self._field = _Field(self.roll_typed, close)
        self._last = parse(self._field.text)  # the last roll that was made or clicked together
        self._saved = ScrollPane("Saved rolls")

    def focus(self) -> None:
        self._field.set(self._field.text)
        self._screen.app.ui.controls.focus = (_FIELD, 0)

    def roll_typed(self) -> None:
        self.roll(self._typed())

    def roll(self, expression: Expression, name: str = "") -> None:
        if commander := self._screen.commander:
            commander.apply(RollDice(str(expression), name, commander.rolling_side))
            self._show(expression)

    def count_out(self, roll: DiceRoll) -> None:
        """Make ready a die for each success of a roll, which may have been another player's."""
        if not self._current().counts_successes:
            self._show(roll.expression)
        self._show(self._with(count=roll.result))

    def height(self, commander: Commander, room: float) -> float:
        least = self.least_height(commander)
        return least + _CHART_ROOM if least + _CHART_ROOM <= room else min(least, room)

    def least_height(self, commander: Commander) -> float:
        """The height without the chart, which gives way to a result in a small window."""
        rows = min(_MAX_SAVED_ROWS, (len(items_of(commander.table.items, SavedRoll)) + 1) // 2)
        return 32 + (5 + rows) * (ROW + GAP)

    def draw(self, ui: Ui, room: FRect, commander: Commander) -> None:
        column = Column(room, GAP)
        field, roll, save = across(column.take(32), None, 54, 50, gap=GAP)
        has_chart = room.height > self.least_height(commander) + _CHART_ROOM / 2
        chart = column.take_last(odds_chart.HEIGHT) if has_chart else None
        self._field.draw(ui, field)
        button(ui, roll, "Roll", self.roll_typed, variant="primary", tip="Enter, or Shift + D")
        button(ui, save, "Save", partial(self._ask_name, commander), tip="Keep it as a button")
        self._draw_choices(ui, column)
        pointed = self._draw_counts(ui, column)
        self._scatter.draw(ui, column.take(ROW), commander, RollScatter)
        pointed = self._draw_saved(ui, column.rest, commander) or pointed
        pointed = pointed if ui.controls.pointing else None  # typing comes before a resting pointer
        if not chart:
            return
        try:
            odds_chart.draw_odds(ui, chart, pointed or self._typed())
        except Refusal as refusal:
            ui.paragraph(chart, str(refusal), 12.5, BAD)

    def _typed(self) -> Expression:
        """The roll in the field. A bare number counts dice of the last kind."""
        if not (found := _BARE_COUNT.fullmatch(text := self._field.text.strip())):
            return parse(text)
        pool = replace(self._last.pools[0], count=int(found[1]), keep=0, times=1)
        if pool.count < 1:
            raise Refusal("Roll at least one die")
        return parse(f"{replace(pool, target=None)}{found[2]}" if found[2] else str(pool))

    def _current(self) -> Expression:
        try:
            return self._typed()
        except Refusal:
            return self._last

    def _with(self, **fields: Any) -> Expression:
        """The present roll's first pool with some changes, and its bonus if it is added up."""
        current = self._current()
        pool = replace(current.pools[0], keep=0, times=1, **fields)
        if pool.target:
            return Expression((pool,))
        return Expression((pool,), current.bonus, current.target)

    def _show(self, expression: Expression) -> None:
        self._last = expression
        self._field.set(str(expression))
        controls = self._screen.app.ui.controls
        if controls.typing:  # the keys are shortcuts again
            controls.focus = None

    def _draw_choices(self, ui: Ui, column: Column) -> None:
        current = self._current()
        pool = current.pools[0]

        def set_faces(faces: int) -> None:
            count = 1 if faces >= 20 else pool.count
            self._show(Expression((Pool(count, faces),)))

        def set_target(number: int) -> None:
            self._show(self._with(target=Target(">=", number) if number else None))

        def set_bonus(bonus: int) -> None:
            self._show(replace(self._with(target=None), bonus=bonus))

        _draw_choice(ui, column.take(ROW), _FACES, pool.faces, set_faces)
        if pool.faces > 12:
            _draw_choice(ui, column.take(ROW), _BONUSES, current.bonus, set_bonus)
            return
        targets = {0: "Sum"} | {each: f"{each}+" for each in range(2, min(10, pool.faces) + 1)}
        target = pool.target
        chosen = 0 if not target else target.number if target.sign == ">=" else -1
        _draw_choice(ui, column.take(ROW), targets, chosen, set_target)

    def _draw_counts(self, ui: Ui, column: Column) -> Expression | None:
        """Draw a button for each number of dice. Returns the roll of one that is pointed at."""
        pointed, current = None, self._current().pools[0].count
        for first in (1, 11):
            for count, cell in enumerate(across(column.take(ROW), *[None] * 10, gap=2), first):
                roll = partial(self._roll_count, count)
                button(ui, cell, str(count), roll, on=count == current)
                if ui.px(cell.inflate(2, GAP)).collidepoint(ui.controls.pointer):
                    pointed = self._with(count=count)
        return pointed

    def _roll_count(self, count: int) -> None:
        self.roll(self._with(count=count))

    def _draw_saved(self, ui: Ui, room: FRect, commander: Commander) -> Expression | None:
        """Draw the saved rolls, two to a row. Returns the roll of one that is pointed at."""
        saved, pointed = list(items_of(commander.table.items, SavedRoll).items()), None
        with self._saved.open(ui, room, GAP) as column:
            for cell, (id, each) in column.take_grid(saved, 2, ROW, GAP):
                roll = partial(self.roll, parse(each.dice), each.name)
                remove = partial(commander.apply, RemoveAids((id,)))
                if draw_removable(ui, cell, each.name, roll, remove):
                    pointed = parse(each.dice)
        return pointed

    def _ask_name(self, commander: Commander) -> None:
        dice = str(self._typed())

        def save(name: str) -> None:
            roll = SavedRoll(name, dice)
            commander.apply(PutAid(roll, id_named(commander.table.items, roll)))

        self._screen.app.push(TextDialog(f"A name for {dice}", dice, "Save", save))


def _draw_choice(
    ui: Ui, row: FRect, choices: dict[int, str], chosen: int, change: Callable[[int], object]
) -> None:
    """Draw choices side by side, in less room than `segments` needs."""
    widths = [ui.width_of(text, 12.5, "bold") for text in choices.values()]
    ui.panel(row, PANEL, None, 8)
    for cell, (value, text) in zip(spread(row, widths), choices.items(), strict=True):
        state = ui.add(Control(text, ui.px(cell), partial(change, value)))
        if value == chosen or state.pointed:
            ui.panel(cell, GOLD if value == chosen else RAISED, None, 7)
        ui.text(cell, text, 12.5, INK if value == chosen else TEXT, "bold", "center")
