"""The panel for the selected figure: its portrait, name, count, base, type and upgrades."""

from dataclasses import replace
from functools import partial
from typing import Any

from pygame import FRect

from skirmish.errors import Refusal
from skirmish.storage import catalog
from skirmish.storage.lengths import MM_PER_INCH, base_width, whole_millimeters, written_unit
from skirmish.storage.where import Where
from skirmish.tabletop.figures import Profile
from skirmish.text import title_of_key
from skirmish.ui.art.palette import MUTED
from skirmish.ui.common.portrait import draw_portrait
from skirmish.ui.editors.army import edits
from skirmish.ui.editors.army.army_editor import ArmyEditor
from skirmish.ui.editors.army.figure_picker import PLAIN_NAME
from skirmish.ui.editors.army.matchup import Matchup
from skirmish.ui.editors.army.upgrades import draw_upgrades
from skirmish.ui.editors.editor import clean_name
from skirmish.ui.toolkit.buttons import button, chooser, segments, stepper, toggle
from skirmish.ui.toolkit.controls import Control
from skirmish.ui.toolkit.dialogs import Option, Picker, TextDialog
from skirmish.ui.toolkit.layout import Column, across
from skirmish.ui.toolkit.scrolling import ScrollPane
from skirmish.ui.toolkit.ui import Ui

_UNITS = {"in": "in", "mm": "mm"}


class FigurePanel:
    def __init__(self, editor: ArmyEditor, matchup: Matchup) -> None:
        self._editor, self._draft, self._game = editor, editor.draft, editor.game
        self._matchup = matchup
        self._pane = ScrollPane("Upgrades")
        self._unit = ""  # until the player picks one, each base is shown as it was given
        self._whole_type = False

    def draw(self, ui: Ui, column: Column) -> None:
        picture, rest = across(column.take(104, 8), 104, None, gap=16)
        draw_portrait(ui, picture, self._editor.entry.profile, self._draft.value.colors)
        ui.add(Control("Portrait", ui.px(picture), self._editor.paint, focusable=False))
        lines = Column(rest, 4)
        profile = self._editor.entry.profile
        name = "" if profile.name == PLAIN_NAME else profile.name
        field, paint = across(lines.take(40, 6), None, 104)
        self._editor.field(ui, field, "Name", name, self._rename, "Give it a name")
        tip = "Choose its parts and colors, or use a photo of your own miniature"
        button(ui, paint, "Paint…", self._editor.paint, tip=tip)
        count, other = (Column(each, 2) for each in across(lines.rest, 122, None, gap=16))
        ui.text(count.take(18), "How many", 12, MUTED)
        stepper(
            ui, count.take(36), "How many", str(self._editor.entry.count), self._editor.count_step
        )
        (self._draw_type if self._game.types else self._draw_base)(ui, other)
        ui.line(column.rest.topleft, column.rest.topright)
        column.take(0, 10)
        with self._pane.open(ui, column.rest, 3) as rows:
            if self._game.types:
                self._draw_whole_type(ui, rows.take(32))
            draw_upgrades(ui, rows, self._matchup, profile, self._upgrade)

    def _draw_base(self, ui: Ui, column: Column) -> None:
        base = self._editor.entry.profile.base
        ui.text(column.take(18), "Width of its base", 12, MUTED)
        field, units = across(column.take(36), 76, 96)
        unit = self._unit or ("mm" if whole_millimeters(base) else "in")
        text = f"{round(base * MM_PER_INCH, 1) if unit == 'mm' else round(base, 2):g}"
        self._editor.field(ui, field, "Base", text, partial(self._set_base, unit))
        segments(ui, units, "Unit", _UNITS, unit, partial(setattr, self, "_unit"))

    def _draw_type(self, ui: Ui, column: Column) -> None:
        ui.text(column.take(18), "Type", 12, MUTED)
        kind, new = across(column.take(36), None, 104)
        name = title_of_key(edits.type_of(self._editor.entry.profile))
        chooser(ui, kind, "Type", name, self._choose_type)
        tip = "Make these numbers a type of your own"
        button(ui, new, "New type…", self._ask_new_type, tip=tip)

    def _draw_whole_type(self, ui: Ui, row: FRect) -> None:
        name = title_of_key(edits.type_of(self._editor.entry.profile))
        toggle(ui, row, "Whole type", self._whole_type, partial(setattr, self, "_whole_type"))
        words = f"Change every unit of the type {name} in this army"
        ui.text(row.move_to(width=row.width - 50), words, 13, MUTED)

    def _set_profile(self, profile: Profile, run: str = "") -> None:
        index = self._editor.selected_index()
        army = edits.with_profile(self._draft.value, index, profile)
        self._draft.change(army, (run, index) if run else None)

    def _upgrade(self, **changes: Any) -> None:
        profile = self._editor.entry.profile
        if self._whole_type:
            army = edits.with_whole_type(self._draft.value, edits.type_of(profile), **changes)
            self._draft.change(army)
        else:
            self._set_profile(replace(profile, **changes))

    def _rename(self, text: str) -> None:
        if not (name := clean_name(text)):
            raise Refusal("A figure needs a name")
        self._set_profile(replace(self._editor.entry.profile, name=name), "name")

    def _set_base(self, unit: str, text: str) -> None:
        """Set the base's width. A typed unit, as in `32mm`, overrides the selected one."""
        self._unit = unit  # after a refusal, the old width must show in the same unit
        base = base_width(text, Where(""), unit)
        if written := written_unit(text):
            self._unit = "mm" if written.endswith("m") else "in"
        self._set_profile(replace(self._editor.entry.profile, base=base), "base")

    def _types(self) -> dict[str, Any]:
        known = [each.value for each in catalog.armies(self._game.name)]
        return edits.types_in(self._game, [self._draft.value, *known])

    def _choose_type(self) -> None:
        def set_type(name: str) -> None:
            unnamed = profile.name == title_of_key(edits.type_of(profile))
            title = title_of_key(name) if unnamed else profile.name
            is_painted = profile.kit and not profile.kit.name  # a ready kit goes with the old type
            looks: dict[str, Any] = {"picture": profile.picture}
            looks["kit"] = profile.kit if is_painted else None
            self._set_profile(self._game.profile_type(name=title, **looks, **types[name]))

        profile, types = self._editor.entry.profile, self._types()
        options = [
            Option(title_of_key(name), name, "your own" * (name not in self._game.types))
            for name in types
        ]
        self._editor.app.push(Picker("Choose a type", options, set_type, edits.type_of(profile)))

    def _ask_new_type(self) -> None:
        def add_type(text: str) -> None:
            name = "-".join(clean_name(text).lower().split())
            if name in self._types():
                raise Refusal(f"There is a type called {title_of_key(name)} already")
            changes: dict[str, Any] = {"type": name}
            self._set_profile(replace(self._editor.entry.profile, **changes))

        self._editor.app.push(
            TextDialog("Name the type", self._editor.entry.profile.name, "Add", add_type)
        )
