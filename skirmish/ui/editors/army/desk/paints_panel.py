"""The army's colors, the paints on one figure, and the means to change the selected one."""

import re
from collections.abc import Callable, Hashable
from dataclasses import replace
from functools import lru_cache, partial

from pygame import FRect

from skirmish.errors import Refusal
from skirmish.miniatures import ArmyColors, Kit, KitError
from skirmish.miniatures.colors import ARMY_PAINTS, SCHEMES, color_text, read_color
from skirmish.miniatures.drawing import paints_on
from skirmish.miniatures.palette import paint_of, paint_title
from skirmish.tabletop.armies import Army
from skirmish.ui.art.palette import BORDER, GOLD, PANEL, RAISED, TEXT, Color, mix
from skirmish.ui.common.page import heading
from skirmish.ui.editors.editor import Editor
from skirmish.ui.toolkit.buttons import button
from skirmish.ui.toolkit.color_picker import ColorPicker, swatch
from skirmish.ui.toolkit.controls import Control
from skirmish.ui.toolkit.layout import Column, across, inset
from skirmish.ui.toolkit.scrolling import ScrollPane
from skirmish.ui.toolkit.ui import Ui

_SWATCHES = (
    {
        "Crimson": "#b81c2c", "Orange": "#e67018", "Yellow": "#f4cc34", "Lime": "#8cbc3c",
        "Green": "#248440", "Teal": "#149c9c", "Sky": "#7cbcf0", "Blue": "#2c62cc",
        "Purple": "#8038b0", "Rose": "#f07ca4",
    },
    {
        "Wine": "#681828", "Rust": "#9c4420", "Ocher": "#c09438", "Olive": "#6c7440",
        "Forest": "#1c4c30", "Navy": "#1c2c64", "Black": "#2a282e", "Slate": "#5c6474",
        "Silver": "#b8c0cc", "White": "#f4f0e6",
    },
    {
        "Pale skin": "#f6d0b4", "Fair skin": "#eab088", "Tan skin": "#c88c5c",
        "Brown skin": "#945c38", "Dark skin": "#5c3824", "Orc green": "#5c9c40",
        "Troll blue": "#6c9ca8", "Blond": "#e0bc62", "Chestnut": "#6e4220", "Bone": "#e4d8b4",
    },
)  # fmt: skip
_ROW = 26


class PaintsPanel:
    def __init__(self, editor: Editor[Army], set_kit: Callable[[Kit, Hashable], object]) -> None:
        """`set_kit` takes the figure's new kit, and the run of changes that it is undone with."""
        self._editor, self._draft, self._set_kit = editor, editor.draft, set_kit
        self._paint = "army"
        self._kit = Kit()
        self._pane = ScrollPane("Paints")
        self._picker = ColorPicker(partial(self._set_color, run="drag"), self._draft.end_run)

    @property
    def _colors(self) -> ArmyColors:
        return self._draft.value.colors or ArmyColors()

    def draw(self, ui: Ui, column: Column, kit: Kit) -> None:
        self._kit, paints = kit, _own_paints(replace(kit, colors=()))
        if self._paint not in (*ARMY_PAINTS, *paints):
            self._paint = "army"
        heading(ui, column, "Army colors")
        self._draw_schemes(ui, column.take(_ROW))
        self._draw_paints(ui, column.take(_ROW, 12), ARMY_PAINTS)
        self._draw_color(ui, Column(column.take_last(min(380, column.rest.height * 0.58), 8), 4))
        heading(ui, column, "This figure's paints")
        with self._pane.open(ui, column.rest, 2) as rows:
            for first in range(0, len(paints), 2):
                self._draw_paints(ui, rows.take(_ROW), paints[first : first + 2])

    def _draw_schemes(self, ui: Ui, row: FRect) -> None:
        cells = across(row, *[None] * len(SCHEMES), gap=4)
        for cell, (title, scheme) in zip(cells, SCHEMES.items(), strict=True):
            pick, chosen = partial(self._set_colors, scheme), scheme == self._draft.value.colors
            swatch(ui, cell, title, (scheme.army, scheme.trim), pick, chosen=chosen)

    def _draw_paints(self, ui: Ui, row: FRect, paints: tuple[str, ...]) -> None:
        for cell, paint in zip(across(row, None, None, gap=4), paints, strict=False):
            title, chosen = paint_title(paint), paint == self._paint
            state = ui.add(Control(title, ui.px(cell), partial(setattr, self, "_paint", paint)))
            if chosen or state.pointed:
                face = mix(PANEL, GOLD, 0.16) if chosen else RAISED
                ui.panel(cell, face, GOLD if chosen else None, 7)
            sample, words = across(inset(cell, 4), 18, None, gap=7)
            ui.panel(sample, self._color_of(paint), BORDER, 4)
            ui.text(words, title, 13, GOLD if chosen else TEXT)

    def _draw_color(self, ui: Ui, column: Column) -> None:
        """Draw the swatches, the picker and the field that change the selected paint."""
        ui.line(column.rest.topleft, column.rest.topright)
        column.take(0, 6)
        heading(ui, column, paint_title(self._paint))
        current = self._color_of(self._paint)
        for swatches in _SWATCHES:
            cells = across(column.take(22), *[None] * len(swatches), gap=4)
            for cell, (title, written) in zip(cells, swatches.items(), strict=True):
                color = read_color(written)
                pick = partial(self._set_color, color)
                swatch(ui, cell, title, (color,), pick, chosen=color == current)
        field, follow, reset = across(column.take_last(34, 10), 88, None, 62, gap=6)
        self._picker.draw(ui, column.rest.move(0, 6).clip(column.rest), current)
        self._editor.field(ui, field, "Color", color_text(current), self._type_color)
        if self._paint not in ARMY_PAINTS:
            own = dict(self._kit.colors).get(self._paint)
            wear = partial(self._set_kit, self._with_paint("army"), None)
            tip = "Keep this paint the same as the army's color"
            button(ui, follow, "As the army", wear, tip=tip, on=own == "army")
            plain = partial(self._set_kit, self._kit.without_color(self._paint), None)
            button(ui, reset, "Reset", plain if own else None)

    def _color_of(self, paint: str) -> Color:
        return paint_of(Kit() if paint in ARMY_PAINTS else self._kit, self._colors, paint).color

    def _with_paint(self, written: str) -> Kit:
        return self._kit.changed({"colors": {self._paint: written}})

    def _type_color(self, text: str) -> None:
        try:
            self._set_color(read_color(text), "typing")
        except KitError as error:
            if not re.fullmatch("#?[0-9a-fA-F]{0,5}", text.strip()):  # it may be half typed
                raise Refusal(str(error)) from error

    def _set_color(self, color: Color, run: str = "") -> None:
        whole_run = (run, self._paint) if run else None
        if self._paint in ARMY_PAINTS:
            self._set_colors(replace(self._colors, **{self._paint: color}), whole_run)
        else:
            self._set_kit(self._with_paint(color_text(color)), whole_run)

    def _set_colors(self, colors: ArmyColors, run: Hashable = None) -> None:
        self._draft.change(replace(self._draft.value, colors=colors), run)


@lru_cache(maxsize=16)
def _own_paints(kit: Kit) -> tuple[str, ...]:
    return tuple(paint for paint in paints_on(kit) if paint not in ARMY_PAINTS)
