"""The roster: each side's strength, and its figures by profile."""

from collections.abc import Sequence

from pygame import FRect

from skirmish.tabletop.free_profile import unit_name
from skirmish.ui.art.palette import MUTED, RAISED, TEXT, bright
from skirmish.ui.battle.panels.standing import Group, Standing, draw_strength
from skirmish.ui.common.portrait import draw_portrait
from skirmish.ui.toolkit.controls import Control
from skirmish.ui.toolkit.layout import Column, across, inset
from skirmish.ui.toolkit.scrolling import ScrollPane
from skirmish.ui.toolkit.ui import Ui

_HEAD, _ROW = 60, 36


class Roster:
    def __init__(self) -> None:
        self.pointed: Group | None = None  # the group whose row is under the pointer
        self._pane = ScrollPane("Roster rows", stop=False)

    def height(self, sides: Sequence[Standing]) -> float:
        return sum(_HEAD + _ROW * len(side.groups) for side in sides)

    def draw(self, ui: Ui, box: FRect, sides: Sequence[Standing]) -> None:
        with self._pane.open(ui, box, 0) as rows:
            for side in sides:
                _draw_head(ui, Column(rows.take(_HEAD), 0), side)
                for group in side.groups:
                    if ui.is_visible(row := rows.take(_ROW)):
                        self._draw_group(ui, row, group, side)

    def _draw_group(self, ui: Ui, row: FRect, group: Group, side: Standing) -> None:
        profile, standing, gone = group
        if ui.add(Control(profile.name, ui.px(row), focusable=False)).pointed:
            ui.panel(row, RAISED, None, 6)
            self.pointed = group
        picture, text = across(inset(row, 2), _ROW - 4, None)
        draw_portrait(ui, picture, profile, side.colors)
        count = f"{len(standing)} of {len(standing) + len(gone)} "
        if waiting := side.waiting(group):
            count = f"{len(standing)}, and " * bool(standing) + f"{waiting} in reserve "
        text.width -= ui.text(text, count, 13, MUTED, align="right") + 6
        used = ui.text(text, profile.name, 13.5, TEXT if standing else MUTED) + 8
        if (unit := unit_name(profile)) not in ("", profile.name) and text.width - used > 40:
            ui.text(text.move(used, 0).clip(text), unit, 11.5, MUTED)


def _draw_head(ui: Ui, head: Column, side: Standing) -> None:
    head.take(4)
    line = head.take(22, 3)
    line.width -= ui.text(line, side.player, 12, MUTED, align="right") + 6
    ui.text(line, side.name, 14.5, bright(side.colors), "title")
    draw_strength(ui, head.take(6, 3), side)
    status = " · ".join(filter(None, (side.status.text, side.status.note)))
    ui.text(head.take(18), status, 11.5, MUTED)
