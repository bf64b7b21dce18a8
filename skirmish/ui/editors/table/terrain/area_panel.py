"""The panel for the selected area: its name, kind and properties, and buttons for its shape."""

from dataclasses import replace
from functools import partial

import pygame
from pygame import Event

from skirmish.engine.game import Game
from skirmish.errors import Refusal
from skirmish.geometry import area_edits, line_edits
from skirmish.geometry.map import Area
from skirmish.geometry.terrain_kinds import TRAITS, Trait
from skirmish.storage.formats.maps import MAX_THICKNESS, MIN_THICKNESS
from skirmish.storage.lengths import length
from skirmish.storage.where import Where
from skirmish.system import key_names
from skirmish.ui.art.palette import GOLD, MUTED
from skirmish.ui.editors.editor import clean_name
from skirmish.ui.editors.table.terrain.layer import TerrainLayer
from skirmish.ui.editors.table.tools.layer import size_text
from skirmish.ui.editors.table.tools.selecting import SelectTool
from skirmish.ui.toolkit.buttons import button, chooser, toggle
from skirmish.ui.toolkit.controls import Callback
from skirmish.ui.toolkit.dialogs import Option, Picker
from skirmish.ui.toolkit.layout import Column, across
from skirmish.ui.toolkit.ui import Ui

_TRAIT_TIPS: dict[Trait, str] = {
    "cover": "It shelters those in it",
    "slow": "It hinders movement",
    "high": "It is high ground",
    "solid": "Nothing can enter it",
}


class AreaPanel:
    def __init__(self, layer: TerrainLayer, selector: SelectTool) -> None:
        self._layer, self._selector, self._editor = layer, selector, layer.editor

    def key(self, event: Event) -> bool:
        area = self._layer.selected_shape
        if area and event.key == pygame.K_d:
            self._copy(area)
        elif area and event.key in (pygame.K_DELETE, pygame.K_BACKSPACE):
            self._layer.remove()
        else:
            return False
        return True

    def draw(self, ui: Ui, rows: Column, area: Area) -> None:
        layer, game = self._layer, self._editor.game
        row, remove = across(rows.take(24), None, 76)
        button(ui, remove, "Remove", layer.remove, variant="danger", tip="Delete")
        row.width -= ui.text(row, size_text(area), 12, MUTED, align="right") + 8
        ui.text(row, area.name or area.kind.title(), 15, GOLD, "bold")
        words, slot = across(rows.take(34), 44, None)
        ui.text(words, "Name", 13, MUTED)
        self._editor.field(ui, slot, "Area's name", area.name, partial(self._rename, area))
        chooser(ui, rows.take(34), "Kind", area.kind.title(), partial(self._choose_kind, area))
        if area.line:
            self._draw_line_settings(ui, rows, area)
        traits = _traits_of(game)
        ui.text(rows.take(16, 2), "Properties", 12, MUTED)
        cells = across(rows.take(32), *[None] * len(traits), gap=4)
        for cell, trait in zip(cells, traits, strict=True):
            switch = None if area.open else partial(self._toggle, area, trait)
            button(ui, cell, trait.title(), switch, on=area.has(trait), tip=_TRAIT_TIPS[trait])
        ui.text(rows.take(16, 2), "Shape", 12, MUTED)
        actions: list[tuple[str, Callback, str]] = [
            ("Turn", partial(self._selector.turn, 1), "R"),
            (
                "Flip",
                lambda: layer.replace_selected(area_edits.scaled(area, -1, 1)),
                "Its mirror image",
            ),
            ("Copy", partial(self._copy, area), key_names("Ctrl + D")),
            ("Twin", partial(self._twin, area), "A copy opposite, to be fair to both sides"),
        ]
        cells = across(rows.take(32), *[None] * len(actions), gap=4)
        for cell, (label, action, tip) in zip(cells, actions, strict=True):
            button(ui, cell, label, action, tip=tip)

    def _draw_line_settings(self, ui: Ui, rows: Column, area: Area) -> None:
        change = self._layer.replace_selected
        if area.kind == "door":
            row, label = rows.take(30), "Open at the start"
            ui.text(row, label, 13)
            toggle(ui, row, label, area.open, lambda on: change(replace(area, open=on)))
            return
        words, slot, smooth = across(rows.take(34), 64, None, 84)
        ui.text(words, "Thickness", 13, MUTED)
        shown = f"{area.thickness:g}"
        self._editor.field(ui, slot, "Thickness", shown, partial(self._set_thickness, area))
        rounder = partial(self._smooth, area) if len(area.line) > 2 else None
        button(ui, smooth, "Smooth", rounder, tip="Round off its bends")

    def _smooth(self, area: Area) -> None:
        self._layer.replace_selected(replace(area, line=line_edits.smoothed(area.line)))

    def _set_thickness(self, area: Area, typed: str) -> None:
        thickness = round(length(typed, Where("The thickness")), 2)
        if not MIN_THICKNESS <= thickness <= MAX_THICKNESS:
            raise Refusal(f'The thickness can be from {MIN_THICKNESS}" to {MAX_THICKNESS}"')
        self._layer.replace_selected(replace(area, thickness=thickness), "thickness")

    def _rename(self, area: Area, typed: str) -> None:
        self._layer.replace_selected(replace(area, name=clean_name(typed)), "area's name")

    def _choose_kind(self, area: Area) -> None:
        kinds = [kind for kind in self._editor.game.kinds if area_edits.can_be(area, kind)]
        options = [Option(kind.title(), kind) for kind in kinds]
        self._editor.app.push(Picker("Kind", options, partial(self._change_kind, area), area.kind))

    def _change_kind(self, area: Area, kind: str) -> None:
        """Change an area's kind, and give it the usual properties of that kind."""
        if kind != area.kind:
            self._layer.replace_selected(
                Area(kind, area.points, area.squares, area.name, line=area.line)
            )

    def _toggle(self, area: Area, trait: Trait) -> None:
        self._layer.replace_selected(_toggled(area, trait))

    def _copy(self, area: Area) -> None:
        """Add a copy of an area, one step nearer the middle of the table."""
        map, (x, y) = self._editor.map, area_edits.center_of(area)
        east, south = (1 if x < map.width / 2 else -1), (1 if y < map.height / 2 else -1)
        self._layer.append(area_edits.moved(area, east, south))

    def _twin(self, area: Area) -> None:
        twin = area_edits.opposite(area, self._editor.map)
        shape = {*twin.corners, *twin.squares}
        if any({*each.corners, *each.squares} == shape for each in self._layer.shapes):
            raise Refusal("It has a twin already")
        self._layer.append(twin)


def _toggled(area: Area, trait: Trait) -> Area:
    """An area with one property toggled. Only a difference from its kind is stored."""
    on = not area.has(trait)
    return replace(area, **{trait: None if on == Area(area.kind).has(trait) else on})  # type: ignore[arg-type]


def _traits_of(game: Game) -> list[Trait]:
    """The properties of terrain that make a difference in a game."""
    areas = [Area(kind) for kind in game.kinds]
    return [
        trait
        for trait in TRAITS
        if any(game.effects(each) != game.effects(_toggled(each, trait)) for each in areas)
    ]
