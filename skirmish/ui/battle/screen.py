"""The battle screen: the keys, buttons and help with which people play a session."""

from functools import partial

import pygame
from pygame import Event, FRect

from skirmish.coach.hint import hint_for
from skirmish.session.session import Session
from skirmish.ui.art.palette import bright
from skirmish.ui.battle import subjects
from skirmish.ui.battle.commander import Commander
from skirmish.ui.battle.controller import BattleController
from skirmish.ui.battle.following import Subject
from skirmish.ui.battle.hints import GENERAL_HEADING, Adviser, HintController
from skirmish.ui.battle.keys import BATTLE_KEYS
from skirmish.ui.battle.menus import BattleMenu
from skirmish.ui.battle.panels.buttons import ButtonStack, draw_big_button, draw_side_to_play
from skirmish.ui.battle.result import open_result
from skirmish.ui.battle.session_screen import SessionScreen
from skirmish.ui.battle.tools.choosing import ChoiceTool, DieTool
from skirmish.ui.battle.tools.moving import MoveTool
from skirmish.ui.board.tools.tool import MenuItem, Tool
from skirmish.ui.input import keyboard
from skirmish.ui.toolkit.buttons import button
from skirmish.ui.toolkit.controls import ENTER, Callback
from skirmish.ui.toolkit.layout import Column, across
from skirmish.ui.toolkit.ui import Ui


