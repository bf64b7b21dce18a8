"""The library of armies, maps, scenarios or price lists: make, copy, rename, delete, restore."""

from functools import partial
from pathlib import Path
from typing import Generic, TypeVar

from pygame import FRect

from skirmish.engine.ruleset import Ruleset
from skirmish.errors import Refusal
from skirmish.games import ruleset_named
from skirmish.storage.files.cache import stamp_of
from skirmish.storage.files.finding import KIND_NOUNS, kind_of
from skirmish.text import counted, with_article
from skirmish.ui.art.palette import BAD, GOLD, GOOD, IVORY, MUTED, Color
from skirmish.ui.common.page import Page, box
from skirmish.ui.common.plan import remembered_game
from skirmish.ui.editors import files
from skirmish.ui.editors.document_type import DocumentType
from skirmish.ui.editors.draft import Draft, open_editor
from skirmish.ui.editors.editor import clean_name
from skirmish.ui.editors.files import BrokenFile, Document, Listed
from skirmish.ui.importing.reading import try_to_read
from skirmish.ui.toolkit.buttons import button, segments
from skirmish.ui.toolkit.controls import Callback
from skirmish.ui.toolkit.dialogs import ConfirmDialog, TextDialog
from skirmish.ui.toolkit.file_dialog import FileDialog
from skirmish.ui.toolkit.layout import Column, across, inset
from skirmish.ui.toolkit.scrolling import ListBox
from skirmish.ui.toolkit.ui import Ui

T = TypeVar("T")


