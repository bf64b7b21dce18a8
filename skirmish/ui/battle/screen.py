"""The battle screen: it shows what has happened, and then puts the prompt to whoever plays."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import pygame
from pygame import Event, FRect

from skirmish.engine.answers import Answer
from skirmish.engine.state import State
from skirmish.errors import Refusal
from skirmish.session.session import Session
from skirmish.session.thinking import BotReply
from skirmish.storage.saves.record import Record, apply_changes
from skirmish.system import key_names
from skirmish.tabletop.events import JournalLine
from skirmish.tabletop.figures import Figure
from skirmish.ui.art.palette import BAD
from skirmish.ui.battle.ending import open_result
from skirmish.ui.battle.keys import BATTLE_KEYS
from skirmish.ui.battle.menus import BattleMenu, ask_name
from skirmish.ui.battle.panels.buttons import ButtonStack, MenuItem, draw_big_button, draw_whose_go
from skirmish.ui.battle.panels.help import draw_help
from skirmish.ui.battle.skipping import SkipGuard
from skirmish.ui.battle.table_screen import TableScreen
from skirmish.ui.battle.thinker import Thinker
from skirmish.ui.battle.tools.choosing import ChoiceTool, DieTool
from skirmish.ui.battle.tools.for_prompt import tool_for
from skirmish.ui.battle.tools.moving import MoveTool
from skirmish.ui.battle.tools.refereeing import RefereeTool
from skirmish.ui.battle.tools.tool import Tool
from skirmish.ui.board.pen import Pen
from skirmish.ui.input import keyboard
from skirmish.ui.toolkit.controls import ENTER, Callback
from skirmish.ui.toolkit.layout import Column
from skirmish.ui.toolkit.ui import Ui

# For this many seconds the computer's answers are gathered, to be shown together.
_PATIENCE = 0.5
_CRAMPED = 24  # units to the inch, below which a melee is hard to read


class BattleScreen(TableScreen):
    """`show_from` is a line of the journal from which to show what has already happened."""

    keys = BATTLE_KEYS

    def __init__(self, session: Session, show_from: int | None = None) -> None:
        super().__init__(session.game, session.scenario)
        self.session = session
        self.referee: RefereeTool | None = None
        self.paused = False  # the computer waits
        self._answering: Tool = Tool()
        self._looking = Tool()
        self._stack = ButtonStack()
        self._thinker = Thinker()
        self._asked = self._seen = -1  # moments of the sitting
        self._waited = 0.0  # for the computer, since anything was last shown
        self._skips = SkipGuard()
        self._result_shown = False
        self._jump()
        if show_from:
            figures: dict[str, Figure[Any]] = {}
            for line in self.lines[:show_from]:
                apply_changes(figures, line.changes)
            self.playback.jump(show_from, figures)
            self.playback.queue(self.lines[show_from:])
            self._seen = -1

    @property
    def lines(self) -> Sequence[JournalLine]:
        return self.session.battle.journal

    @property
    def record(self) -> Record:
        return self.session.record

    def latest(self) -> State:
        return self.session.battle.state()

    @property
    def at_rest(self) -> bool:
        """Whether the picture shows the battle as it is."""
        return self._seen == self.session.version

    @property
    def tool(self) -> Tool:
        return self.ruler or ((self.referee or self._answering) if self.at_rest else self._looking)

    @property
    def side_to_play(self) -> int | None:
        if beat := self.playback.beat:
            return beat.side
        return self.session.prompt.side if self.session.prompt else None

    @property
    def viewer(self) -> int:
        prompt = self.session.prompt
        return prompt.side if prompt and prompt.side in self.people else super().viewer

    # Playing

    def answer(self, answer: Answer) -> None:
        self.session.answer(answer)
        self._skips.clear()

    def undo(self) -> None:
        if self.session.undo():
            self.paused = not self.people
            self._jump()

    def redo(self) -> None:
        if self.session.redo():
            self._jump()

    def skip(self) -> None:
        """Catch up with the battle at once."""
        self._skips.clear()
        self.playback.skip()
        self._jump()

    def _press_skip(self) -> None:
        self.skip()
        self._skips.press()

    def switch_referee(self) -> None:
        if not (self.referee or self.session.can_referee):
            raise Refusal("Finish the rolls that have begun first")
        self.referee = None if self.referee else RefereeTool(self.app, self.session)
        self.ruler = None
        self.skip()

    def open_menu(self) -> None:
        self.app.push(BattleMenu(self))

    def open_result(self) -> None:
        open_result(self.app, self.session)

    def switch_pause(self) -> None:
        self.paused = not self.paused

    def play_on(self, seconds: float) -> float | None:
        session, playback = self.session, self.playback
        for notice in session.take_notices():
            self.app.toast(notice)
        self.animate(seconds)
        if not self.at_rest and not playback.beat:
            self._catch_up()
        self._skips.update(seconds, animating=bool(playback.beat))
        if playback.beat:
            self._waited = 0
            return 0
        if self._bot_may_play:
            self._ask_bot()
            self._waited += seconds
            return _PATIENCE if self._waited < _PATIENCE or not self.at_rest else None
        self._waited = 0
        if self.at_rest and session.outcome and not (self._result_shown or self._skips.active):
            self._result_shown = True
            self.open_result()
        self.pointer.refresh(self.tool)
        rest = self.tool.update(seconds)  # in which a fleeting offer may lapse
        return rest if self.at_rest and not self._skips.active else 0

    def enter(self) -> None:
        super().enter()
        if self.session.has_autosave:
            self.app.autosaves.watch(self, self.session)

    def close(self) -> None:
        self._thinker.close()

    @property
    def _bot_may_play(self) -> bool:
        return self.session.bot_to_play and not (self.paused or self.referee)

    def _catch_up(self) -> None:
        self.pointer.complaint = None
        if self.referee:
            self._pass_over_own_move()
        if self.playback.queued == len(self.lines):
            self._jump()
        elif not self._more_to_gather():
            self.playback.queue(self.lines[self.playback.queued :])
            self.animate(0)
            if not self.playback.beat:
                self._jump()

    def _more_to_gather(self) -> bool:
        battle, first = self.session.battle, self.lines[self.playback.queued]
        same_phase = (first.turn, first.phase) == (battle.turn, battle.phase)
        return self._bot_may_play and same_phase and self._waited < _PATIENCE

    def _ask_bot(self) -> None:
        if self._asked != self.session.version:
            self._asked = self.session.version
            self.app.run_in_background(
                partial(self._thinker.think, self.session.bot_request()), self._hear_bot
            )

    def _hear_bot(self, reply: BotReply) -> None:
        if self in self.app.screens and self._bot_may_play:
            self.session.play_reply(reply)
        else:
            self._asked = -1

    def _pass_over_own_move(self) -> None:
        """The player has just seen the bases go there."""
        for line in self.lines[self.playback.queued :]:
            report = line.event.report()
            if report.rolls or report.strikes or not report.moves:
                break
            self.playback.pass_over(line)
            self.sound("step")

    def _jump(self) -> None:
        session = self.session
        self.playback.jump(len(self.lines), session.battle.figures)
        self.take_stock(session.battle)
        if not self.at_rest:
            self._seen = session.version
            self._answering = tool_for(session, self.answer, self._pass_over_own_move)
            self._result_shown &= session.outcome is not None
            self.pointer.complaint = None
            if not self.ruler:
                self.pointer.let_go()

    # Input

    def shortcuts(self) -> dict[int, Callback]:
        return super().shortcuts() | {pygame.K_SPACE: self._press_space}

    def handle(self, event: Event) -> bool:
        if event.type == pygame.KEYDOWN:
            return self._press(event) or super().handle(event)
        clicked = event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT
        would_answer = self._skips.pressed and isinstance(self.tool, ChoiceTool)
        if clicked and (self.playback.beat or would_answer) and not self.ruler:
            self._press_skip()
            # The same press may pick up a base, but must not answer a question not yet seen.
            if not isinstance(self.tool, MoveTool):
                return True
        return super().handle(event)

    def back(self) -> None:
        self.pointer.let_go()
        if self.ruler:
            self.switch_ruler()
        elif self.tool.cancel():
            pass
        elif self.referee:
            self.switch_referee()
        else:
            self.open_menu()

    def _press_space(self) -> None:
        """A press while the computer thinks is impatience too, and may be followed by more."""
        (self.big_button().action or self._skips.press)()

    def _press(self, event: Event) -> bool:
        controls, number = self.app.ui.controls, keyboard.digit(event)
        if keyboard.is_command(event.mod):
            return self._press_with_ctrl(event)
        if event.key in ENTER and controls.by_keyboard and controls.focus:
            return False
        if number is not None and self.playback.beat and self.session.real_dice:
            self.skip()  # dice that were rolled together are typed without a pause
            if not isinstance(self.tool, DieTool):
                return True
        if self.pointer.key(event, self.tool, self.viewer):
            controls.by_keyboard = False
        elif number is not None:
            return self._press_numbered(number)
        else:
            # Enter must not press again whichever button was last clicked.
            return event.key in ENTER
        return True

    def _press_numbered(self, number: int) -> bool:
        """Press the button with this number, and say whether the key is used."""
        if self.session.real_dice:
            return True  # one die too many must not press a button
        if command := dict(enumerate(self.tool.menu_items(), start=1)).get(number):
            command.run()
        return command is not None

    def _press_with_ctrl(self, event: Event) -> bool:
        if event.key == pygame.K_y or (event.key == pygame.K_z and event.mod & pygame.KMOD_SHIFT):
            self.redo()
        elif event.key == pygame.K_z:
            self.undo()
        elif event.key == pygame.K_s:
            ask_name(self)
        else:
            return False
        return True

    # Drawing

    def header_items(self) -> Sequence[MenuItem]:
        return [
            MenuItem("Undo", self.undo if self.session.can_undo else None, key_names("Ctrl + Z")),
            MenuItem("Redo", self.redo if self.session.can_redo else None, key_names("Ctrl + Y")),
            *self.table_items(),
            MenuItem("Menu", self.open_menu, "Esc"),
        ]

    def big_button(self) -> MenuItem:
        if self.referee:
            return MenuItem("Back to play", self.switch_referee, "leave referee mode")
        if self.session.prompt and not self.people and not self.session.person_to_play:
            return MenuItem("Play on" if self.paused else "Pause", self.switch_pause)
        gathering = self._bot_may_play and self._waited < _PATIENCE
        if self._skips.pressed and self.at_rest and not self._bot_may_play:
            return MenuItem("Skipped", self._press_skip, "wait a moment to go on")
        if self.playback.beat or self._skips.active or gathering:
            return MenuItem("Skip", self._press_skip, "or click the table")
        if self.session.outcome:
            return MenuItem("The result", self.open_result)
        if self.paused and self.session.bot_to_play:
            return MenuItem("Play on", self.switch_pause)
        own = self._answering.big_button() if self.at_rest else None
        return own or MenuItem("Thinking…")

    def draw_big_button(self, ui: Ui, column: Column) -> None:
        draw_big_button(ui, column, self.big_button())

    def draw_buttons(self, ui: Ui, column: Column) -> None:
        self.draw_big_button(ui, column)
        self._stack.draw(
            ui, column, self.tool.menu_items(), noted=isinstance(self.tool, ChoiceTool)
        )
        self.tool.draw_panel(ui, column)
        if len(self.people) > 1 and not self.referee:
            row = column.take_last(30, 6)  # left empty while the dice roll, so the log stays put
            if self.at_rest and (prompt := self.session.prompt):
                draw_whose_go(ui, row, prompt.side, self.musters[prompt.side].name)

    def draw_help(self, ui: Ui, box: FRect) -> None:
        heading, title = self._heading(), self.tool.title
        if not heading:
            heading, title = (title, "") if 0 < len(title) < 26 else ("Your go", title)
        hints, camera = list(self.tool.hints()), self.view.camera
        if self.battle.turn and camera.zoom == 1 and camera.scale < _CRAMPED * ui.scale:
            hints.insert(3, ("Z", "close in on the figures"))
        draw_help(ui, box, heading, title, hints)

    def _heading(self) -> str:
        prompt = self.session.prompt
        if self.ruler or self.referee:
            return "Ruler" if self.ruler else "Referee"
        if self.playback.beat:
            return self.game.phases.get(self.playback.beat.lines[0].phase, "")
        if prompt is None:
            return "The battle is over"
        if prompt.side in self.people:
            return ""
        return f"{self.musters[prompt.side].name} to play"

    def lit(self) -> list[str]:
        command = self._stack.pointed
        return [*super().lit(), *([command.figure] if command and command.figure else [])]

    def draw_table(self, pen: Pen) -> None:
        super().draw_table(pen)
        if warning := self.session.warning:
            foot = pen.camera.point(pen.camera.viewport.midbottom)
            pen.tag(foot, f"{warning} You can play on.", BAD, 20)
