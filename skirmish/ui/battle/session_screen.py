"""What the battle screen and the free table share: a session that can be undone and saved."""

from abc import abstractmethod
from collections.abc import Sequence
from functools import partial

import pygame
from pygame import Event

from skirmish.engine.state import State
from skirmish.session.session import Session
from skirmish.storage.saves.record import Record
from skirmish.system import key_names
from skirmish.tabletop.events import JournalLine
from skirmish.ui.art.palette import BAD
from skirmish.ui.battle.menus import ask_save_name
from skirmish.ui.battle.table_screen import TableScreen
from skirmish.ui.board.pen import Pen
from skirmish.ui.board.tools.tool import MenuItem
from skirmish.ui.toolkit.controls import ENTER, Callback


class SessionScreen(TableScreen):
    def __init__(self, session: Session) -> None:
        self.session = session
        super().__init__(session.game, session.scenario)

    @abstractmethod
    def open_menu(self) -> None: ...

    @abstractmethod
    def undo(self) -> None: ...

    @abstractmethod
    def redo(self) -> None: ...

    @property
    def journal(self) -> Sequence[JournalLine]:
        return self.session.battle.journal

    @property
    def record(self) -> Record:
        return self.session.record

    def latest_state(self) -> State:
        return self.session.battle.state()

    def enter(self) -> None:
        super().enter()
        if self.session.saver.is_enabled:
            self.app.autosaves.watch(self, self.session)

    def press_with_ctrl(self, event: Event) -> bool:
        """Handle a key that is pressed with Ctrl or Cmd, and return whether it was used."""
        actions: dict[int, Callback] = {
            pygame.K_z: self.redo if event.mod & pygame.KMOD_SHIFT else self.undo,
            pygame.K_y: self.redo,
            pygame.K_s: partial(ask_save_name, self.app, self.session),
        }
        if action := actions.get(event.key):
            action()
        return action is not None

    def is_for_focused_button(self, event: Event) -> bool:
        """Whether a key is an Enter that presses the button which Tab has reached."""
        controls = self.app.ui.controls
        return event.key in ENTER and controls.by_keyboard and bool(controls.focus)

    def send_key(self, event: Event) -> bool:
        if used := super().send_key(event):
            self.app.ui.controls.by_keyboard = False
        return used

    def toolbar_items(self) -> dict[str, MenuItem]:
        undo = self.undo if self.session.can_undo else None
        redo = self.redo if self.session.can_redo else None
        return {
            "undo": MenuItem("Undo", undo, key_names("Ctrl + Z")),
            "redo": MenuItem("Redo", redo, key_names("Ctrl + Y")),
        } | super().toolbar_items()

    def leave_item(self) -> MenuItem:
        return MenuItem("Menu", self.open_menu, "Esc")

    def draw_table(self, pen: Pen) -> None:
        super().draw_table(pen)
        if warning := self.session.warning:
            x, y = pen.ui.px(self.layout.card.move(0, 36)).midtop
            pen.tag(pen.camera.point((x, y)), f"{warning} You can play on.", BAD)
