"""Choosing a file to open, or a place to save one.

The system's own dialog is not used, since no library gives it soundly on all three systems:
`crossfiledialog` and `xdialog` cannot propose a name everywhere, `filedialpy` puts names into
AppleScript unquoted, and `native-file-dialog` lacks wheels for many Linux machines.
"""

# ruff: noqa: PTH111, PTH112, PTH113

import os
from collections.abc import Callable, Collection
from contextlib import suppress
from functools import partial
from os.path import expanduser, isdir, isfile, lexists  # unlike `Path`'s, these never raise
from pathlib import Path
from typing import ClassVar, NamedTuple

import platformdirs
from pygame import TEXTINPUT, Event, FRect

from skirmish import system
from skirmish.errors import Refusal
from skirmish.folders import home
from skirmish.storage.images import pictures
from skirmish.ui.art.palette import BACKGROUND, GOLD, MUTED
from skirmish.ui.toolkit.buttons import button
from skirmish.ui.toolkit.dialogs import ConfirmDialog, Dialog
from skirmish.ui.toolkit.layout import Column, across, centered, inset
from skirmish.ui.toolkit.scrolling import ListBox, ScrollPane
from skirmish.ui.toolkit.text_field import TextField
from skirmish.ui.toolkit.thumbnails import Thumbnails
from skirmish.ui.toolkit.ui import Ui

_PREVIEW_WIDTH = 240


class Item(NamedTuple):
    name: str
    folder: bool


