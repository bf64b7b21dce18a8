"""The painting desk: a figure at the left, its parts in the middle, and its paints."""

from collections.abc import Hashable
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random

from pygame import FRect, Surface

from skirmish.miniatures import ArmyColors, Kit, Pose
from skirmish.miniatures.choices import random_kit
from skirmish.miniatures.drawing import paints_on
from skirmish.miniatures.portraits import BaseShape
from skirmish.storage import catalog
from skirmish.storage.images import pictures
from skirmish.storage.images.portraits import backdrop, rounded
from skirmish.tabletop.armies import Army
from skirmish.tabletop.figures import Profile
from skirmish.ui.art.palette import GOLD, IVORY, MUTED
from skirmish.ui.common.page import box
from skirmish.ui.common.portrait import draw_portrait, surface_of
from skirmish.ui.editors.army import edits
from skirmish.ui.editors.army.cropper import crop_photo
from skirmish.ui.editors.army.desk.paints_panel import PaintsPanel
from skirmish.ui.editors.army.desk.parts_panel import PartsPanel
from skirmish.ui.editors.army.desk.turntable import Subject, Turntable
from skirmish.ui.editors.draft import Draft
from skirmish.ui.editors.editor import Editor
from skirmish.ui.toolkit.buttons import button, segments
from skirmish.ui.toolkit.controls import Control
from skirmish.ui.toolkit.file_dialog import FileDialog
from skirmish.ui.toolkit.layout import Column, across, centered, inset
from skirmish.ui.toolkit.ui import Ui

_POSES: dict[Pose, str] = {"standing": "Standing", "striking": "Fighting", "fallen": "Fallen"}
_PORTRAIT = 48
_BELOW_THE_FIGURE = 196  # the height of the left panel's other rows


