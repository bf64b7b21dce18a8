"""Choosing what a figure's token shows: one of the emblems, or a photo."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from pygame import FRect

from skirmish.engine.game import Game
from skirmish.storage.images import pictures, sprites
from skirmish.tabletop.figures import Profile
from skirmish.text import title_of_key
from skirmish.ui.art.palette import GOLD, MUTED, PANEL, RAISED, mix
from skirmish.ui.common import figure_rows
from skirmish.ui.editors.army.cropper import OnProfile, crop_photo
from skirmish.ui.toolkit.buttons import button
from skirmish.ui.toolkit.controls import Control
from skirmish.ui.toolkit.dialogs import Dialog
from skirmish.ui.toolkit.file_dialog import FileDialog
from skirmish.ui.toolkit.layout import Column, across, inset
from skirmish.ui.toolkit.scrolling import ScrollPane
from skirmish.ui.toolkit.ui import Ui

_PER_ROW, _CELL, _WIDTH = 10, 80, 1000


class EmblemPicker(Dialog):
    def __init__(self, game: Game, profile: Profile, then: OnProfile) -> None:
        self._game, self._profile, self._then = game, profile, then
        self._pane = ScrollPane("Emblems")

    def draw(self, ui: Ui) -> None:
        names = sprites.names()
        rows = [names[start : start + _PER_ROW] for start in range(0, len(names), _PER_ROW)]
        column = self.frame(ui, "Choose a token", _WIDTH, len(rows) * _CELL + 60)
        words, photo = across(column.take_last(40, 16), None, 220)
        ui.text(words, "Or drop a photo of your own miniature on the window.", 13, MUTED)
        button(ui, photo, "Use a photo…", partial(self.close_then, self._browse), variant="primary")
        with self._pane.open(ui, column.rest, 0) as lines:
            for row in rows:
                cells = across(lines.take(_CELL), *[None] * _PER_ROW, gap=0)
                for cell, name in zip(cells, row, strict=False):
                    self._draw_emblem(ui, cell, name)

    def dropped(self, path: Path) -> bool:
        if taken := path.suffix.lower() in pictures.SUFFIXES:
            self.close_then(self._crop, path)
        return taken

    def _draw_emblem(self, ui: Ui, cell: FRect, name: str) -> None:
        chosen = name == self._profile.emblem
        changed = replace(self._profile, sprite=name, picture=None)
        pick = partial(self.close_then, self._then, changed)
        touch = ui.add(Control(title_of_key(name), ui.px(cell), pick), autofocus=chosen)
        if chosen or touch.pointed:
            ui.panel(cell, mix(PANEL, GOLD, 0.13) if chosen else RAISED, GOLD if chosen else None)
        column = Column(inset(cell, 2, 6), 2)
        figure_rows.token(ui, column.take(50), self._game, sprites.emblem_of(changed))
        ui.text(column.rest, title_of_key(name), 11, MUTED, align="center")

    def _browse(self) -> None:
        self.app.push(FileDialog("Open a picture", pictures.SUFFIXES, self._crop))

    def _crop(self, path: Path) -> None:
        crop_photo(self.app, self._game, self._profile, path, self._then)
