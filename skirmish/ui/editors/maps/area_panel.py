"""The name, kind and properties of the area in hand, and the things to do with it."""

from dataclasses import replace
from functools import partial

import pygame
from pygame import Event

from skirmish.engine.game import Game
from skirmish.errors import Refusal
from skirmish.geometry import area_edits
from skirmish.geometry.map import KINDS, TRAITS, Area, Trait
from skirmish.system import key_names
from skirmish.ui.art.palette import GOLD, MUTED
from skirmish.ui.editors.editor import tidy
from skirmish.ui.editors.maps.ground import Ground
from skirmish.ui.editors.maps.tools.selecting import Selector
from skirmish.ui.editors.maps.tools.tool import measures
from skirmish.ui.toolkit.buttons import button, segments
from skirmish.ui.toolkit.controls import Callback
from skirmish.ui.toolkit.layout import Column, across
from skirmish.ui.toolkit.ui import Ui

_TRAIT_TIPS: dict[Trait, str] = {
    "cover": "It shelters those in it",
    "slow": "It hinders movement",
    "high": "It is high ground",
    "solid": "Nothing can enter it",
}


class AreaPanel:
    def __init__(self, ground: Ground, selector: Selector) -> None:
        self._ground, self._selector, self._bench = ground, selector, ground.bench

    def key(self, event: Event) -> bool:
        area = self._ground.held
        if area and event.key == pygame.K_d:
            self._copy(area)
        elif area and event.key in (pygame.K_DELETE, pygame.K_BACKSPACE):
            self._ground.remove()
        else:
            return False
        return True

    def draw(self, ui: Ui, rows: Column, area: Area) -> None:
        ground, game = self._ground, self._bench.game
        row, remove = across(rows.take(24), None, 76)
        button(ui, remove, "Remove", ground.remove, variant="danger", tip="Delete")
        row.width -= ui.text(row, measures(area), 12, MUTED, align="right") + 8
        ui.text(row, area.name or area.kind.title(), 15, GOLD, "bold")
        words, slot = across(rows.take(34), 44, None)
        ui.text(words, "Name", 13, MUTED)
        self._bench.field(ui, slot, "Area's name", area.name, partial(self._name, area))
        kinds = {kind: kind.title() for kind in game.kinds}
        segments(ui, rows.take(34), "Kind", kinds, area.kind, partial(self._change_kind, area))
        traits = _traits_of(game)
        ui.text(rows.take(16, 2), "Properties", 12, MUTED)
        for cell, trait in zip(
            across(rows.take(32), *[None] * len(traits), gap=4), traits, strict=True
        ):
            switch = partial(self._switch, area, trait)
            button(ui, cell, trait.title(), switch, on=area.has(trait), tip=_TRAIT_TIPS[trait])
        ui.text(rows.take(16, 2), "Shape", 12, MUTED)
        actions: list[tuple[str, Callback, str]] = [
            ("Turn", partial(self._selector.turn, 1), "R"),
            ("Flip", lambda: ground.put(area_edits.scaled(area, -1, 1)), "Its mirror image"),
            ("Copy", partial(self._copy, area), key_names("Ctrl + D")),
            ("Twin", partial(self._twin, area), "A copy opposite, to be fair to both sides"),
        ]
        for cell, (label, action, tip) in zip(
            across(rows.take(32), *[None] * 4, gap=4), actions, strict=True
        ):
            button(ui, cell, label, action, tip=tip)

    def _name(self, area: Area, typed: str) -> None:
        self._ground.put(replace(area, name=tidy(typed)), "area's name")

    def _change_kind(self, area: Area, kind: str) -> None:
        """It takes the properties of its new kind."""
        if kind != area.kind:
            self._ground.put(Area(kind, area.points, area.squares, area.name))

    def _switch(self, area: Area, trait: Trait) -> None:
        self._ground.put(_switched(area, trait))

    def _copy(self, area: Area) -> None:
        """A step toward the middle of the table, where there is most room."""
        table, (x, y) = self._bench.table, area_edits.center_of(area)
        east, south = (1 if x < table.width / 2 else -1), (1 if y < table.height / 2 else -1)
        self._ground.append(area_edits.moved(area, east, south))

    def _twin(self, area: Area) -> None:
        twin = area_edits.opposite(area, self._bench.table)
        ground = {*twin.points, *twin.squares}
        if any({*each.points, *each.squares} == ground for each in self._ground.shapes):
            raise Refusal("It has a twin already")
        self._ground.append(twin)


def _switched(area: Area, trait: Trait) -> Area:
    """Only a property that differs from its kind's is written down."""
    on = not area.has(trait)
    return replace(area, **{trait: None if on == (trait in KINDS[area.kind]) else on})  # type: ignore[arg-type]


def _traits_of(game: Game) -> list[Trait]:
    """Those that make a difference in a game."""
    areas = [Area(kind) for kind in game.kinds]
    return [
        trait
        for trait in TRAITS
        if any(game.effects(each) != game.effects(_switched(each, trait)) for each in areas)
    ]
