"""The replay of a recorded battle: play, pause, step both ways, jump, scrub and take over."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import partial

import pygame
from pygame import Event, FRect

from skirmish.engine.state import State
from skirmish.reports.transcript import verdict
from skirmish.session.replay import Replay
from skirmish.storage.saves.record import Record
from skirmish.tabletop.events import JournalLine
from skirmish.ui.art.palette import BACKGROUND, BORDER, GOLD, IVORY, MUTED
from skirmish.ui.battle import subjects
from skirmish.ui.battle.fights.paused import fight_at
from skirmish.ui.battle.following import Subject
from skirmish.ui.battle.keys import REPLAY_KEYS
from skirmish.ui.battle.panels.buttons import draw_big_button, draw_item
from skirmish.ui.battle.panels.floating import draw_floating
from skirmish.ui.battle.table_screen import TableScreen
from skirmish.ui.board.tools.tool import MenuItem, Tool
from skirmish.ui.navigation import show_battle
from skirmish.ui.toolkit.controls import Callback, Control
from skirmish.ui.toolkit.layout import Column, across, inset
from skirmish.ui.toolkit.ui import Ui

_PAUSE_SECONDS = 0.25  # between two phases


class ReplayScreen(TableScreen):
    keys = REPLAY_KEYS

    def __init__(self, record: Record) -> None:
        self.replay = Replay(record)
        super().__init__(self.replay.game, self.replay.scenario)
        self.playing = False
        self._last_step = len(self.replay.steps) - 1
        self._idle_tool = Tool()
        self._pause_left = 0.0
        self.go_to(0)

    @property
    def journal(self) -> Sequence[JournalLine]:
        return self.replay.lines

    @property
    def record(self) -> Record:
        return self.replay.record

    def latest_state(self) -> State:
        return self.record.checkpoints()[-1].state

    @property
    def tool(self) -> Tool:
        return self.overriding_tool or self._idle_tool

    @property
    def step(self) -> int:
        """The last step whose animation has begun."""
        return self.replay.step_of(self.playback.started - 1)

    def go_to(self, step: int) -> None:
        self.playing = False
        self._show(min(max(0, step), self._last_step))
        self._jumped = True

    def idle_subject(self) -> Subject | None:
        """The armies after a jump. After an animation the view stays on what was shown."""
        return subjects.armies(self.playback.figures, self.battle.turn) if self._jumped else None

    def next_step(self) -> None:
        self.go_to(self.step)
        self._queue(self.step + 1)

    def next_turn(self) -> None:
        starts = [*self.replay.turn_starts.values(), self._last_step]
        self.go_to(starts[min(bisect_right(starts, self.step), len(starts) - 1)])

    def previous_turn(self) -> None:
        starts = list(self.replay.turn_starts.values())
        self.go_to(starts[max(0, bisect_left(starts, self.step) - 1)])

    def toggle_playing(self) -> None:
        if self.playing and self.playback.is_stepping:
            self.playback.step()
            return
        playing = self.playing
        self.go_to(0 if self.step == self._last_step and not playing else self.step)
        self.playing = not playing

    def take_over(self) -> None:
        show_battle(self.app, self.replay.take_over(self.step))

    def advance(self, seconds: float) -> float | None:
        was_animating = bool(self.playback.animation)
        self.playback.advance(seconds, self.app.settings)
        if self.playback.animation:
            return None if self.playback.is_waiting else 0
        if was_animating:
            self._show(self.step)
            if self.playing:  # it has had its time on screen
                self.fights.paused = None
            # With animation off, a phase must still stay long enough to be seen.
            self._pause_left = _PAUSE_SECONDS if self.app.settings.pace else 3 * _PAUSE_SECONDS
        else:
            self._pause_left -= seconds
        self.playing &= self.step < self._last_step
        if self.playing and self._pause_left <= 0:
            self._queue(self._end_of_phase())
        return 0 if self.playing else None

    def _end_of_phase(self) -> int:
        steps, end = self.replay.steps, self.step + 1
        while end < self._last_step and steps[end + 1][:2] == steps[end][:2]:
            end += 1
        return end

    def _queue(self, step: int) -> None:
        self._jumped = False
        if step <= self._last_step:
            end = self.replay.steps[step].line + 1
            self.playback.queue(self.journal, end)

    def _show(self, step: int) -> None:
        self.playback.jump(self.replay.steps[step].line + 1, self.replay.figures_at(step))
        self.catch_up_with_playback()
        self.fights.paused = fight_at(self.journal, self.replay.steps[step].line)

    def shortcuts(self) -> dict[int, Callback]:
        return super().shortcuts() | {
            pygame.K_SPACE: self.toggle_playing,
            pygame.K_RIGHT: self.next_step,
            pygame.K_LEFT: partial(self.go_to, self.step - 1),
            pygame.K_DOWN: self.next_turn,
            pygame.K_UP: self.previous_turn,
            pygame.K_HOME: partial(self.go_to, 0),
            pygame.K_END: partial(self.go_to, self._last_step),
        }

    def back(self) -> None:
        if not self.tool.cancel():
            super().back()

    def leave_item(self) -> MenuItem:
        return MenuItem("Leave", self.app.pop, "Esc")

    def title(self) -> str:
        over = self.step == self._last_step and not self.playback.animation
        ending = verdict(self.scenario, self.replay.outcome, self.people) if over else ""
        return self.tool.title or ending or "Replay"

    def draw_buttons(self, ui: Ui, column: Column) -> None:
        earlier, later = self.step > 0, self.step < self._last_step
        label = "Pause" if self.playing else "Play" if later else "Play again"
        label = "Next fight" if self.playing and self.playback.is_stepping else label
        note = f"step {self.step} of {self._last_step}"
        big, small = across(column.take_last(62, 5), None, 84, gap=5)
        draw_big_button(ui, big, MenuItem(label, self.toggle_playing, note))
        take_over = MenuItem("Take over", self.take_over, "Play on from here, in a new battle")
        draw_item(ui, small, take_over)
        items = (
            MenuItem("« Turn", self.previous_turn if earlier else None, "Up"),
            MenuItem("‹ Step", partial(self.go_to, self.step - 1) if earlier else None, "Left"),
            MenuItem("Step ›", self.next_step if later else None, "Right"),
            MenuItem("Turn »", self.next_turn if later else None, "Down"),
        )
        cells = across(column.take_last(32, 5), *[None] * 4, gap=5)
        for cell, item in zip(cells, items, strict=True):
            draw_item(ui, cell, item)
        self._draw_timeline(ui, column.take_last(44))

    def _draw_timeline(self, ui: Ui, box: FRect) -> None:
        track = FRect(inset(box, 14, 0).move(0, 12).topleft, (box.width - 28, 6))

        def scrub(event: Event) -> None:
            fraction = (event.pos[0] / ui.scale - track.left) / track.width
            self.go_to(round(fraction * self._last_step))

        def x_of(step: int) -> float:
            return track.left + track.width * step / max(1, self._last_step)

        draw_floating(ui, box, "Timeline panel")
        ui.add(Control("Timeline", ui.px(box), point=scrub, focusable=False))
        ui.panel(track, BORDER, None, 3)
        ui.panel((track.topleft, (x_of(self.step) - track.left, 6)), GOLD, None, 3)
        free = box.left
        for turn, start in self.replay.turn_starts.items():
            x = x_of(start)
            ui.surface.fill(BACKGROUND, ui.px((x, track.top, 1, 6)))
            if turn and x - 8 >= free:
                ui.text((x - 10, track.bottom + 5, 20, 16), str(turn), 10.5, MUTED, align="center")
                free = x + 8
        ui.panel((x_of(self.step) - 7, track.centery - 7, 14, 14), IVORY, None, 7)
