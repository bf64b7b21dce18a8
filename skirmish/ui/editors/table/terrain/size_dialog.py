"""The dialog for the table's size. It says first what a smaller table would cut off."""

from dataclasses import replace
from functools import partial
from typing import Any

from skirmish.errors import Refusal
from skirmish.geometry.area_edits import on_table
from skirmish.geometry.map import Map
from skirmish.storage.formats.maps import check_size
from skirmish.storage.lengths import length
from skirmish.storage.where import Where
from skirmish.text import counted
from skirmish.ui.art.palette import BAD, GOLD, MUTED
from skirmish.ui.editors.table.editor import TableEditor
from skirmish.ui.toolkit.buttons import button
from skirmish.ui.toolkit.dialogs import Dialog
from skirmish.ui.toolkit.layout import across
from skirmish.ui.toolkit.text_field import TextField
from skirmish.ui.toolkit.ui import Ui

_TABLES = ((24, 24), (36, 36), (48, 36), (48, 48), (72, 48))
_GRIDS = ((6, 6), (8, 8), (8, 10), (12, 10), (16, 12))


class SizeDialog(Dialog):
    def __init__(self, editor: TableEditor[Any]) -> None:
        self._editor, self._map = editor, editor.map
        self._fields = {
            label: TextField(label, f"{size:g}", longest=12, done=self._accept)
            for label, size in (("Width", self._map.width), ("Height", self._map.height))
        }

    def draw(self, ui: Ui) -> None:
        column, grid = self.frame(ui, "The table's size", 460, 214), self._map.grid
        cells = across(column.take(40, 12), 48, None, 66, None)
        for title, slot, label in zip(cells[::2], cells[1::2], self._fields, strict=True):
            ui.text(title, label, 14, MUTED, align="right")
            self._fields[label].draw(ui, slot, autofocus=True)
        usual, typed = _GRIDS if grid else _TABLES, [each.text for each in self._fields.values()]
        cells = across(column.take(34, 14), *[None] * len(usual))
        for cell, size in zip(cells, usual, strict=True):
            on = typed == [str(each) for each in size]
            button(ui, cell, f"{size[0]} by {size[1]}", partial(self._fill, size), on=on)
        try:
            lost = len(set(self._map.areas) - set(self._resized().areas))
        except Refusal as refusal:
            self.draw_buttons(ui, column, "Resize", None)
            ui.paragraph(column.rest, str(refusal), 13, BAD)
            return
        self.draw_buttons(ui, column, "Resize", self._accept)
        words = "In squares." if grid else "In inches, or with a unit such as cm."
        words += " The north-west corner stays where it is."
        loss = f"{counted(lost, 'area')} would be cut off. Undo would put that right."
        ui.paragraph(column.rest, loss if lost else words, 13, GOLD if lost else MUTED)

    def _fill(self, size: tuple[int, int]) -> None:
        for field, number in zip(self._fields.values(), size, strict=True):
            field.set(str(number))

    def _resized(self) -> Map:
        sizes = []
        for label, field in self._fields.items():
            sizes.append(round(length(field.text, Where(label)), 2))
            if sizes[-1] < 1:
                raise Where(label).refusal("should be at least 1")
        map = replace(self._map, width=sizes[0], height=sizes[1])
        check_size(map, Where(""))
        kept = (on_table(area, map) for area in map.areas)
        return replace(map, areas=tuple(filter(None, kept)))

    def _accept(self) -> None:
        self.close_then(self._editor.set_map, self._resized())
