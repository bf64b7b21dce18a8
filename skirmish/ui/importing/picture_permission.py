"""Asking whether a file may use pictures from outside its own folder."""

from pygame import FRect

from skirmish.storage.images.permissions import NeedsPermission, OutsidePicture
from skirmish.ui.art.palette import BACKGROUND, MUTED
from skirmish.ui.toolkit.controls import Callback
from skirmish.ui.toolkit.dialogs import Dialog
from skirmish.ui.toolkit.layout import Column, across, inset
from skirmish.ui.toolkit.scrolling import ScrollPane
from skirmish.ui.toolkit.thumbnails import Thumbnails
from skirmish.ui.toolkit.ui import Ui

_WIDTH = 600


class PicturePermission(Dialog):
    """Shows the pictures. If the player allows them, that is remembered and `then` is called."""

    def __init__(self, request: NeedsPermission, then: Callback) -> None:
        self._request, self._then = request, then
        self._pane = ScrollPane("Pictures")
        self._thumbnails = Thumbnails[OutsidePicture](lambda picture: picture.read())

    def draw(self, ui: Ui) -> None:
        pictures = self._request.pictures
        one = len(pictures) == 1
        these, them = ("this picture", "it") if one else (f"these {len(pictures)} pictures", "them")
        text = (
            f"{self._request.file.name} takes {these} from outside its own folder. Every save and "
            f"export would hold {them}, so anybody you send one to would get {them} too."
        )
        row, words = 220 if one else 110, ui.height_of(text, _WIDTH, 15)
        column = self.frame(ui, f"Use {these}?", _WIDTH, words + (row + 8) * len(pictures) + 68)
        # The danger variant leaves the focus on the safe answer.
        self.draw_buttons(ui, column, f"Use {them}", self._allow, "danger", "Do not open")
        ui.paragraph(column.take(words, 16), text, 15)
        with self._pane.open(ui, column.rest) as rows:
            for picture in pictures:
                if ui.is_visible(rect := rows.take(row)):
                    self._draw_picture(ui, rect, picture)

    def _draw_picture(self, ui: Ui, rect: FRect, picture: OutsidePicture) -> None:
        image, words = across(rect, rect.height * 4 / 3, None, gap=16)
        ui.panel(image, BACKGROUND)
        self._thumbnails.draw(ui, inset(image, 6), self.app, picture)
        lines = Column(words, 2)
        ui.text(lines.take(24), picture.source.name, 15)
        ui.paragraph(lines.rest, str(picture.source.parent), 13, MUTED)

    def _allow(self) -> None:
        self._request.allow()
        self.close_then(self._then)
