"""Choosing a figure to start from: the plain one, a unit type, or any army's."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from pygame import FRect

from skirmish.storage import catalog
from skirmish.tabletop.armies import Army, Entry
from skirmish.tabletop.figures import Profile
from skirmish.text import title_of_key
from skirmish.ui.art.palette import BACKGROUND, MUTED
from skirmish.ui.common import figure_rows
from skirmish.ui.editors.army import edits
from skirmish.ui.editors.army.matchup import Matchup
from skirmish.ui.toolkit.buttons import button
from skirmish.ui.toolkit.dialogs import Dialog
from skirmish.ui.toolkit.layout import across, inset
from skirmish.ui.toolkit.scrolling import ListBox
from skirmish.ui.toolkit.ui import Ui

PLAIN_NAME = "Plain figure"  # the name of a new figure, until the player gives it one


class _Source(NamedTuple):
    name: str
    profiles: list[Profile]


class FigurePicker(Dialog):
    def __init__(self, matchup: Matchup, army: Army, then: Callable[[Profile], object]) -> None:
        self._matchup, self._colors = matchup, army.colors
        self._figures: ListBox[Profile] = ListBox(
            "Figures",
            lambda profile: profile.name,
            paint=self._draw_figure,
            row=figure_rows.FIGURE_ROW,
            open=partial(self.close_then, then),
            open_on_click=True,
        )
        self._sources: ListBox[_Source] = ListBox(
            "Sources", lambda source: source.name, pick=self._show
        )
        self._sources.fill(_sources(matchup, army))
        self._show(self._sources.items[0])

    def draw(self, ui: Ui) -> None:
        column = self.frame(ui, "Add a figure", 860, 540)
        words, cancel = across(column.take_last(40, 16), None, 150)
        ui.text(words, "Pick one to start from. You can change all of it afterward.", 13, MUTED)
        sources, figures = across(column.rest, 240, None, gap=12)
        for rect in (sources, figures):
            ui.panel(rect, BACKGROUND)
        self._sources.draw(ui, inset(sources, 6))
        self._figures.draw(ui, inset(figures, 6), autofocus=True)
        button(ui, cancel, "Cancel", self.back)

    def _show(self, source: _Source) -> None:
        self._figures.fill(source.profiles)

    def _draw_figure(self, ui: Ui, row: FRect, profile: Profile) -> None:
        game, prices = self._matchup.game, self._matchup.prices
        figure_rows.figure_row(ui, row, game, Entry(profile), self._colors, prices)


def _sources(matchup: Matchup, army: Army) -> list[_Source]:
    game = matchup.game
    known = [each.value for each in catalog.armies_own_first(game.name)]
    armies = [_Source(each.name, [entry.profile for entry in each.entries]) for each in known]
    types = edits.types_in(game, [army, *known])
    plain = [game.profile_type(name=title_of_key(name), **types[name]) for name in types]
    plain = plain or [game.profile_type(name=PLAIN_NAME)]
    others = [profile for source in armies for profile in source.profiles]
    by_name = {profile.name: profile for profile in reversed([*plain, *others])}
    rest = sorted(by_name.keys() - {profile.name for profile in plain})
    return [_Source("All figures", [*plain, *(by_name[name] for name in rest)]), *armies]
