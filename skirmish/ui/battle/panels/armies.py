"""An army's panel: how it stands, its objectives, and what is left of each kind of figure."""

from collections.abc import Iterable, Mapping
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

_HEAD, _PADDING = 80, 12
ROOMY_ROW, TIGHT_ROW = 36, 24


class Muster(NamedTuple):
    """What a panel says of an army, taken at a moment that the player has already seen."""

    name: str
    standing: ArmyStatus
    goals: tuple[str, ...]
    kinds: Mapping[Profile, list[Figure[Any]]]  # all that were ever fielded
    square: bool

    @classmethod
    def of(cls, battle: AnyBattle, side: int) -> "Muster":
        own = battle.scenario.sides[side]
        goals = tuple(
            f"{capitalized(battle.scenario.describe(each))}: {battle.progress(side, each).text}"
            for each in own.objectives
        )
        kinds: dict[Profile, list[Figure[Any]]] = {each.profile: [] for each in own.army.entries}
        for figure in (*battle.figures.values(), *(gone.figure for gone in battle.departures)):
            if figure.side == side:
                kinds.setdefault(figure.profile, []).append(figure)
        kinds = {profile: figures for profile, figures in kinds.items() if figures}
        standing = battle.game.standing(battle, side)
        return cls(battle.side_name(side), standing, goals, kinds, battle.map.grid)

    def height(self, ui: Ui, width: float, row: float) -> float:
        goals = sum(ui.height_of(each, width - 2 * _PADDING, 12) + 3 for each in self.goals)
        return _HEAD + goals + len(self.kinds) * row + 14


class ArmyPanel:
    def __init__(self, side: int) -> None:
        self.side = side
        self.pointed: list[Figure[Any]] = []
        self._pane = ScrollPane(f"Army {side + 1}", stop=False)

    def draw(
        self,
        ui: Ui,
        box: FRect,
        muster: Muster,
        player: str,
        present: Iterable[str],
        *,
        row: float,
        to_play: bool,
    ) -> None:
        ui.panel(box, border=GOLD if to_play else BORDER)
        column = Column(inset(box, _PADDING, 6), 0)
        self._draw_head(ui, Column(column.take(_HEAD), 0), muster, player)
        self.pointed, names = [], set(present)
        with self._pane.open(ui, column.rest, 0) as rows:
            for goal in muster.goals:
                ui.paragraph(rows.take(ui.height_of(goal, rows.width, 12), 3), goal, 12, GOLD)
            for profile, fielded in muster.kinds.items():
                place = rows.take(row)
                if place.colliderect(box):
                    left = [each for each in fielded if each.id in names]
                    self._draw_kind(ui, place, profile, left, fielded, muster.square)

    def _draw_head(self, ui: Ui, head: Column, muster: Muster, player: str) -> None:
        standing = muster.standing
        ui.text(head.take(28), muster.name, 17, style="title")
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

    def _draw_kind(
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
