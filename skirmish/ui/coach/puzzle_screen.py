"""A puzzle, and the dialog that scores an attempt at it."""

from functools import partial

from skirmish.coach.practice.drill import MAX_STARS, stars
from skirmish.coach.practice.puzzle import ROLLS, Puzzle, PuzzleScore, score_of
from skirmish.coach.review.mistake import amount_text, cost_unit
from skirmish.ui.art.palette import BACKGROUND, GOLD, MUTED, TEXT
from skirmish.ui.battle.hints import Adviser
from skirmish.ui.battle.screen import BattleScreen
from skirmish.ui.coach.practice import (
    draw_score,
    draw_task,
    open_menu,
    save_and_compare,
)
from skirmish.ui.toolkit.buttons import button
from skirmish.ui.toolkit.dialogs import Dialog
from skirmish.ui.toolkit.layout import Column, across, inset
from skirmish.ui.toolkit.progress import run_job
from skirmish.ui.toolkit.ui import Ui

_TASK = (
    "You went wrong here. Play this phase again. Your orders are then scored over many rolls of "
    "the dice. What you did in the battle scores 0, and a veteran's way scores 100."
)


class PuzzleScreen(BattleScreen):
    has_banner = True

    def __init__(self, puzzle: Puzzle) -> None:
        super().__init__(puzzle.begin())
        self.puzzle, self.helped, self._is_scored = puzzle, False, False
        self._phase = self._present_phase()

    def _present_phase(self) -> tuple[int, str]:
        return self.session.battle.turn, self.session.battle.phase

    def adviser(self) -> Adviser:
        self.helped = True
        return super().adviser()

    def undo(self) -> None:
        if self.record.done > self.puzzle.record.done:  # the rest of the battle is not the puzzle's
            super().undo()

    def start_again(self) -> None:
        self.app.replace(PuzzleScreen(self.puzzle))

    def open_menu(self) -> None:
        open_menu(self, self.start_again)

    def advance(self, seconds: float) -> float | None:
        delay = super().advance(seconds)
        is_over = self._present_phase() != self._phase
        if is_over and not (self._is_scored or self.playback.animation):
            self.open_result()
        self._is_scored &= is_over or self.session.outcome is not None
        return delay

    def open_result(self) -> None:
        self._is_scored, attempt = True, self.record.branch(self.record.done)
        job = partial(score_of, self.puzzle, attempt, poll=self.app.wait_for_frame)
        run_job(self.app, f"Playing your orders under {ROLLS} rolls", job, self._show_score)

    def _show_score(self, score: PuzzleScore) -> None:
        note = save_and_compare(self.app, self.puzzle.name, score.points, helped=self.helped)
        self.app.push(PuzzleScoreDialog(self, score, note))

    def draw_banner(self, ui: Ui, column: Column) -> None:
        draw_task(ui, column, self.puzzle.title, _TASK, self.start_again, self.app.pop)


class PuzzleScoreDialog(Dialog):
    def __init__(self, screen: PuzzleScreen, score: PuzzleScore, note: str) -> None:
        self._screen, self._score, self._note = screen, score, note

    def draw(self, ui: Ui) -> None:
        screen, score = self._screen, self._score
        column = self.frame(ui, screen.puzzle.title, 560, 252)
        leave, again = across(column.take_last(42, 14), None, None)
        draw_score(ui, column.take(72, 10), score.points, score.verdict, self._note)
        ui.panel(column.rest, BACKGROUND, None)
        table, unit = Column(inset(column.rest, 14, 10), 0), cost_unit(screen.scenario)
        ui.text(
            table.take(28), f"Average gain over your battle's orders, in {ROLLS} rolls", 12, MUTED
        )
        rows = ("Your new orders", score.attempt, GOLD), ("A veteran's", score.veteran, TEXT)
        for name, gain, color in rows:
            ui.text(row := table.take(32), name, 14, color)
            ui.text(row, amount_text(gain, unit), 14, color, align="right")
        choices = (leave, "Close", self.app.pop), (again, "Try again", screen.start_again)
        best = leave if stars(score.points) == MAX_STARS else again
        for cell, label, action in choices:
            close = partial(self.close_then, action)
            is_best = cell is best
            button(
                ui, cell, label, close, variant="primary" if is_best else "plain", autofocus=is_best
            )
