"""What every editor has: a header with the document's name, undo, redo and save, and their keys."""

from collections.abc import Callable
from functools import partial
from typing import Generic, TypeVar

import pygame
from pygame import Event, FRect
from pygame.typing import RectLike

from skirmish.engine.game import Game
from skirmish.games import game_named
from skirmish.storage.files.finding import KIND_NOUNS
from skirmish.system import key_names
from skirmish.ui.art.palette import BAD, GOLD, MUTED
from skirmish.ui.common.page import Page
from skirmish.ui.editors.draft import Draft
from skirmish.ui.input import keyboard
from skirmish.ui.toolkit.buttons import button
from skirmish.ui.toolkit.dialogs import Menu, TextDialog
from skirmish.ui.toolkit.layout import across
from skirmish.ui.toolkit.ui import Ui
from skirmish.ui.toolkit.value_field import ValueField

T = TypeVar("T")

_WRITE_DELAY = 0.4  # seconds that a draft may lag behind a drag or typing
_WIDTHS = (86, 86, 70, 70, 84)


class Editor(Page, Generic[T]):
    """A subclass that overrides `handle`, `update`, `enter` or `close` must call these too."""

    def __init__(self, draft: Draft[T]) -> None:
        self.draft = draft
        self._fields: dict[str, ValueField] = {}
        self._waited = 0.0
        self._shown_warning = ""

    @property
    def game(self) -> Game:
        return game_named(self.draft.document_type.rules(self.draft.value))

    @property
    def named(self) -> bool:
        document_type = self.draft.document_type
        default = f"New {KIND_NOUNS[document_type.kind]}"
        return bool(self.draft.path) or document_type.name(self.draft.value) != default

    def draw_header(self, ui: Ui, tools: float = 0) -> tuple[FRect, FRect]:
        """Draw the header. Returns the body, and `tools` units of the header for more buttons."""
        draft = self.draft
        width = tools + sum(_WIDTHS) + 8 * len(_WIDTHS)
        body, row = self.frame(ui, draft.document_type.name(draft.value), width)
        status, rename, extra, undo, redo, save = across(row, *_WIDTHS[:2], tools, *_WIDTHS[2:])
        text, color = ("Unsaved", GOLD) if draft.unsaved else ("Saved" * bool(draft.path), MUTED)
        ui.text(status, *(("Not kept", 13, BAD) if draft.warning else (text, 13, color)))
        button(ui, rename, "Rename", self._ask_name)
        button(ui, undo, "Undo", draft.undo if draft.can_undo else None, tip=key_names("Ctrl + Z"))
        button(ui, redo, "Redo", draft.redo if draft.can_redo else None, tip=key_names("Ctrl + Y"))
        tip = key_names("Ctrl + S" if draft.path else "Saves it among your own. Ctrl + S")
        action = self.save if draft.unsaved or not draft.path else None
        button(ui, save, "Save", action, tip=tip, on=draft.unsaved)
        return body, extra

    def field(
        self,
        ui: Ui,
        rect: RectLike,
        label: str,
        text: str,
        change: Callable[[str], object],
        hint: str = "",
    ) -> None:
        """Draw a field that shows `text`. A `Refusal` from `change` leaves the old value."""
        if label not in self._fields:
            self._fields[label] = ValueField(
                label, hint, self.draft, lambda key: self.handle_shortcut(key.key, key.mod)
            )
        self._fields[label].show(ui, rect, text, change)

    def save(self, then: Callable[[], object] = lambda: None) -> None:
        """Save, after asking for a name if the document is still called "New army" or the like."""
        if self.named:
            self.save_now()
            then()
        else:
            self.draft.document_type.check(self.draft.value)
            self._ask_name("Save", self.save_now, then)

    def save_now(self) -> None:
        earlier, source, path = self.draft.path, self.draft.source, self.draft.save()
        if earlier and path != earlier:
            self.app.toast(f"{earlier.name} had changed meanwhile, so this is now {path.name}")
        elif source and not earlier:
            self.app.toast("Saved as a copy of your own; the original is unchanged", "good")

    def handle(self, event: Event) -> bool:
        return event.type == pygame.KEYDOWN and self.handle_shortcut(event.key, event.mod)

    def update(self, seconds: float) -> float | None:
        draft = self.draft
        self._waited = self._waited + seconds if draft.needs_writing else 0
        if self._waited >= _WRITE_DELAY:
            draft.write_draft()
        if draft.warning and draft.warning != self._shown_warning:
            self.app.toast(draft.warning, "bad")
        self._shown_warning = draft.warning
        return _WRITE_DELAY - self._waited if draft.needs_writing else None

    def back(self) -> None:
        self.draft.end_run()
        if not self.draft.unsaved:
            self.app.pop()
            return
        choices = [
            ("Save and leave", partial(self.save, self.app.pop)),
            ("Keep as a draft", None if self.draft.warning else self.app.pop),
            ("Discard the changes", self._discard),
        ]
        self.app.push(Menu("Save your changes?", choices))

    def enter(self) -> None:
        self.app.autosaves.watch(self, self.draft)

    def covered(self) -> None:
        self.draft.end_run()

    def close(self) -> None:
        self.draft.end_run()

    def _discard(self) -> None:
        self.draft.discard()
        self.app.pop()

    def handle_shortcut(self, key: int, mod: int) -> bool:
        """Undo, redo or save if a key asks for that, and return whether it did."""
        undo = self.draft.redo if mod & pygame.KMOD_SHIFT else self.draft.undo
        action = {pygame.K_z: undo, pygame.K_y: self.draft.redo, pygame.K_s: self.save}.get(key)
        if not (action and keyboard.is_command(mod)):
            return False
        action()
        return True

    def _ask_name(self, verb: str = "Rename", *then: Callable[[], object]) -> None:
        draft, document_type = self.draft, self.draft.document_type

        def rename(name: str) -> None:
            draft.change(document_type.renamed(draft.value, clean_name(name)))
            for action in then:
                action()

        title = f"Name the {KIND_NOUNS[document_type.kind]}"
        self.app.push(TextDialog(title, document_type.name(draft.value), verb, rename))


def clean_name(name: str) -> str:
    """A typed name as its file would give it back: printable, and with single spaces."""
    return " ".join("".join(each if each.isprintable() else " " for each in name).split())