class LibraryScreen(Page, Generic[T]):
    def __init__(self, document_type: DocumentType[T], game: Ruleset | None = None) -> None:
        self._type, self._rules = document_type, game.name if game else ""
        self._noun = KIND_NOUNS[document_type.kind]
        self._in_bin = False
        self._all: list[Listed[T]] = []
        self._deleted: list[Path] = []
        self._list: ListBox[Listed[T]] = ListBox(
            f"All {document_type.title.lower()}",
            self._name,
            paint=self._draw_row,
            row=62,
            open=self._open,
        )

    def enter(self) -> None:
        """List the documents again, and select any that is new."""
        games = [game.name for game in self._type.games()]
        if self._rules not in games:
            last = remembered_game(self.app.settings).name
            self._rules = last if last in games else games[0]
        known = {each.file for each in self._all}
        self._all = (files.list_deleted if self._in_bin else files.list_documents)(self._type)
        added = next((each for each in self._all if known and each.file not in known), None)
        self._fill(added or self._list.picked)

    def dropped(self, path: Path) -> bool:
        if taken := kind_of(path) == self._type.kind:
            self._import(path)
        return taken

    def draw(self, ui: Ui) -> None:
        body, tools = self.frame(ui, self._type.title, 980)
        self._draw_tools(ui, tools)
        left, right = (Column(each, 10) for each in across(body, body.width * 0.42, None, gap=14))
        new, other = across(left.take_last(56), None, 150, gap=10)
        button(ui, new, f"New {self._noun}", self._new, variant="primary")
        tip = f"{self._type.import_tip}. You can also drop one on the window."
        button(ui, other, "Import…", self._browse, tip=tip)
        ui.panel(left.rest)
        self._list.draw(ui, inset(left.rest, 8), autofocus=True)
        buttons, document = right.take_last(56), self._list.picked
        details = box(ui, right.rest)
        if document is None:
            empty = "What you delete waits here." if self._in_bin else "There are none yet."
            ui.text(left.rest, empty, 15, MUTED, align="center")
            return
        ui.text(details.take(32), self._name(document), 22, IVORY, "title")
        if isinstance(document, BrokenFile):
            ui.paragraph(details.rest, document.problem, color=BAD)
        else:
            self._type.draw_preview(ui, details.rest, document.value)
        self._draw_buttons(ui, buttons, document)

    def _draw_tools(self, ui: Ui, row: FRect) -> None:
        links = self._type.links()
        undo, tabs, *others, bin_ = across(row, 120, None, *[120] * len(links), 90, gap=10)
        if len(games := {game.name: game.title for game in self._type.games()}) > 1:
            segments(ui, tabs, "Game", games, self._rules, self._show_game)
        for cell, (label, action) in zip(others, links, strict=True):
            button(ui, cell, label, action)
        button(ui, bin_, "Deleted", self._toggle_bin, on=self._in_bin)
        if self._in_bin and self._all:
            button(ui, undo, "Empty the bin", self._ask_to_empty, variant="danger")
        elif self._deleted:
            button(ui, undo, "Undo delete", partial(self._restore, self._deleted[-1]), on=True)

    def _draw_row(self, ui: Ui, row: FRect, document: Listed[T]) -> None:
        picture, text, aside = across(inset(row, 7), row.height - 14, None, 96, gap=12)
        lines = Column(text, 0)
        ui.text(lines.take(25), self._name(document), 16)
        if isinstance(document, Document):
            self._type.draw_thumbnail(ui, picture, document.value)
            ui.text(lines.rest, self._type.summary(document.value), 13, MUTED)
        status, color = _status(document)
        ui.text(aside.move(-6, 0), status, 13, color, align="right")

    def _draw_buttons(self, ui: Ui, row: FRect, document: Listed[T]) -> None:
        file = document.file
        if self._in_bin:
            button(ui, row, "Restore", partial(self._restore, file), variant="primary")
            return
        if isinstance(document, BrokenFile):
            delete, again = across(row, None, 170)
            button(ui, delete, "Delete", partial(self._delete, file), variant="danger")
            button(ui, again, "Open", partial(self._open, document), variant="primary")
            return
        own = bool(document.draft_path) or not document.bundled
        actions: list[tuple[str, Callback | None]] = [
            *self._type.actions(document.value),
            ("Copy", partial(self._copy, document)),
            ("Rename", partial(self._ask_name, document) if own else None),
        ]
        *cells, delete, edit = across(row, *[None] * (len(actions) + 1), 170)
        for cell, (label, action) in zip(cells, actions, strict=True):
            button(ui, cell, label, action)
        action = partial(self._delete, file) if own else None
        label = "Discard" if document.draft_path and document.path else "Delete"
        button(ui, delete, label, action, variant="danger")
        note = "" if own else "Saves as your own copy"
        button(ui, edit, "Edit", partial(self._open, document), variant="primary", note=note)

    def _name(self, row: Listed[T]) -> str:
        return self._type.name(row.value) if isinstance(row, Document) else row.path.name

    def _fill(self, picked: Listed[T] | None) -> None:
        if isinstance(picked, Document):
            self._rules = self._type.rules(picked.value)
        shown = [
            each
            for each in self._all
            if self._in_bin
            or isinstance(each, BrokenFile)
            or self._type.rules(each.value) == self._rules
        ]
        indexes = (n for n, each in enumerate(shown) if picked and each.file == picked.file)
        self._list.fill(shown, next(indexes, self._list.index or 0))

    def _show_game(self, rules: str) -> None:
        self._rules, self._list.index = rules, None
        self._fill(None)

    def _toggle_bin(self) -> None:
        self._in_bin, self._all, self._list.index = not self._in_bin, [], None
        self.enter()

    def _new(self) -> None:
        self._in_bin, self._all = False, files.list_documents(self._type)
        open_editor(self._type, Document(self._type.blank(ruleset_named(self._rules))))

    def _open(self, document: Listed[T]) -> None:
        if self._in_bin:
            self._restore(document.file)
        elif isinstance(document, Document):
            open_editor(self._type, document)
        elif document.path.suffix == ".json":  # a damaged draft
            raise Refusal(document.problem)
        else:  # an import asks the questions that may make the file readable
            self._import(document.path)

    def _browse(self) -> None:
        title = f"Import {with_article(self._noun)}"
        self.app.push(FileDialog(title, self._type.suffixes, self._import))

    def _import(self, path: Path) -> None:
        import_document(self._type, path, ruleset_named(self._rules))

    def _copy(self, document: Document[T]) -> None:
        # With no stamp, a save makes a new file.
        Draft(self._type, Document(document.value, document.path)).save()
        self.enter()

    def _ask_name(self, document: Document[T]) -> None:
        def rename(name: str) -> None:
            draft = Draft(self._type, document)
            draft.change(self._type.renamed(document.value, clean_name(name)))
            if not document.draft_path:
                draft.save()
            self.enter()

        title = f"Rename the {self._noun}"
        self.app.push(TextDialog(title, self._name(document), "Rename", rename))

    def _delete(self, file: Path) -> None:
        try:
            self._deleted.append(files.delete(file))
        except FileNotFoundError:
            self.app.toast(f"Another window has changed that {self._noun}, so nothing was deleted")
        self.enter()

    def _restore(self, file: Path) -> None:
        self._deleted = [each for each in self._deleted if each != file]
        restored = files.restore(self._type.kind, file)
        self._in_bin, self._all = False, files.list_documents(self._type)
        self._fill(next((each for each in self._all if restored in (each.file, each.path)), None))

    def _ask_to_empty(self) -> None:
        def empty() -> None:
            files.empty_bin(self._type.kind)
            self._deleted = []
            self.enter()

        text = f"{counted(len(self._all), 'file')} will be gone for good."
        self.app.push(
            ConfirmDialog("Empty the bin?", text, "Delete for good", empty, variant="danger")
        )


def import_document(document_type: DocumentType[T], path: Path, game: Ruleset) -> None:
    """Open a file from any folder in its editor. A save replaces only the player's own file."""

    def edit(value: T) -> None:
        document = Document(value, path, stamp_of(path))
        # A sheet lacks the player's corrections, and a save must not replace another tool's map.
        stored = path.suffix.lower() == ".toml"
        stored &= document.bundled or files.is_own(document_type.kind, path)
        open_editor(document_type, document, unsaved=not stored)

    try_to_read(document_type.app, path, partial(document_type.import_file, path, game, edit))


def _status(row: Listed[T]) -> tuple[str, Color]:
    if isinstance(row, BrokenFile):
        return "Cannot be read", BAD
    if row.draft_path:
        return "Unsaved", GOLD
    return ("", MUTED) if row.bundled else ("Yours", GOOD)
