"""Watching a recorded battle: play, pause, step both ways, jump, scrub and take over."""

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
from skirmish.ui.battle.keys import REPLAY_KEYS
from skirmish.ui.battle.panels.buttons import MenuItem, draw_big_button, draw_item
from skirmish.ui.battle.panels.help import draw_help
from skirmish.ui.battle.table_screen import TableScreen
from skirmish.ui.battle.tools.tool import Tool
from skirmish.ui.navigation import show_battle
from skirmish.ui.toolkit.controls import Callback, Control
from skirmish.ui.toolkit.layout import Column, across, inset
from skirmish.ui.toolkit.ui import Ui

_BREATH = 0.25  # seconds between two phases


class ReplayScreen(TableScreen):
    keys = REPLAY_KEYS

    def __init__(self, record: Record) -> None:
        self.replay = Replay(record)
        super().__init__(self.replay.game, self.replay.scenario)
        self.playing = False
        self._last = len(self.replay.steps) - 1
        self._looking = Tool()
        self._breath = 0.0
        self.go_to(0)

    @property
    def lines(self) -> Sequence[JournalLine]:
        return self.replay.lines

    @property
    def record(self) -> Record:
        return self.replay.record

    def latest(self) -> State:
        return self.record.checkpoints()[-1].state

    @property
    def tool(self) -> Tool:
        return self.ruler or self._looking

    @property
    def step(self) -> int:
        """The last one that the log tells of."""
        return self.replay.step_of(self.playback.told - 1)

    def go_to(self, step: int) -> None:
        self.playing = False
        self._show(min(max(0, step), self._last))

    def step_on(self) -> None:
        self.go_to(self.step)
        self._queue(self.step + 1)

    def turn_on(self) -> None:
        starts = [*self.replay.turn_starts.values(), self._last]
        self.go_to(starts[min(bisect_right(starts, self.step), len(starts) - 1)])

    def turn_back(self) -> None:
        starts = list(self.replay.turn_starts.values())
        self.go_to(starts[max(0, bisect_left(starts, self.step) - 1)])

    def switch_playing(self) -> None:
        playing = self.playing
        self.go_to(0 if self.step == self._last and not playing else self.step)
        self.playing = not playing

    def take_over(self) -> None:
        show_battle(self.app, self.replay.take_over(self.step))

    def play_on(self, seconds: float) -> float | None:
        was_moving = bool(self.playback.beat)
        self.animate(seconds)
        if self.playback.beat:
            return 0
        if was_moving:
            self._show(self.step)
            # With animation off, a phase must still stay long enough to be seen.
            self._breath = _BREATH if self.app.settings.pace else 3 * _BREATH
        else:
            self._breath -= seconds
        self.playing &= self.step < self._last
        if self.playing and self._breath <= 0:
            self._queue(self._end_of_phase())
        return 0 if self.playing else None

    def _end_of_phase(self) -> int:
        steps, end = self.replay.steps, self.step + 1
        while end < self._last and steps[end + 1][:2] == steps[end][:2]:
            end += 1
        return end

    def _queue(self, step: int) -> None:
        if step <= self._last:
            self.playback.queue(self.lines[self.playback.queued : self.replay.steps[step].line + 1])

    def _show(self, number: int) -> None:
        self.playback.jump(self.replay.steps[number].line + 1, self.replay.figures_at(number))
        self.take_stock(self.pictured())

    def shortcuts(self) -> dict[int, Callback]:
        return super().shortcuts() | {
            pygame.K_SPACE: self.switch_playing,
            pygame.K_RIGHT: self.step_on,
            pygame.K_LEFT: partial(self.go_to, self.step - 1),
            pygame.K_DOWN: self.turn_on,
            pygame.K_UP: self.turn_back,
            pygame.K_HOME: partial(self.go_to, 0),
            pygame.K_END: partial(self.go_to, self._last),
        }

    def back(self) -> None:
        self.switch_ruler() if self.ruler else super().back()

    def header_items(self) -> Sequence[MenuItem]:
        return [
            MenuItem("Take over", self.take_over, "Play on from here, in a new battle"),
            *self.table_items(),
            MenuItem("Leave", self.app.pop, "Esc"),
        ]

    def draw_help(self, ui: Ui, box: FRect) -> None:
        if self.ruler:
            draw_help(ui, box, "Ruler", self.ruler.title, self.ruler.hints())
            return
        ending = verdict(self.scenario, self.replay.outcome) if self.step == self._last else ""
        draw_help(ui, box, "Replay", ending, REPLAY_KEYS["Replay"])

    def draw_buttons(self, ui: Ui, column: Column) -> None:
        label = "Pause" if self.playing else "Play again" if self.step == self._last else "Play"
        note = f"step {self.step} of {self._last}"
        draw_big_button(ui, column, MenuItem(label, self.switch_playing, note))
        earlier, later = self.step > 0, self.step < self._last
        commands = (
            MenuItem("« Turn", self.turn_back if earlier else None),
            MenuItem("‹ Step", partial(self.go_to, self.step - 1) if earlier else None),
            MenuItem("Step ›", self.step_on if later else None),
            MenuItem("Turn »", self.turn_on if later else None),
        )
        places = across(column.take_last(32, 6), *[None] * 4, gap=5)
        for place, command in zip(places, commands, strict=True):
            draw_item(ui, place, command)
        self._draw_timeline(ui, column.take_last(44))

    def _draw_timeline(self, ui: Ui, box: FRect) -> None:
        track = FRect(inset(box, 14, 0).move(0, 12).topleft, (box.width - 28, 6))

        def scrub(event: Event) -> None:
            self.go_to(round((event.pos[0] / ui.scale - track.left) / track.width * self._last))

        def place(step: int) -> float:
            return track.left + track.width * step / max(1, self._last)

        ui.add(Control("Timeline", ui.px(box), point=scrub, focusable=False))
        ui.panel(box)
        ui.panel(track, BORDER, None, 3)
        ui.panel((track.topleft, (place(self.step) - track.left, 6)), GOLD, None, 3)
        free = box.left
        for turn, start in self.replay.turn_starts.items():
            x = place(start)
            ui.surface.fill(BACKGROUND, ui.px((x, track.top, 1, 6)))
            if turn and x - 8 >= free:
                ui.text((x - 10, track.bottom + 5, 20, 16), str(turn), 10.5, MUTED, align="center")
                free = x + 8
        ui.panel((place(self.step) - 7, track.centery - 7, 14, 14), IVORY, None, 7)
