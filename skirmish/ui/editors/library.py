"""The armies, maps, scenarios or price lists: make, copy, rename, delete and restore them."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Generic, TypeVar

from pygame import FRect

from skirmish.engine.game import Game
from skirmish.errors import Refusal
from skirmish.games import game_named
from skirmish.storage.files.cache import stamp_of
from skirmish.storage.files.finding import KIND_NOUNS, SHEET_SUFFIXES, kind_of, with_article
from skirmish.text import counted
from skirmish.ui.art.palette import BAD, GOLD, GOOD, IVORY, MUTED, Color
from skirmish.ui.common.page import Page, box
from skirmish.ui.common.plan import remembered_game
from skirmish.ui.editors import shelf
from skirmish.ui.editors.document_type import DocumentType
from skirmish.ui.editors.draft import Draft
from skirmish.ui.editors.editor import tidy
from skirmish.ui.editors.shelf import Broken, Work
from skirmish.ui.importing.reading import try_to_read
from skirmish.ui.toolkit.app import App
from skirmish.ui.toolkit.buttons import button, segments
from skirmish.ui.toolkit.controls import Callback
from skirmish.ui.toolkit.dialogs import ConfirmDialog, TextDialog
from skirmish.ui.toolkit.file_dialog import FileDialog
from skirmish.ui.toolkit.layout import Column, across, inset
from skirmish.ui.toolkit.scrolling import ListBox
from skirmish.ui.toolkit.ui import Ui

T = TypeVar("T")


class LibraryScreen(Page, Generic[T]):
    def __init__(self, document_type: DocumentType[T], game: Game | None = None) -> None:
        self.document_type, self._rules = document_type, game.name if game else ""
        self._noun = KIND_NOUNS[document_type.kind]
        self._in_bin = False
        self._all: list[Work[T] | Broken] = []
        self._deleted: list[Path] = []
        self._list: ListBox[Work[T] | Broken] = ListBox(
            f"All {document_type.title.lower()}",
            self._name,
            paint=self._draw_row,
            row=62,
            open=self._open,
        )

    def enter(self) -> None:
        """Whatever has been made meanwhile is picked."""
        games = [game.name for game in self.document_type.games()]
        if self._rules not in games:
            last = remembered_game(self.app.settings).name
            self._rules = last if last in games else games[0]
        known = {_file(each) for each in self._all}
        self._all = (shelf.binned if self._in_bin else shelf.works)(self.document_type)
        fresh = next((each for each in self._all if known and _file(each) not in known), None)
        self._fill(fresh or self._list.picked)

    def dropped(self, path: Path) -> bool:
        if taken := kind_of(path) == self.document_type.kind:
            self._bring_in(path)
        return taken

    def draw(self, ui: Ui) -> None:
        body, tools = self.frame(ui, self.document_type.title, 860)
        self._draw_tools(ui, tools)
        left, right = (Column(each, 10) for each in across(body, body.width * 0.42, None, gap=14))
        new, other = across(left.take_last(56), None, 150, gap=10)
        button(ui, new, f"New {self._noun}", self._new, variant="primary")
        tip = f"{self.document_type.import_tip}. You can also drop one on the window."
        button(ui, other, "Import…", self._browse, tip=tip)
        ui.panel(left.rest)
        self._list.draw(ui, inset(left.rest, 8), autofocus=True)
        buttons, work = right.take_last(56), self._list.picked
        details = box(ui, right.rest)
        if work is None:
            empty = "What you delete waits here." if self._in_bin else "There are none yet."
            ui.text(left.rest, empty, 15, MUTED, align="center")
            return
        ui.text(details.take(32), self._name(work), 22, IVORY, "title")
        if isinstance(work, Broken):
            ui.paragraph(details.rest, work.problem, color=BAD)
        else:
            self.document_type.preview(ui, details.rest, work.value)
        self._draw_buttons(ui, buttons, work)

    def _draw_tools(self, ui: Ui, row: FRect) -> None:
        places = self.document_type.neighbors(self.app)
        undo, tabs, *others, bin_ = across(row, 120, None, *[120] * len(places), 90, gap=10)
        if len(games := {game.name: game.title for game in self.document_type.games()}) > 1:
            segments(ui, tabs, "Game", games, self._rules, self._show)
        for cell, (label, action) in zip(others, places, strict=True):
            button(ui, cell, label, action)
        button(ui, bin_, "Deleted", self._turn_to_bin, on=self._in_bin)
        if self._in_bin and self._all:
            button(ui, undo, "Empty the bin", self._ask_to_empty, variant="danger")
        elif self._deleted:
            button(ui, undo, "Undo delete", partial(self._restore, self._deleted[-1]), on=True)

    def _draw_row(self, ui: Ui, row: FRect, work: Work[T] | Broken) -> None:
        picture, words, aside = across(inset(row, 7), row.height - 14, None, 96, gap=12)
        lines = Column(words, 0)
        ui.text(lines.take(25), self._name(work), 16)
        if isinstance(work, Work):
            self.document_type.thumbnail(ui, picture, work.value)
            ui.text(lines.rest, self.document_type.summary(work.value), 13, MUTED)
        status, color = _status(work)
        ui.text(aside.move(-6, 0), status, 13, color, align="right")

    def _draw_buttons(self, ui: Ui, row: FRect, work: Work[T] | Broken) -> None:
        file = _file(work)
        if self._in_bin:
            button(ui, row, "Restore", partial(self._restore, file), variant="primary")
            return
        if isinstance(work, Broken):
            delete, again = across(row, None, 170)
            button(ui, delete, "Delete", partial(self._delete, file), variant="danger")
            button(ui, again, "Open", partial(self._open, work), variant="primary")
            return
        own = bool(work.kept) or not work.bundled
        offers: list[tuple[str, Callback | None]] = [
            *self.document_type.uses(self.app, work.value),
            ("Copy", partial(self._copy, work)),
            ("Rename", partial(self._ask_name, work) if own else None),
        ]
        *cells, delete, edit = across(row, *[None] * (len(offers) + 1), 170)
        for cell, (label, action) in zip(cells, offers, strict=True):
            button(ui, cell, label, action)
        action = partial(self._delete, file) if own else None
        label = "Discard" if work.kept and work.path else "Delete"
        button(ui, delete, label, action, variant="danger")
        note = "" if own else "Saves as your own copy"
        button(ui, edit, "Edit", partial(self._open, work), variant="primary", note=note)

    def _name(self, work: Work[T] | Broken) -> str:
        return self.document_type.name(work.value) if isinstance(work, Work) else work.path.name

    def _fill(self, picked: Work[T] | Broken | None) -> None:
        if isinstance(picked, Work):
            self._rules = self.document_type.rules(picked.value)
        shown = [
            each
            for each in self._all
            if self._in_bin
            or isinstance(each, Broken)
            or self.document_type.rules(each.value) == self._rules
        ]
        places = (n for n, each in enumerate(shown) if picked and _file(each) == _file(picked))
        self._list.fill(shown, next(places, self._list.index or 0))

    def _show(self, rules: str) -> None:
        self._rules, self._list.index = rules, None
        self._fill(None)

    def _turn_to_bin(self) -> None:
        self._in_bin, self._all, self._list.index = not self._in_bin, [], None
        self.enter()

    def _new(self) -> None:
        self._in_bin, self._all = False, shelf.works(self.document_type)
        value = self.document_type.blank(game_named(self._rules))
        self.app.push(self.document_type.editor(Draft(self.document_type, Work(value))))

    def _open(self, work: Work[T] | Broken) -> None:
        if self._in_bin:
            self._restore(_file(work))
        elif isinstance(work, Work):
            self.app.push(self.document_type.editor(Draft(self.document_type, work)))
        elif work.path.suffix == ".json":  # a damaged draft
            raise Refusal(work.problem)
        else:  # an answer to a question may be all that it needs
            self._bring_in(work.path)

    def _browse(self) -> None:
        title = f"Import {with_article(self._noun)}"
        self.app.push(FileDialog(title, self.document_type.suffixes, self._bring_in))

    def _bring_in(self, path: Path) -> None:
        bring_in(self.app, self.document_type, path, game_named(self._rules))

    def _copy(self, work: Work[T]) -> None:
        copy = replace(work, stamp=None, kept=None)  # with no stamp, it is saved beside its file
        Draft(self.document_type, copy).save()
        self.enter()

    def _ask_name(self, work: Work[T]) -> None:
        def rename(name: str) -> None:
            draft = Draft(self.document_type, work)
            draft.change(self.document_type.renamed(work.value, tidy(name)))
            if not work.kept:
                draft.save()
            self.enter()

        self.app.push(TextDialog(f"Rename the {self._noun}", self._name(work), "Rename", rename))

    def _delete(self, file: Path) -> None:
        try:
            self._deleted.append(shelf.delete(file))
        except FileNotFoundError:
            self.app.toast(f"Another window has changed that {self._noun}, so nothing was deleted")
        self.enter()

    def _restore(self, file: Path) -> None:
        self._deleted = [each for each in self._deleted if each != file]
        restored = shelf.restore(self.document_type.kind, file)
        self._in_bin, self._all = False, shelf.works(self.document_type)
        self._fill(next((each for each in self._all if restored in (_file(each), each.path)), None))

    def _ask_to_empty(self) -> None:
        def empty() -> None:
            shelf.empty_bin(self.document_type.kind)
            self._deleted = []
            self.enter()

        text = f"{counted(len(self._all), 'file')} will be gone for good."
        self.app.push(
            ConfirmDialog("Empty the bin?", text, "Delete for good", empty, variant="danger")
        )


def bring_in(app: App, document_type: DocumentType[T], path: Path, game: Game) -> None:
    """Open a file from anywhere in its editor. Only one of the player's library is saved over."""

    def edit(value: T) -> None:
        work = Work(value, path, stamp_of(path))
        stored = path.suffix.lower() not in SHEET_SUFFIXES  # a sheet lacks the player's corrections
        stored &= work.bundled or shelf.is_own(document_type.kind, path)
        app.push(document_type.editor(Draft(document_type, work, unsaved=not stored)))

    try_to_read(app, path, partial(document_type.take_in, app, path, game, edit))


def _file(work: Work[T] | Broken) -> Path:
    """The file that a row stands for."""
    return (isinstance(work, Work) and work.kept) or work.path or Path()


def _status(work: Work[T] | Broken) -> tuple[str, Color]:
    if isinstance(work, Broken):
        return "Cannot be read", BAD
    return ("Unsaved", GOLD) if work.kept else ("", MUTED) if work.bundled else ("Yours", GOOD)
