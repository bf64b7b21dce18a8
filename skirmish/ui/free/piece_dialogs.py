"""Changing a piece's card during play, together with its miniature or photo."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from skirmish.geometry.picture import Picture
from skirmish.miniatures import ArmyColors, Kit
from skirmish.storage.images import pictures
from skirmish.tabletop.armies import MAX_FIGURES
from skirmish.tabletop.free_profile import FreeProfile
from skirmish.tabletop.items import Measures
from skirmish.ui.art.palette import MUTED
from skirmish.ui.common.card_dialog import CardDialog
from skirmish.ui.common.portrait import draw_portrait
from skirmish.ui.editors.army.cropper import crop_picture
from skirmish.ui.editors.army.desk.parts_panel import PartsPanel
from skirmish.ui.toolkit.buttons import button, stepper
from skirmish.ui.toolkit.controls import Callback
from skirmish.ui.toolkit.dialogs import Dialog
from skirmish.ui.toolkit.file_dialog import FileDialog
from skirmish.ui.toolkit.layout import Column, across
from skirmish.ui.toolkit.ui import Ui


class PieceDialog(CardDialog):
    def draw_aside(self, ui: Ui, column: Column) -> None:
        super().draw_aside(ui, column)
        button(ui, column.take(36), "Miniature…", self._choose_miniature)
        tip = "A photo of your own miniature. You can also drop one on the window."
        button(ui, column.take(36), "Photo…", self._browse, tip=tip)

    def dropped(self, path: Path) -> bool:
        if is_picture := path.suffix.lower() in pictures.SUFFIXES:
            self._use_photo(path)
        return is_picture

    def _choose_miniature(self) -> None:
        use = partial(setattr, self, "profile")
        self.app.push(MiniatureDialog(self.looks, self.colors or ArmyColors(), use))

    def _browse(self) -> None:
        self.app.push(FileDialog("Open a picture", pictures.SUFFIXES, self._use_photo))

    def _use_photo(self, path: Path) -> None:
        def use(picture: Picture) -> None:
            self.profile = replace(self.profile, picture=picture)

        crop_picture(self.app, self.profile, path, use)


class NewPieceDialog(PieceDialog):
    """Asks for a card, and for how many pieces have it. Several with no unit become one."""

    def __init__(
        self, then: Callable[[FreeProfile, int], object], colors: ArmyColors, measures: Measures
    ) -> None:
        def finish(profile: FreeProfile) -> None:
            then(profile, self._count)

        super().__init__(FreeProfile(name=""), finish, colors, measures, "A new piece")
        self._count = 1

    def draw_aside(self, ui: Ui, column: Column) -> None:
        super().draw_aside(ui, column)
        row = column.take_last(36, 2)
        ui.text(column.take_last(18), "How many", 12, MUTED)
        stepper(ui, row, "How many", str(self._count), self._step)

    def _step(self, direction: int) -> Callback | None:
        count = self._count + direction
        return partial(setattr, self, "_count", count) if 1 <= count <= MAX_FIGURES else None


class MiniatureDialog(Dialog):
    """Offers the ready kits and the parts, and gives `then` the profile with those chosen."""

    def __init__(
        self, profile: FreeProfile, colors: ArmyColors, then: Callable[[FreeProfile], object]
    ) -> None:
        self._profile, self._colors, self._then = replace(profile, picture=None), colors, then
        self._parts = PartsPanel(frozenset(), self._set_kit)

    def draw(self, ui: Ui) -> None:
        column, profile = self.frame(ui, "Choose a miniature", 900, 580), self._profile
        self.draw_buttons(ui, column, "Use this", partial(self.close_then, self._then, profile))
        portrait, parts = across(column.rest, 240, None, gap=20)
        draw_portrait(ui, portrait.move_to(height=portrait.width), profile, self._colors)
        self._parts.draw(ui, Column(parts), profile.miniature, self._colors, profile.facts)

    def _set_kit(self, kit: Kit) -> None:
        self._profile = replace(self._profile, kit=kit, sprite="plain")