class BattleScreen(SessionScreen):
    keys = BATTLE_KEYS

    def __init__(self, session: Session, show_from: int | None = None) -> None:
        """With `show_from`, the screen first animates the journal from that line on."""
        super().__init__(session)
        self._commander = Commander(session)
        begun = session.can_undo or session.battle.turn > 1
        self.panels.introducing = not (begun or self.has_banner)
        self._prompt_subject: tuple[int, Subject] | None = None  # with the session's version
        self.controller = BattleController(session, self.table, self.refresh)
        self.hints = HintController(self.controller, self.table, self.adviser)
        self._buttons = ButtonStack()
        self.controller.skip()
        if show_from:
            self.controller.play_from(show_from)

    @property
    def tool(self) -> Tool:
        return self.overriding_tool or self.hints.tool or self.controller.tool

    @property
    def commander(self) -> Commander | None:
        return self._commander if self.controller.referee else None

    @property
    def side_to_play(self) -> int | None:
        if animation := self.playback.animation:
            return animation.side
        return self.session.prompt.side if self.session.prompt else None

    @property
    def viewer(self) -> int:
        prompt = self.session.prompt
        return prompt.side if prompt and prompt.side in self.people else super().viewer

    @property
    def decided_in(self) -> int | None:
        return self.controller.last_decision_turn if self.people else None

    def idle_subject(self) -> Subject | None:
        session, battle = self.session, self.session.battle
        if (tool := self.hints.tool) and tool.hint and tool.hint.sketch.spots:
            return Subject(tool.hint.sketch.spots, [each.at for each in battle.figures.values()])
        if not battle.turn:
            return subjects.armies(battle.figures, stage="deployment")
        if not (self.controller.is_current and session.prompt and session.person_to_play):
            return None
        if not self._prompt_subject or self._prompt_subject[0] != session.version:
            stage = battle.turn, battle.phase
            subject = subjects.of_prompt(session.prompt, battle.figures, stage)
            self._prompt_subject = session.version, subject
        return self._prompt_subject[1]

    def adviser(self) -> Adviser:
        """Who gives a hint for the current prompt."""
        return Adviser(GENERAL_HEADING, hint_for(self.session))

    def open_menu(self) -> None:
        self.app.push(BattleMenu(self.controller))

    def open_result(self) -> None:
        open_result(self.app, self.session)

    def undo(self) -> None:
        self.hints.stop_following_up()
        self.controller.undo()

    def redo(self) -> None:
        self.controller.redo()

    def advance(self, seconds: float) -> float | None:
        controller = self.controller
        self.panels.introducing = self.panels.introducing and not self.session.can_undo
        delay = controller.update(self.app, seconds)
        if not controller.is_busy:
            if controller.take_result():
                self.open_result()
            self.pointer.refresh(self.tool)
            delay = self.tool.update(seconds)  # a timed offer may expire here
            if controller.skip_guard.active or not controller.is_current:
                delay = 0
        self.hints.follow_up(self.app)
        self.fights.paused = controller.paused_fight
        if isinstance(self.tool, MoveTool) and self.tool.selected():
            self.fights.close_tally()
        return delay

    def close(self) -> None:
        self.controller.close()

    # Input

    def shortcuts(self) -> dict[int, Callback]:
        toggle_hint = partial(self.hints.toggle, self.app)
        return super().shortcuts() | {pygame.K_SPACE: self._press_space, pygame.K_h: toggle_hint}

    def handle(self, event: Event) -> bool:
        if event.type == pygame.KEYDOWN:
            return self._press_key(event) or super().handle(event)
        pressed = event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT
        if pressed and not self.table.ruler:
            if self.pointer.is_on_table(event.pos):
                self.hints.close()
            would_answer = self.controller.skip_guard.pressed and isinstance(self.tool, ChoiceTool)
            if self.playback.animation or would_answer:
                self.controller.press_skip()
                # The same press may pick up a base, but must not answer a question not yet seen.
                if not isinstance(self.tool, MoveTool):
                    return True
        return super().handle(event)

    def back(self) -> None:
        self.pointer.forget_press()
        if self.tool.cancel() or self._toolbox.close_panel():
            return
        if self.controller.referee:
            self.controller.toggle_referee(self.app)
        else:
            self.open_menu()

    def _press_space(self) -> None:
        # A press while a bot thinks counts as a skip, since more presses may follow.
        (self.big_button().action or self.controller.skip_guard.press)()

    def _press_key(self, event: Event) -> bool:
        digit = keyboard.digit(event)
        if keyboard.is_command(event.mod):
            referee = self.controller.referee
            return self.press_with_ctrl(event) or bool(referee and referee.key(event))
        if self.is_for_focused_button(event):
            return False
        if digit is not None and self.playback.animation and self.session.real_dice:
            self.controller.hurry()  # dice that were rolled together are typed without a pause
            if not isinstance(self.tool, DieTool):
                return True
        if self.send_key(event):
            return True
        if digit is None:
            return event.key in ENTER  # Enter must not press the last clicked button again
        if self.session.real_dice:
            return True  # one die too many must not press a button
        item = dict(enumerate(self.tool.menu_items(), start=1)).get(digit)
        if item and item.action:
            item.action()
        return item is not None

    # Drawing

    def big_button(self) -> MenuItem:
        return self.hints.big_button() or self.controller.big_button(self.app, self.open_result)

    def panels_stay(self) -> bool:
        # The big button changes by itself after a skip, and so do a hint and a timed offer.
        waiting = self.tool.selectable() and not isinstance(self.tool, ChoiceTool)
        return super().panels_stay() and bool(waiting) and not self.controller.skip_guard.active

    def draw_buttons(self, ui: Ui, column: Column) -> None:
        big, small = across(column.take_last(62, 5), None, 50, gap=5)
        draw_big_button(ui, big, self.big_button())
        toggle_hint = partial(self.hints.toggle, self.app) if self.hints.available else None
        button(ui, small, "Hint", toggle_hint, note="H", on=bool(self.hints.tool))
        tool = self.tool
        noted, numbered = isinstance(tool, ChoiceTool), not self.session.real_dice
        self._buttons.draw(ui, column, tool.menu_items(), noted=noted, numbered=numbered)
        tool.draw_panel(ui, column)
        prompt = self.session.prompt if self.controller.is_current else None
        if prompt and len(self.people) > 1 and not self.controller.referee:
            side = self.sides[prompt.side]
            draw_side_to_play(ui, column.take_last(30, 5), side.name, bright(side.colors))

    def draw_fight(self, ui: Ui, room: FRect) -> None:
        tool = self.controller.tool
        pick = tool.pick if isinstance(tool, DieTool) else None
        self.fights.draw(ui, room, self.controller.press_skip, pick)

    def title(self) -> str:
        prompt = self.session.prompt
        if self.playback.animation and not self.table.ruler:
            return ""
        if self.tool.title or (prompt and prompt.side in self.people):
            return self.tool.title or ("Your choice" if self.controller.is_current else "")
        return f"{self.sides[prompt.side].name} to play" if prompt else "The battle is over"

    def highlighted(self) -> list[str]:
        item = self._buttons.pointed
        return super().highlighted() + ([item.figure_id] if item and item.figure_id else [])