class FileDialog(Dialog):
    """Shows folders, and files that end in one of `suffixes`. A path may also be typed or dropped.

    With `save_as`, a proposed name, it asks where to write, and before replacing anything.
    """

    _last_folders: ClassVar[dict[Path, Path]] = {}  # the last used, for each usual folder

    def __init__(
        self,
        title: str,
        suffixes: Collection[str],
        then: Callable[[Path], object],
        *,
        save_as: str | None = None,
        folder: Path | None = None,
    ) -> None:
        self._title, self._suffixes, self._then = title, tuple(suffixes), then
        self._saving = save_as is not None
        self._of_pictures = set(suffixes) <= set(pictures.SUFFIXES)
        self._field = TextField(
            "File name", save_as or "", hint="A name or a path", longest=1000, done=self._accept
        )
        self._list: ListBox[Item] = ListBox(
            "Files",
            lambda item: item.name,
            paint=self._draw_row,
            row=54 if self._of_pictures else 36,
            pick=self._pick,
            open=self._open,
        )
        self._thumbnails = Thumbnails[Path](partial(pictures.read_picture, limits=pictures.PREVIEW))
        self._places = {"": _places(), "Drives": system.drives()}
        self._side = ScrollPane("Places")
        self._usual = platformdirs.user_documents_path()
        if self._of_pictures:
            self._usual = platformdirs.user_pictures_path()
        self._folder = Path.home()
        for start in (folder, self._last_folders.get(self._usual), self._usual, Path.home()):
            with suppress(Refusal):
                if start:
                    self._go_to(start)
                    break

    def draw(self, ui: Ui) -> None:
        column = self.frame(ui, self._title, 780 + _PREVIEW_WIDTH * self._of_pictures, 540)
        buttons = Column(column.take_last(40, 16))
        self._field.draw(ui, column.take_last(40, 12), autofocus=self._saving)
        side, middle_part = across(column.rest, 160, None, gap=14)
        main = Column(middle_part, 6)
        up, path = across(main.take(34), 64, None, gap=12)
        ui.text(path, _shortened_path(ui, self._folder, path.width), 13, MUTED)
        files = main.rest
        if self._of_pictures:
            files, preview = across(files, None, _PREVIEW_WIDTH, gap=14)
            self._draw_preview(ui, preview)
        self._draw_files(ui, files)
        parent = self._folder.parent
        button(ui, up, "Up", partial(self._go_to, parent) if parent != self._folder else None)
        self._draw_places(ui, side)
        ready = self._field.text.strip() or self._list.picked
        self.draw_buttons(
            ui, buttons, "Save" if self._saving else "Open", self._accept if ready else None
        )

    def handle(self, event: Event) -> bool:
        """Send typed text to the name field, wherever the focus was."""
        if event.type != TEXTINPUT or not event.text.strip():
            return False
        self.app.ui.controls.focus = ("File name", 0)
        return self.app.ui.controls.handle(event)

    def dropped(self, path: Path) -> bool:
        self._choose(path)
        return True

    def _draw_places(self, ui: Ui, rect: FRect) -> None:
        with self._side.open(ui, rect, 6) as rows:
            for heading, places in self._places.items():
                if heading:
                    ui.text(rows.take(24, 2).move(4, 2), heading, 12, MUTED)
                for name, place in places.items():
                    go = partial(self._go_to, place)
                    button(ui, rows.take(34), name, go, on=place == self._folder)

    def _draw_files(self, ui: Ui, rect: FRect) -> None:
        ui.panel(rect, BACKGROUND)
        self._list.draw(ui, inset(rect, 6), autofocus=True)
        if not self._list.items:
            kinds = " or ".join(filter(None, (", ".join(self._suffixes[:-1]), self._suffixes[-1])))
            wanted = "pictures" if self._of_pictures else f"{kinds} files"
            ui.text(rect, f"This folder has no {wanted}", 14, MUTED, align="center")

    def _draw_row(self, ui: Ui, row: FRect, item: Item) -> None:
        icon, words = across(inset(row, 10, 3), 60 if self._of_pictures else 20, None, gap=10)
        if item.folder:
            ui.panel(centered(icon, 9, 8).move(-4.5, -4), GOLD, None, 2)
            ui.panel(centered(icon, 18, 13).move(0, 1), GOLD, None, 2)
        elif not (self._of_pictures and self._draw_thumbnail(ui, icon, item)):
            ui.panel(centered(icon, 13, 17), MUTED, None, 2)
        ui.text(words, item.name)

    def _draw_preview(self, ui: Ui, rect: FRect) -> None:
        ui.panel(rect, BACKGROUND)
        if (picked := self._list.picked) and not picked.folder:
            self._draw_thumbnail(ui, inset(rect, 8), picked)
        else:
            ui.text(rect, "Click a picture to see it", 13, MUTED, align="center")

    def _draw_thumbnail(self, ui: Ui, rect: FRect, item: Item) -> bool:
        return self._thumbnails.draw(ui, rect, self.app, self._folder / item.name)

    def _go_to(self, folder: Path) -> None:
        try:
            with os.scandir(folder) as entries:
                items = [item for entry in entries if (item := self._item(entry))]
        except OSError as error:
            raise Refusal(f"{folder} cannot be opened: {error.strerror}") from error
        items.sort(key=lambda item: (not item.folder, item.name.casefold()))
        self._folder = folder
        self._list.fill(items, None)
        if not self._saving:
            self._field.set("")

    def _item(self, entry: os.DirEntry[str]) -> Item | None:
        """The row for an entry of a folder, unless it is hidden, unwanted or cannot be reached."""
        with suppress(OSError):  # a link that loops, or that leads into a denied folder
            folder = entry.is_dir()
            wanted = folder or (self._fits(entry.name) and entry.is_file())
            if wanted and not system.is_hidden(entry):
                return Item(entry.name, folder)
        return None

    def _fits(self, name: str) -> bool:
        return name.lower().endswith(self._suffixes)

    def _pick(self, item: Item) -> None:
        if not (item.folder and self._saving):
            self._field.set(item.name)

    def _open(self, item: Item) -> None:
        self._choose(self._folder / item.name)

    def _accept(self) -> None:
        if typed := self._field.text.strip().strip('"'):
            self._choose(self._folder / expanduser(typed))
        elif self._list.picked:
            self._open(self._list.picked)

    def _choose(self, path: Path) -> None:
        if isdir(path):
            self._go_to(path.resolve())
        elif self._saving:
            suffix = "" if self._fits(path.name) else self._suffixes[0]
            self._save(path.parent / (path.name + suffix))
        elif isfile(path):
            self._finish(path)
        else:
            raise Refusal(f"There is no file {path}")

    def _save(self, path: Path) -> None:
        if not isdir(path.parent):
            raise Refusal(f"There is no folder {path.parent}")
        if isfile(path):
            text, replace = f"{path.name} is already there.", partial(self._finish, path)
            self.app.push(
                ConfirmDialog("Replace the file?", text, "Replace", replace, variant="danger")
            )
        elif lexists(path):
            raise Refusal(f"{path.name} is already there, and is not a file")
        else:
            self._finish(path)

    def _finish(self, path: Path) -> None:
        self._last_folders[self._usual] = path.parent
        self.close_then(self._then, path)


def _places() -> dict[str, Path]:
    places = {
        "Home": Path.home(),
        "Desktop": platformdirs.user_desktop_path(),
        "Documents": platformdirs.user_documents_path(),
        "Downloads": platformdirs.user_downloads_path(),
        "Pictures": platformdirs.user_pictures_path(),
        "Skirmish Table": home(),
    }
    return {name: path for name, path in places.items() if isdir(path)}


def _shortened_path(ui: Ui, folder: Path, width: float) -> str:
    """A path that fits in `width`. A long one loses its start, since its end says more."""
    parts, words = list(folder.parts), str(folder)
    while len(parts) > 1 and ui.width_of(words, 13) > width:
        del parts[0]
        words = str(Path("…", *parts))
    return words
