"""Playing a session: showing what has happened, and then putting the prompt to whoever plays."""

from collections.abc import Callable
from functools import partial
from typing import Any

from skirmish.engine.answers import Answer
from skirmish.engine.battle import AnyBattle
from skirmish.engine.prompts import Roll
from skirmish.errors import Refusal
from skirmish.session.session import Session
from skirmish.session.thinking import BotReply
from skirmish.storage.saves.record import apply_changes
from skirmish.storage.settings import Settings
from skirmish.tabletop.figures import Figure
from skirmish.ui.battle.animated_table import AnimatedTable
from skirmish.ui.battle.animation.timing import IMPACT
from skirmish.ui.battle.fights.attempts import Attempt, Figures
from skirmish.ui.battle.fights.grouping import Fight
from skirmish.ui.battle.fights.paused import fight_for
from skirmish.ui.battle.fights.stakes import stakes_of
from skirmish.ui.battle.post import post_button
from skirmish.ui.battle.skip_guard import SkipGuard
from skirmish.ui.battle.thinker import Thinker
from skirmish.ui.battle.tools.for_prompt import tool_for
from skirmish.ui.battle.tools.refereeing import RefereeTool
from skirmish.ui.board.tools.tool import MenuItem, Tool
from skirmish.ui.toolkit.app import App
from skirmish.ui.toolkit.controls import Callback

_GATHER_SECONDS = 0.5  # a bot's answers within this time are animated together


