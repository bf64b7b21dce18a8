"""The armies' panels: each side's strength, its objectives, and its figures by profile."""

from collections.abc import Container, Mapping, Sequence
from typing import Any, NamedTuple

from pygame import FRect

from skirmish.engine.battle import AnyBattle
from skirmish.engine.display import ArmyStatus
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


class ArmySummary(NamedTuple):
    """What an army's panel shows. It is a copy, so it reveals nothing that is yet to be shown."""

    name: str
    standing: ArmyStatus
    objectives: tuple[str, ...]
    fielded_by_profile: Mapping[Profile, list[Figure[Any]]]
    square: bool

    @classmethod
    def of(cls, battle: AnyBattle, side: int) -> "ArmySummary":
        own = battle.scenario.sides[side]
        objectives = tuple(
            f"{capitalized(battle.scenario.describe(each))}: {battle.progress(side, each).text}"
            for each in own.objectives
        )
        fielded_by_profile: dict[Profile, list[Figure[Any]]] = {
            each.profile: [] for each in own.army.entries
        }
        for figure in (*battle.figures.values(), *(gone.figure for gone in battle.departures)):
            if figure.side == side:
                fielded_by_profile.setdefault(figure.profile, []).append(figure)
        fielded_by_profile = {
            profile: figures for profile, figures in fielded_by_profile.items() if figures
        }
        standing = battle.game.standing(battle, side)
        return cls(
            battle.side_name(side), standing, objectives, fielded_by_profile, battle.map.grid
        )

    def height(self, ui: Ui, width: float, row: float) -> float:
        objectives = sum(
            ui.height_of(each, width - 2 * _PADDING, 12) + 3 for each in self.objectives
        )
        return _HEAD + objectives + len(self.fielded_by_profile) * row + 14


class _ArmyPanel:
    def __init__(self, side: int) -> None:
        self.side = side
        self.pointed: list[Figure[Any]] = []
        self._pane = ScrollPane(f"Army {side + 1}", stop=False)

    def draw(
        self,
        ui: Ui,
        box: FRect,
        summary: ArmySummary,
        player: str,
        on_table: Container[str],
        *,
        row: float,
        to_play: bool,
    ) -> None:
        ui.panel(box, border=GOLD if to_play else BORDER)
        column = Column(inset(box, _PADDING, 6), 0)
        self._draw_head(ui, Column(column.take(_HEAD), 0), summary, player)
        self.pointed = []
        with self._pane.open(ui, column.rest, 0) as rows:
            for objective in summary.objectives:
                ui.paragraph(
                    rows.take(ui.height_of(objective, rows.width, 12), 3), objective, 12, GOLD
                )
            for profile, fielded in summary.fielded_by_profile.items():
                place = rows.take(row)
                if place.colliderect(box):
                    left = [each for each in fielded if each.id in on_table]
                    self._draw_profile(ui, place, profile, left, fielded, summary.square)

    def _draw_head(self, ui: Ui, head: Column, summary: ArmySummary, player: str) -> None:
        standing = summary.standing
        ui.text(head.take(28), summary.name, 17, style="title")
        line = head.take(20, 3)
        line.width -= ui.text(line, standing.text, 12.5, MUTED, align="right") + 6
        ui.text(line, player, 12.5, MUTED)
        bar = head.take(8, 3)
        ui.panel(bar, BORDER, None, 4)
        full = FRect(bar.topleft, (bar.width * min(1, max(0, standing.left)), bar.height))
        ui.panel(full, SIDES[self.side].color, None, 4)
        if standing.breaks_at is not None:
            mark = (bar.left + bar.width * standing.breaks_at - 1, bar.top - 3, 2, bar.height + 6)
            ui.surface.fill(IVORY, ui.px(mark))
        foot = head.take(16)
        if standing.badge:
            width = ui.width_of(standing.badge, 11, "bold") + 12
            foot, badge = across(foot, None, width, gap=4)
            ui.panel(badge, GOLD, None, 8)
            ui.text(badge, standing.badge, 11, INK, "bold", "center")
        ui.text(foot, standing.note, 11, MUTED)

    def _draw_profile(
        self,
        ui: Ui,
        row: FRect,
        profile: Profile,
        left: list[Figure[Any]],
        fielded: list[Figure[Any]],
        square: bool,
    ) -> None:
        if ui.add(Control(profile.name, ui.px(row), focusable=False)).pointed:
            ui.panel(row, RAISED, None, 6)
            self.pointed = left or fielded
        emblem, words = across(inset(row, 3, 0), row.height * 0.8, None)
        draw_token(ui, emblem, emblem_of(profile), self.side, square=square)
        words.width -= ui.text(words, f"{len(left)} of {len(fielded)}", 13, MUTED, align="right")
        ui.text(words, profile.name, 13.5, TEXT if left else MUTED)


class ArmiesPanel:
    """The panels of all the sides, one below another."""

    def __init__(self, side_count: int) -> None:
        self.summaries: list[ArmySummary] = []
        self._panels = [_ArmyPanel(side) for side in range(side_count)]

    @property
    def pointed(self) -> list[Figure[Any]]:
        """The figures of the row that the pointer is on."""
        return [figure for panel in self._panels for figure in panel.pointed]

    def refresh(self, battle: AnyBattle) -> None:
        self.summaries = [ArmySummary.of(battle, panel.side) for panel in self._panels]

    def draw(
        self,
        ui: Ui,
        column: Column,
        players: Sequence[str],
        on_table: Container[str],
        side_to_play: int | None,
    ) -> None:
        """Draw in rows from the top of a column, leaving room for the help below."""
        summaries, sides = self.summaries, len(self.summaries)
        room = column.rest.height - _MIN_HELP_HEIGHT - sides * column.gap
        heads = sum(each.height(ui, column.width, 0) for each in summaries)
        rows = max(1, sum(len(each.fielded_by_profile) for each in summaries))
        row = min(_MAX_ROW, max(_MIN_ROW, int((room - 10 * sides - heads) / rows)))
        wanted = [each.height(ui, column.width, row) for each in summaries]
        for side, panel in enumerate(self._panels):
            spare = room - (sum(wanted) - wanted[side])
            box = column.take(min(wanted[side], max(room / sides, spare)))
            to_play = side == side_to_play
            panel.draw(ui, box, summaries[side], players[side], on_table, row=row, to_play=to_play)
