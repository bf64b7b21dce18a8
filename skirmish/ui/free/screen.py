"""The free table's screen. Nothing is asked of the players, so every change shows at once."""

from functools import cached_property, partial
from pathlib import Path

import pygame
from pygame import Event

from skirmish.session.session import Session
from skirmish.storage.files.finding import kind_of
from skirmish.storage.images import pictures
from skirmish.storage.saves.reading import is_save
from skirmish.tabletop.figures import ACTIVATED
from skirmish.tabletop.free_commands import NextTurn
from skirmish.tabletop.units import units_of
from skirmish.ui.art.view import View
from skirmish.ui.battle.commander import Commander
from skirmish.ui.battle.following import Subject
from skirmish.ui.battle.keys import FREE_KEYS
from skirmish.ui.battle.panels.buttons import draw_big_button
from skirmish.ui.battle.pieces.editor import PieceEditor
from skirmish.ui.battle.post import free_post_button
from skirmish.ui.battle.result import open_report
from skirmish.ui.battle.session_screen import SessionScreen
from skirmish.ui.board.tools.tool import MenuItem, Tool
from skirmish.ui.free.actions import FreeActions
from skirmish.ui.free.armies import open_army
from skirmish.ui.free.menu import FreeMenu
from skirmish.ui.input import keyboard
from skirmish.ui.toolkit.buttons import button
from skirmish.ui.toolkit.controls import ENTER, Callback
from skirmish.ui.toolkit.layout import Column, across
from skirmish.ui.toolkit.ui import Ui


class FreeScreen(SessionScreen):
    keys = FREE_KEYS

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._commander = Commander(session)
        self.panels.introducing = bool(self.scenario.briefing) and not session.can_undo
        self._beside_briefing: View | None = None  # the first view, while the briefing is open
        self._shown_version: int | None = None  # of the session
        self.catch_up()

    @property
    def commander(self) -> Commander:
        return self._commander

    @cached_property
    def pieces(self) -> PieceEditor[FreeActions]:
        return PieceEditor(self.commander, partial(FreeActions, self.app))

    @property
    def tool(self) -> Tool:
        return self.overriding_tool or self.pieces

    @property
    def side_to_play(self) -> int | None:
        return self.commander.side

    @property
    def viewer(self) -> int:
        return self.commander.side or 0

    def idle_subject(self) -> Subject | None:
        return None  # the view is the players' own to move

    def advance(self, seconds: float) -> float | None:
        for notice in self.session.take_notices():
            self.app.toast(notice)
        self.catch_up()
        return self.tool.update(seconds)

    def catch_up(self) -> None:
        """Show the table as it stands, if it has changed."""
        if self._shown_version == self.session.version:
            return
        battle, self._shown_version = self.session.battle, self.session.version
        self.playback.jump(len(battle.journal), battle.figures)
        self.refresh(battle)

    # Input

    def open_menu(self) -> None:
        self.app.push(FreeMenu(self.commander))

    def undo(self) -> None:
        self.pointer.forget_press(self.tool)
        self.session.undo()

    def redo(self) -> None:
        self.pointer.forget_press(self.tool)
        self.session.redo()

    def press_side(self, side: int) -> None:
        self.commander.act_for(side)

    def shortcuts(self) -> dict[int, Callback]:
        return super().shortcuts() | {pygame.K_SPACE: self.big_button().action or self.open_menu}

    def handle(self, event: Event) -> bool:
        used = (event.type == pygame.KEYDOWN and self._press_key(event)) or super().handle(event)
        self.catch_up()  # the next event may come before the next frame
        return used

    def dropped(self, path: Path) -> bool:
        if super().dropped(path):
            return True
        if path.suffix.lower() in pictures.SUFFIXES:
            self.pieces.actions.use_photo(path)
        elif not is_save(path) and kind_of(path) == "armies":
            open_army(self.app, path, self.pieces.actions.add_army)
        else:
            return False
        return True

    def back(self) -> None:
        self.pointer.forget_press()
        if not (self.tool.cancel() or self._toolbox.close_panel()):
            self.open_menu()

    def _press_key(self, event: Event) -> bool:
        if keyboard.is_command(event.mod) and self.press_with_ctrl(event):
            return True
        if self.is_for_focused_button(event):
            return False
        # Enter must not press the last clicked button again.
        return self.send_key(event) or event.key in ENTER

    # Drawing

    def draw(self, ui: Ui) -> None:
        super().draw(ui)
        camera = self.view.camera
        if self.panels.introducing:
            self._beside_briefing = self._beside_briefing or camera.view
        elif self._beside_briefing:
            if camera.view == self._beside_briefing:  # the table takes the briefing's room
                self.viewing.place(ui)
                camera.fit()
                self.app.wake()
            self._beside_briefing = None

    def big_button(self) -> MenuItem:
        if self.session.outcome:
            return MenuItem("The report", partial(open_report, self.app, self.record))
        units = units_of(self.battle.figures.values())
        done = sum(all(ACTIVATED in each.marks for each in unit) for unit in units)
        note = f"{done} of {len(units)} activated" if done else ""
        return MenuItem("Next turn", partial(self.commander.apply, NextTurn()), note)

    def draw_buttons(self, ui: Ui, column: Column) -> None:
        row = column.take_last(62, 5)
        if send := free_post_button(self.app, self.session):
            left, row = across(row, 126, None, gap=5)
            button(ui, left, send.label, send.action, note=send.note, on=True)
        draw_big_button(ui, row, self.big_button())
        self.tool.draw_panel(ui, column)

    def title(self) -> str:
        outcome = self.session.outcome
        side = self.sides[self.viewer].name
        return outcome.text if outcome else self.tool.title or f"Playing as {side}"