class BattleController:
    """Feeds the playback, runs the bots, and has the tool with which a person answers."""

    def __init__(
        self, session: Session, table: AnimatedTable, on_jump: Callable[[AnyBattle], object]
    ) -> None:
        """`on_jump` is called with the battle whenever the playback has caught up with it."""
        self.session, self._table, self._on_jump = session, table, on_jump
        self._playback = table.playback
        self.submit: Callable[[Answer], object] = session.answer  # a lesson checks answers first
        self.referee: RefereeTool | None = None
        self.paused = False  # whether the bots wait
        self.skip_guard = SkipGuard()
        self._prompt_tool, self._idle_tool = Tool(), Tool()
        self._prompt_fight: Fight | None = None
        self._thinker = Thinker()
        self._shown_version = self._asked_version = -1
        self._waited = 0.0  # seconds spent waiting for a bot since the last animation
        self._result_shown = self._closed = False

    @property
    def is_current(self) -> bool:
        """Whether the screen shows the battle as it is now."""
        return self._shown_version == self.session.version

    @property
    def is_busy(self) -> bool:
        """Whether an animation is playing or a bot is to play."""
        return bool(self._playback.animation) or self._bot_may_play

    @property
    def awaits_throw(self) -> bool:
        return self._playback.awaits_throw

    @property
    def last_decision_turn(self) -> int:
        """The turn in which a person last decided something."""
        record = self.session.record
        for number in reversed(range(record.done)):
            action = record.actions[number]
            by_person = action.kind == "decision" and action.side in record.settings.people
            if (by_person or action.kind == "referee") and (at := record.checkpoint_before(number)):
                return at.state.turn
        return 0

    @property
    def tool(self) -> Tool:
        return (self.referee or self._prompt_tool) if self.is_current else self._idle_tool

    @property
    def paused_fight(self) -> Fight | None:
        """The dice that belong on screen with the prompt that a person is to answer."""
        return self._prompt_fight if self.is_current and not self.referee else None

    def answer(self, answer: Answer) -> None:
        self.submit(answer)
        self.skip_guard.clear()

    def undo(self) -> None:
        if self.session.undo():
            self.paused = not self.session.record.settings.people
            self._jump()

    def redo(self) -> None:
        if self.session.redo():
            self._jump()

    def skip(self) -> None:
        """Show the battle as it is now, without any animation."""
        self.skip_guard.clear()
        self._jump()

    def hurry(self, *, stepping: bool = False) -> None:
        """Skip up to a die that the player must throw, or to a fight that is for `stepping`."""
        self._queue()
        self._playback.skip(stepping=stepping)
        if not self._playback.animation:
            self._jump()

    def press_skip(self) -> None:
        """Handle a press while something is being shown: throw, step or skip."""
        playback = self._playback
        if playback.awaits_throw:
            if not self.skip_guard.active:
                playback.throw()
                return
        elif playback.is_stepping:
            playback.step()
        elif playback.fight and playback.fight.stakes and playback.progress < IMPACT:
            playback.progress = IMPACT  # a double press must not hide the die that was just thrown
        else:
            self.hurry(stepping=True)
        self.skip_guard.press()

    def play_from(self, line_count: int) -> None:
        """Animate everything that has happened after the journal's first lines."""
        journal = self.session.battle.journal
        figures: dict[str, Figure[Any]] = {}
        for line in journal[:line_count]:
            apply_changes(figures, line.changes)
        self._playback.jump(line_count, figures)
        self._queue()
        self._shown_version = -1

    def toggle_pause(self) -> None:
        self.paused = not self.paused

    def toggle_referee(self, app: App) -> None:
        if not (self.referee or self.session.can_referee):
            raise Refusal("Finish the rolls that have begun first")
        self.referee = None if self.referee else RefereeTool(app, self.session)
        self._table.ruler = None
        self.skip()

    def update(self, app: App, seconds: float) -> float | None:
        """Let time pass. Returns the seconds until the next update is due, if one is."""
        for notice in self.session.take_notices():
            app.toast(notice)
        self._playback.advance(seconds, app.settings)
        if not (self.is_current or self._playback.animation):
            self._catch_up(app.settings)
        playback = self._playback
        animating = bool(playback.animation) and not playback.is_waiting
        asking = playback.awaits_throw or not self.is_busy
        self.skip_guard.update(seconds, animating=animating, asking=asking)
        if self._bot_may_play and not playback.animation:
            self._ask_bot(app)
            self._waited += seconds
            return _GATHER_SECONDS if self._is_gathering or not self.is_current else None
        self._waited = 0
        return 0 if animating or self.skip_guard.active else None

    def take_result(self) -> bool:
        """Return True once, when the end of the battle has been shown."""
        over = self.is_current and self.session.outcome is not None
        if due := over and not (self._result_shown or self.skip_guard.active):
            self._result_shown = True
        return due

    def big_button(self, app: App, open_result: Callback) -> MenuItem:
        session, guard, playback = self.session, self.skip_guard, self._playback
        if self.referee:
            return MenuItem("Back to play", partial(self.toggle_referee, app), "leave referee mode")
        if playback.is_stepping and not playback.awaits_throw:
            return MenuItem("Next fight" if playback.has_more_fights else "Go on", self.press_skip)
        if session.prompt and not (session.record.settings.people or session.person_to_play):
            return MenuItem("Play on" if self.paused else "Pause", self.toggle_pause)
        if guard.pressed and (playback.awaits_throw or (self.is_current and not self.is_busy)):
            return MenuItem(
                "Your go", guard.press, f"{self._next_button(app, open_result).label} next"
            )
        if guard.active or (
            not playback.awaits_throw and (playback.animation or self._is_gathering)
        ):
            return MenuItem("Skip", self.press_skip, "or click the table")
        return self._next_button(app, open_result)

    def _next_button(self, app: App, open_result: Callback) -> MenuItem:
        """The big button once there is nothing to skip."""
        if self._playback.awaits_throw:
            return MenuItem("Throw", self.press_skip, "or click the die")
        if item := post_button(app, self.session):
            return item
        if self.session.outcome:
            return MenuItem("The result", open_result)
        if self.paused and self.session.bot_to_play:
            return MenuItem("Play on", self.toggle_pause)
        if (prompt := self.session.prompt) and not self.session.is_played_here(prompt.side):
            return MenuItem("Your friend's go")
        return self.tool.big_button() or MenuItem("Thinking…")

    def close(self) -> None:
        self._closed = True
        self._thinker.close()

    @property
    def _bot_may_play(self) -> bool:
        return self.session.bot_to_play and not (self.paused or self.referee or self._closed)

    @property
    def _is_gathering(self) -> bool:
        return self._bot_may_play and self._waited < _GATHER_SECONDS

    def _catch_up(self, settings: Settings) -> None:
        battle, playback = self.session.battle, self._playback
        self._table.pointer.error = None
        if self.referee:
            self._skip_own_move()
        if playback.queued < len(battle.journal):
            same_phase = battle.journal[playback.queued][:2] == (battle.turn, battle.phase)
            if same_phase and self._is_gathering:
                return
            self._queue()
            playback.advance(0, settings)
        if not playback.animation:
            self._jump()

    def _queue(self) -> None:
        journal = self.session.battle.journal
        if self._playback.queued < len(journal):
            self._playback.queue(journal, len(journal), self._stakes)

    def _stakes(self, attempt: Attempt, figures: Figures) -> str:
        """What hangs on an attempt, if the player is to throw its dice in the window."""
        session = self.session
        by_program = any(roll.side not in session.real_dice for roll, _ in attempt.throws)
        if not (by_program and session.record.settings.people):
            return ""
        return stakes_of(session.game, session.scenario, attempt, figures)

    def _skip_own_move(self) -> None:
        """Do not animate a move that the player has just made by hand."""
        self._playback.skip_moves(self.session.battle.journal)

    def _jump(self) -> None:
        session, pointer = self.session, self._table.pointer
        self._playback.jump(len(session.battle.journal), session.battle.figures)
        self._on_jump(session.battle)
        if not self.is_current:
            self._shown_version = session.version
            self._prompt_tool = tool_for(session, self.answer, self._skip_own_move)
            prompt = session.prompt if session.person_to_play else None
            self._prompt_fight = fight = fight_for(prompt, session.battle) if prompt else None
            if fight and isinstance(prompt, Roll):
                attempt, figures = fight.attempts[0], session.battle.figures
                fight.stakes = stakes_of(session.game, session.scenario, attempt, figures)
            self._result_shown &= session.outcome is not None
            pointer.error = None
            if not self._table.ruler:
                pointer.forget_press()

    def _ask_bot(self, app: App) -> None:
        if self._asked_version != self.session.version:
            self._asked_version = self.session.version
            think = partial(self._thinker.think, self.session.bot_request())
            app.run_in_background(think, self._play_reply)

    def _play_reply(self, reply: BotReply) -> None:
        if self._bot_may_play:
            self.session.play_reply(reply)
        else:
            self._asked_version = -1