class PaintingDesk(Editor[Army]):
    """It changes the builder's own draft, so the two have one undo history."""

    def __init__(self, draft: Draft[Army], index: int) -> None:
        super().__init__(draft)
        self._index, self._entries = index, draft.value.entries
        self._pose: Pose = "standing"
        bundled = (each.value for each in catalog.armies(draft.value.rules) if not each.own)
        self._usual_kits = frozenset(each.miniature for army in bundled for each in army.profiles)
        self._turntable = Turntable()
        self._parts = PartsPanel(self._usual_kits, self._set_kit)
        self._paints = PaintsPanel(self, self._set_kit)

    @property
    def profile(self) -> Profile:
        return self._entries[self._index].profile

    @property
    def _colors(self) -> ArmyColors:
        return self.draft.value.colors or ArmyColors()

    def draw(self, ui: Ui) -> None:
        self._select_changed()
        body, _ = self.draw_header(ui)
        width = min(body.width * 0.36, body.height - _BELOW_THE_FIGURE + 24)
        figure, parts, paints = across(body, width, None, max(300, body.width * 0.22), gap=12)
        ui.panel(figure)
        column = Column(inset(figure, 12), 8)
        stage = column.take(column.width)
        self._draw_stage(ui, stage)
        self._draw_tools(ui, column)
        ui.panel(parts)
        kit, facts = self.profile.miniature, self.profile.facts
        self._parts.draw(ui, Column(inset(parts, 12)), kit, self._colors, facts)
        self._paints.draw(ui, box(ui, paints), kit)
        if not self.profile.picture:
            self._turntable.request_next(ui, stage)

    def update(self, seconds: float) -> float | None:
        if not self.draft.value.entries:  # undo has taken back the first figure
            self.app.pop()
            return None
        turning = None if self.profile.picture else self._turntable.update(seconds)
        waits = (super().update(seconds), turning)
        return min((each for each in waits if each is not None), default=None)

    def back(self) -> None:
        self.app.pop()

    def dropped(self, path: Path) -> bool:
        if is_picture := path.suffix.lower() in pictures.SUFFIXES:
            self._use_photo(path)
        return is_picture

    def _select_changed(self) -> None:
        """Select the figure that the last change, undo or redo has altered."""
        if (entries := self.draft.value.entries) and entries is not self._entries:
            changed = edits.first_changed(self._entries, entries, self._index)
            self._index, self._entries = min(changed, len(entries) - 1), entries

    def _draw_stage(self, ui: Ui, stage: FRect) -> None:
        profile = self.profile
        if profile.picture:
            draw_portrait(ui, stage, profile, self._colors)
            return
        area = ui.px(stage)
        if picture := ui.slow_picture(_backdrop, area.width):
            ui.surface.blit(picture, area)
        base: BaseShape = "square" if profile.facts.unit else "round"
        self._turntable.draw(ui, stage, Subject(profile.miniature, self._colors, self._pose, base))

    def _draw_tools(self, ui: Ui, column: Column) -> None:
        self._draw_army(ui, column.take_last(_PORTRAIT))
        surprise, photo = across(column.take_last(36, 12), None, None)
        if self.profile.picture:
            button(ui, surprise, "Remove the photo", self._remove_photo)
        else:
            poses, turn = across(column.take_last(32), None, 90)
            segments(ui, poses, "Pose", _POSES, self._pose, partial(setattr, self, "_pose"))
            turning = self._turntable.turning
            switch = partial(self._turntable.set_turning, not turning)
            button(ui, turn, "Turn", switch, on=turning, tip="Or drag the figure to turn it")
            button(ui, surprise, "Surprise me", self._surprise, tip="Random parts and paints")
        tip = "A photo of your own miniature. You can also drop one on the window."
        button(ui, photo, "Use a photo…", self._browse, tip=tip)
        name = centered(column.rest, column.width, 28)
        ui.text(name, self.profile.name, 20, IVORY, "title", "center")

    def _draw_army(self, ui: Ui, row: FRect) -> None:
        """Draw the portraits of the selected figure and its neighbors. A click selects one."""
        room = int((row.width + 6) // (_PORTRAIT + 6))
        first = max(0, min(self._index - room // 2, len(self._entries) - room))
        shown = self._entries[first : first + room]
        row = centered(row, len(shown) * (_PORTRAIT + 6) - 6, _PORTRAIT)
        for number, cell in enumerate(across(row, *[None] * len(shown), gap=6), start=first):
            profile, select = (
                self._entries[number].profile,
                partial(setattr, self, "_index", number),
            )
            state = ui.add(Control(f"Paint {profile.name}", ui.px(cell), select, tip=profile.name))
            if number == self._index or state.pointed:
                ui.panel(cell.inflate(4, 4), GOLD if number == self._index else MUTED, None, 9)
            draw_portrait(ui, cell, profile, self._colors)

    def _set_kit(self, kit: Kit, run: Hashable = None) -> None:
        profile = self.profile
        # A flat token shows a unit's type, but any other figure's goes by its parts.
        keeps_sprite = profile.facts.unit or kit.parts == profile.miniature.parts
        sprite = profile.sprite if keeps_sprite else "plain"
        self._set_profile(replace(profile, kit=kit, sprite=sprite, picture=None), run)

    def _set_profile(self, profile: Profile, run: Hashable = None) -> None:
        self.draft.change(edits.with_profile(self.draft.value, self._index, profile), run)

    def _surprise(self) -> None:
        others = sorted(self._usual_kits, key=repr)
        kit = random_kit(self.profile.miniature, others, self.profile.facts, Random())
        used = paints_on(kit)
        self._set_kit(replace(kit, colors=tuple(each for each in kit.colors if each[0] in used)))

    def _remove_photo(self) -> None:
        self._set_profile(replace(self.profile, picture=None))

    def _browse(self) -> None:
        self.app.push(FileDialog("Open a picture", pictures.SUFFIXES, self._use_photo))

    def _use_photo(self, path: Path) -> None:
        crop_photo(self.app, self.draft, self._index, path)


def _backdrop(size: int) -> Surface:
    return surface_of(rounded(backdrop(size), size * 0.02))
