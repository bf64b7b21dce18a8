"""The armies' panels: each side's strength, its objectives, and its figures by profile."""

from collections.abc import Container, Sequence
from typing import Any

from pygame import FRect

from skirmish.engine.battle import AnyBattle
from skirmish.storage.images.sprites import emblem_of
from skirmish.tabletop.figures import Figure, Profile
from skirmish.text import capitalized
from skirmish.ui.art.palette import BORDER, GOLD, INK, IVORY, MUTED, RAISED, SIDES, TEXT
from skirmish.ui.common.token import draw_token
from skirmish.ui.toolkit.controls import Control
from skirmish.ui.toolkit.layout import Column, across, inset
from skirmish.ui.toolkit.scrolling import ScrollPane
from skirmish.ui.toolkit.ui import Ui

_HEAD, _PADDING, _MIN_HELP_HEIGHT = 80, 12, 136
_MAX_ROW, _MIN_ROW = 36, 24


class ArmyPanel:
    """One side's panel. It copies what it shows, so it reveals nothing that is yet to be shown."""

    def __init__(self, side: int) -> None:
        self.side = side
        self.pointed: list[Figure[Any]] = []  # the figures of the row under the pointer
        self._pane = ScrollPane(f"Army {side + 1}", stop=False)

    def refresh(self, battle: AnyBattle) -> None:
        side, scenario = self.side, battle.scenario
        self._name, self._grid = battle.side_name(side), battle.map.grid
        self.status = battle.game.standing(battle, side)
        self._objectives = [
            f"{capitalized(scenario.describe(each))}: {battle.progress(side, each).text}"
            for each in scenario.sides[side].objectives
        ]
        entries = scenario.sides[side].army.entries
        groups: dict[Profile, list[Figure[Any]]] = {each.profile: [] for each in entries}
        for figure in (*battle.figures.values(), *(gone.figure for gone in battle.departures)):
            if figure.side == side:
                groups.setdefault(figure.profile, []).append(figure)
        self.groups = [figures for figures in groups.values() if figures]  # one for each profile

    def height(self, ui: Ui, width: float, row: float) -> float:
        text = sum(ui.height_of(each, width - 2 * _PADDING, 12) + 3 for each in self._objectives)
        return _HEAD + text + len(self.groups) * row + 14

    def draw(self, ui: Ui, box: FRect, player: str, on_table: Container[str], row: float) -> None:
        column = Column(inset(box, _PADDING, 6), 0)
        self._draw_head(ui, Column(column.take(_HEAD), 0), player)
        self.pointed = []
        with self._pane.open(ui, column.rest, 0) as rows:
            for text in self._objectives:
                ui.paragraph(rows.take(ui.height_of(text, rows.width, 12), 3), text, 12, GOLD)
            for group in self.groups:
                if (rect := rows.take(row)).colliderect(box):
                    self._draw_group(ui, rect, group, on_table)

    def _draw_head(self, ui: Ui, head: Column, player: str) -> None:
        status = self.status
        ui.text(head.take(28), self._name, 17, style="title")
        line = head.take(20, 3)
        line.width -= ui.text(line, status.text, 12.5, MUTED, align="right") + 6
        ui.text(line, player, 12.5, MUTED)
        bar = head.take(8, 3)
        ui.panel(bar, BORDER, None, 4)
        full = FRect(bar.topleft, (bar.width * min(1, max(0, status.left)), bar.height))
        ui.panel(full, SIDES[self.side].color, None, 4)
        if status.breaks_at is not None:
            tick = (bar.left + bar.width * status.breaks_at - 1, bar.top - 3, 2, bar.height + 6)
            ui.surface.fill(IVORY, ui.px(tick))
        foot = head.take(16)
        if status.badge:
            foot, badge = across(foot, None, ui.width_of(status.badge, 11, "bold") + 12, gap=4)
            ui.panel(badge, GOLD, None, 8)
            ui.text(badge, status.badge, 11, INK, "bold", "center")
        ui.text(foot, status.note, 11, MUTED)

    def _draw_group(
        self, ui: Ui, row: FRect, group: list[Figure[Any]], on_table: Container[str]
    ) -> None:
        profile, left = group[0].profile, [each for each in group if each.id in on_table]
        if ui.add(Control(profile.name, ui.px(row), focusable=False)).pointed:
            ui.panel(row, RAISED, None, 6)
            self.pointed = left or group
        emblem, text = across(inset(row, 3, 0), row.height * 0.8, None)
        draw_token(ui, emblem, emblem_of(profile), self.side, square=self._grid)
        text.width -= ui.text(text, f"{len(left)} of {len(group)}", 13, MUTED, align="right")
        ui.text(text, profile.name, 13.5, TEXT if left else MUTED)


def share_room(ui: Ui, column: Column, panels: Sequence[ArmyPanel]) -> tuple[list[FRect], float]:
    """Take a box for each panel from a column. Returns the boxes and the height of their rows."""
    sides = len(panels)
    room = column.rest.height - _MIN_HELP_HEIGHT - sides * column.gap
    heads = sum(each.height(ui, column.width, 0) for each in panels)
    rows = max(1, sum(len(each.groups) for each in panels))
    row = min(_MAX_ROW, max(_MIN_ROW, int((room - 10 * sides - heads) / rows)))
    wanted = [each.height(ui, column.width, row) for each in panels]
    spare = room - sum(wanted)  # negative if the panels must scroll
    return [column.take(min(each, max(room / sides, each + spare))) for each in wanted], row
