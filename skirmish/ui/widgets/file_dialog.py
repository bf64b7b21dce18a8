"""Choosing a file to open, or a place to save one."""

import os
from collections.abc import Callable, Collection
from functools import partial
from pathlib import Path
from typing import ClassVar, NamedTuple

import platformdirs
from pygame import TEXTINPUT, Event, FRect

from skirmish.engine.answers import Refusal
from skirmish.files import pictures
from skirmish.folders import home
from skirmish.ui.art.palette import BACKGROUND, GOLD, MUTED
from skirmish.ui.widgets.buttons import button
from skirmish.ui.widgets.dialogs import Confirm, Dialog
from skirmish.ui.widgets.layout import Column, across, inset, middle
from skirmish.ui.widgets.preview import Preview
from skirmish.ui.widgets.scrolling import Listing
from skirmish.ui.widgets.text_field import TextField
from skirmish.ui.widgets.ui import Ui


class Item(NamedTuple):
    path: Path
    folder: bool


class FileDialog(Dialog):
    """Shows folders, and files that end in one of `suffixes`. A path may also be typed or dropped.

    With `save_as`, a proposed name, it asks where to write, and before replacing anything.
    """

    _last_folders: ClassVar[dict[Path, Path]] = {}  # in place of Documents, and of Pictures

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
        self._field = TextField(
            "File name", save_as or "", hint="A name or a path", longest=1000, done=self._accept
        )
        self._list: Listing[Item] = Listing(
            "Files", lambda item: item.path.name, paint=_draw_row, pick=self._pick, open=self._open
        )
        self._places, self._preview = _places(), Preview()
        self._usual = platformdirs.user_documents_path()
        if self._suffixes == pictures.SUFFIXES:
            self._usual = platformdirs.user_pictures_path()
        known = (folder, self._last_folders.get(self._usual), self._usual, Path.home())
        self._folder = Path.cwd()
        self._go_to(next((each for each in known if each and os.access(each, os.R_OK)), Path.cwd()))

    def draw(self, ui: Ui) -> None:
        column = self.frame(ui, self._title, 780, 500)
        buttons = Column(column.take_last(40, 16))
        self._field.draw(ui, column.take_last(40, 12), first=self._saving)
        side, main = (Column(each, 6) for each in across(column.rest, 150, None, gap=14))
        up, path = across(main.take(34), 64, None, gap=12)
        ui.text(path, _tail(ui, self._folder, path.width), 13, MUTED)
        ui.panel(main.rest, BACKGROUND)
        self._list.draw(ui, inset(main.rest, 6), first=True)
        if not self._list.items:
            kinds = " or ".join(filter(None, (", ".join(self._suffixes[:-1]), self._suffixes[-1])))
            words = f"This folder has no {kinds} files"
            ui.text(main.rest, words, 14, MUTED, align="center")
        parent = self._folder.parent
        button(ui, up, "Up", partial(self._go_to, parent) if parent != self._folder else None)
        for name, place in self._places.items():
            button(ui, side.take(34), name, partial(self._go_to, place), on=place == self._folder)
        picked = self._list.picked
        self._preview.draw(ui, side.rest, self.app, picked.path if picked else None)
        ready = self._field.text.strip() or picked
        self.answers(
            ui, buttons, "Save" if self._saving else "Open", self._accept if ready else None
        )

    def handle(self, event: Event) -> bool:
        """Typing goes to the name, wherever the focus was."""
        if event.type != TEXTINPUT or not event.text.strip():
            return False
        self.app.ui.controls.focus = ("File name", 0)
        return self.app.ui.controls.handle(event)

    def dropped(self, path: Path) -> bool:
        self._choose(path)
        return True

    def _go_to(self, folder: Path) -> None:
        with os.scandir(folder) as entries:
            items = [Item(Path(each), each.is_dir()) for each in entries if each.name[0] != "."]
        shown = [each for each in items if each.folder or self._fits(each.path)]
        shown.sort(key=lambda item: (not item.folder, item.path.name.casefold()))
        self._folder = folder
        self._list.fill(shown, None)
        if not self._saving:
            self._field.set("")

    def _fits(self, path: Path) -> bool:
        return path.name.lower().endswith(self._suffixes)

    def _pick(self, item: Item) -> None:
        if not (item.folder and self._saving):
            self._field.set(item.path.name)

    def _open(self, item: Item) -> None:
        self._choose(item.path)

    def _accept(self) -> None:
        if typed := self._field.text.strip().strip('"'):
            self._choose(self._folder / os.path.expanduser(typed))  # noqa: PTH111 (never raises)
        elif self._list.picked:
            self._open(self._list.picked)

    def _choose(self, path: Path) -> None:
        if path.is_dir():
            self._go_to(path.resolve())
        elif self._saving:
            self._save(path if self._fits(path) else path.with_name(path.name + self._suffixes[0]))
        elif path.exists():
            self._finish(path)
        else:
            raise Refusal(f"There is no file {path}")

    def _save(self, path: Path) -> None:
        if not path.parent.is_dir():
            raise Refusal(f"There is no folder {path.parent}")
        if path.exists():
            text, replace = f"{path.name} is already there.", partial(self._finish, path)
            self.app.push(Confirm("Replace the file?", text, "Replace", replace, look="danger"))
        else:
            self._finish(path)

    def _finish(self, path: Path) -> None:
        self._last_folders[self._usual] = path.parent
        self.leave(self._then, path)


def _places() -> dict[str, Path]:
    places = {
        "Home": Path.home(),
        "Desktop": platformdirs.user_desktop_path(),
        "Documents": platformdirs.user_documents_path(),
        "Downloads": platformdirs.user_downloads_path(),
        "Pictures": platformdirs.user_pictures_path(),
        "Skirmish Table": home(),
    }
    return {name: path for name, path in places.items() if path.is_dir()}


def _tail(ui: Ui, folder: Path, width: float) -> str:
    """A long path loses its start, since its end says more."""
    parts, words = list(folder.parts), str(folder)
    while len(parts) > 1 and ui.width_of(words, 13) > width:
        del parts[0]
        words = str(Path("…", *parts))
    return words


def _draw_row(ui: Ui, row: FRect, item: Item) -> None:
    icon, words = across(inset(row, 10, 0), 20, None, gap=10)
    if item.folder:
        ui.panel(middle(icon, 9, 8).move(-4.5, -4), GOLD, None, 2)
        ui.panel(middle(icon, 18, 13).move(0, 1), GOLD, None, 2)
    else:
        ui.panel(middle(icon, 13, 17), MUTED, None, 2)
    ui.text(words, item.path.name)
