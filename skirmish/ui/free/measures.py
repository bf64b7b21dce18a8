"""Choosing a free table's unit of length and its cohesion."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from skirmish.tabletop.items import Measures
from skirmish.ui.toolkit.buttons import segments, stepper
from skirmish.ui.toolkit.controls import Callback
from skirmish.ui.toolkit.dialogs import Dialog
from skirmish.ui.toolkit.form import setting_row, settings_of
from skirmish.ui.toolkit.layout import Column
from skirmish.ui.toolkit.ui import Ui

_STEP = 0.5  # in the table's unit


def draw_measures(
    ui: Ui, column: Column, measures: Measures, change: Callable[[Measures], object]
) -> None:
    def step(direction: int) -> Callback | None:
        steps = round(measures.cohesion * measures.factor / _STEP) + direction
        new = replace(measures, cohesion=round(steps * _STEP / measures.factor, 4))
        return partial(change, new) if 0 <= new.cohesion <= gap.schema["maximum"] else None

    def choose(name: Any) -> None:
        change(replace(measures, unit=name))

    unit, gap = settings_of(Measures)
    _, slot = setting_row(ui, column, unit.title, "", 190)
    segments(ui, slot, unit.title, unit.choices, measures.unit, choose)
    _, slot = setting_row(ui, column, gap.title, gap.description, 132)
    shown = measures.text(measures.cohesion) if measures.cohesion else "None"
    stepper(ui, slot, gap.title, shown, step)


class MeasuresDialog(Dialog):
    def __init__(self, measures: Measures, then: Callable[[Measures], object]) -> None:
        self._first, self._measures, self._then = measures, measures, then

    def draw(self, ui: Ui) -> None:
        column = self.frame(ui, "Lengths", 460, 150)
        draw_measures(ui, column, self._measures, partial(setattr, self, "_measures"))
        accept = partial(self.close_then, self._then, self._measures)
        self.draw_buttons(
            ui, column, "Done", self.back if self._measures == self._first else accept
        )
