"""What every editor's screen has: a name, undo, redo and save, and their keys."""

from collections.abc import Callable
from functools import partial
from typing import Generic, TypeVar

import pygame
from pygame import Event, FRect
from pygame.typing import RectLike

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

_KEEP_WITHIN = 0.4  # seconds, during a drag or typing
_WIDTHS = (86, 86, 70, 70, 84)


class Editor(Page, Generic[T]):
    """A subclass that overrides `handle`, `update`, `enter` or `close` must call this one's too."""

    def __init__(self, draft: Draft[T]) -> None:
        self.draft, self.game = draft, game_named(draft.document_type.rules(draft.value))
        self._fields: dict[str, ValueField] = {}
        self._waited = 0.0
        self._warned = ""

    @property
    def named(self) -> bool:
        draft, document_type = self.draft, self.draft.document_type
        return (
            bool(draft.path)
            or document_type.name(draft.value) != f"New {KIND_NOUNS[document_type.kind]}"
        )

    def workbench(self, ui: Ui, tools: float = 0) -> tuple[FRect, FRect]:
        """Clear the window and head it. Returns the body, and `tools` units of the heading."""
        draft = self.draft
        width = tools + sum(_WIDTHS) + 8 * len(_WIDTHS)
        body, row = self.frame(ui, draft.document_type.name(draft.value), width)
        status, rename, own, undo, redo, save = across(row, *_WIDTHS[:2], tools, *_WIDTHS[2:])
        words, color = ("Unsaved", GOLD) if draft.unsaved else ("Saved" * bool(draft.path), MUTED)
        ui.text(status, *(("Not kept", 13, BAD) if draft.warning else (words, 13, color)))
        button(ui, rename, "Rename", self._ask_name)
        button(ui, undo, "Undo", draft.undo if draft.can_undo else None, tip=key_names("Ctrl + Z"))
        button(ui, redo, "Redo", draft.redo if draft.can_redo else None, tip=key_names("Ctrl + Y"))
        tip = key_names("Ctrl + S" if draft.path else "Saves it among your own. Ctrl + S")
        action = self.save if draft.unsaved or not draft.path else None
        button(ui, save, "Save", action, tip=tip, on=draft.unsaved)
        return body, own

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
                label, hint, self.draft, lambda key: self.command(key.key, key.mod)
            )
        self._fields[label].show(ui, rect, text, change)

    def save(self, then: Callable[[], object] = lambda: None) -> None:
        """Work that is still called "New army", or the like, is named first."""
        if self.named:
            self.save_at_once()
            then()
        else:
            self.draft.document_type.check(self.draft.value)
            self._ask_name("Save", self.save_at_once, then)

    def save_at_once(self) -> None:
        earlier, source, path = self.draft.path, self.draft.source, self.draft.save()
        if earlier and path != earlier:
            self.app.toast(f"{earlier.name} had changed meanwhile, so this is now {path.name}")
        elif source and not earlier:
            self.app.toast(f"Saved as a copy of your own; {source.name} is unchanged", "good")

    def handle(self, event: Event) -> bool:
        return event.type == pygame.KEYDOWN and self.command(event.key, event.mod)

    def update(self, seconds: float) -> float | None:
        draft = self.draft
        self._waited = self._waited + seconds if draft.behind else 0
        if self._waited >= _KEEP_WITHIN:
            draft.keep()
        if draft.warning and draft.warning != self._warned:
            self.app.toast(draft.warning, "bad")
        self._warned = draft.warning
        return _KEEP_WITHIN - self._waited if draft.behind else None

    def back(self) -> None:
        self.draft.end_run()
        if not self.draft.unsaved:
            self.app.pop()
            return
        answers = [
            ("Save and leave", partial(self.save, self.app.pop)),
            ("Keep as a draft", None if self.draft.warning else self.app.pop),
            ("Discard the changes", self._discard),
        ]
        self.app.push(Menu("Save your changes?", answers))

    def enter(self) -> None:
        self.app.autosaves.watch(self, self.draft)

    def covered(self) -> None:
        self.draft.end_run()

    def close(self) -> None:
        self.draft.end_run()

    def _discard(self) -> None:
        self.draft.discard()
        self.app.pop()

    def command(self, key: int, mod: int) -> bool:
        """Undo, redo or save, if that is what a key asks for."""
        undo = self.draft.redo if mod & pygame.KMOD_SHIFT else self.draft.undo
        action = {pygame.K_z: undo, pygame.K_y: self.draft.redo, pygame.K_s: self.save}.get(key)
        if not (action and keyboard.is_command(mod)):
            return False
        action()
        return True

    def _ask_name(self, verb: str = "Rename", *then: Callable[[], object]) -> None:
        draft, document_type = self.draft, self.draft.document_type

        def rename(name: str) -> None:
            draft.change(document_type.renamed(draft.value, tidy(name)))
            for action in then:
                action()

        title = f"Name the {KIND_NOUNS[document_type.kind]}"
        self.app.push(TextDialog(title, document_type.name(draft.value), verb, rename))


def tidy(name: str) -> str:
    """A typed name as a file would give it back."""
    return " ".join("".join(each if each.isprintable() else " " for each in name).split())
