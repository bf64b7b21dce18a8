"""The review of a battle. It fills in as the work is done."""

import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from threading import Event

from pygame import FRect

from skirmish.analysis.worker_pool import WorkerPool
from skirmish.coach.hint import Hint
from skirmish.coach.history import PastDecision
from skirmish.coach.practice.drill import drill_named
from skirmish.coach.practice.puzzle import keep_puzzle, path_for, puzzle_paths, read_puzzle
from skirmish.coach.review.findings import Findings
from skirmish.coach.review.mistake import Mistake
from skirmish.coach.review.mistake_search import MAX_CARDS
from skirmish.coach.review.retry import retry
from skirmish.coach.review.review import Review
from skirmish.reports.transcript import verdict
from skirmish.storage.saves.record import Record
from skirmish.ui.art.palette import GOLD, MUTED, Color
from skirmish.ui.battle.screen import BattleScreen
from skirmish.ui.coach.chart import draw_charts
from skirmish.ui.coach.drill_screen import DrillScreen
from skirmish.ui.coach.puzzle_screen import PuzzleScreen
from skirmish.ui.coach.review_cards import draw_empty, draw_mistake, draw_turning_point
from skirmish.ui.common.page import Page
from skirmish.ui.toolkit.buttons import button, segments
from skirmish.ui.toolkit.layout import Column, across, centered, inset
from skirmish.ui.toolkit.progress import draw_progress
from skirmish.ui.toolkit.ui import TONES, Ui

_REDRAW_SECONDS = 0.2
_Work = Callable[[WorkerPool], Iterator[Findings]]


class ReviewScreen(Page):
    """The review opens on the first side that a person played."""

    def __init__(self, record: Record, effort: float = 1) -> None:
        self._record, self._effort = record.branch(record.done), effort
        self.side = min(record.settings.people, default=0)
        self._reviews: dict[int, Review] = {}
        self._stop = Event()
        self._puzzles = set(puzzle_paths())

    @property
    def findings(self) -> Findings:
        return self._reviews[self.side].findings

    def enter(self) -> None:
        if not self._reviews:
            self._show_side(self.side)

    def close(self) -> None:
        self._stop.set()

    def _show_side(self, side: int) -> None:
        """Show a side's review. A finished review is kept, and an unfinished one starts again."""
        if side == self.side and self._reviews:
            return
        self._stop.set()
        self.side, self._stop = side, Event()
        if side not in self._reviews or self.findings.task:
            review = self._reviews[side] = Review(self._record, side, self._effort)
            self._start(review.run)

    def _start(self, work: _Work) -> None:
        self.app.run_in_background(partial(self._run, work, self._stop), lambda _: None)

    def _run(self, work: _Work, stop: Event) -> None:
        def is_unwanted() -> bool:
            self.app.wait_for_frame()
            return stop.is_set()

        shown = 0.0
        with WorkerPool(stop=is_unwanted) as pool:
            for _ in work(pool):
                if time.monotonic() > shown + _REDRAW_SECONDS and self.app.screens[-1:] == [self]:
                    shown = time.monotonic()
                    self.app.wake()

    def _retry(self, decision: PastDecision, hint: Hint | None = None) -> None:
        """Play on from a decision. Leaving that battle comes back to the review."""
        screen = BattleScreen(retry(self._record, decision))
        self.app.push(screen)
        if hint:
            screen.hints.show(hint, "A veteran's way")

    def _keep(self, decision: PastDecision) -> None:
        self._puzzles.add(keep_puzzle(self._record, decision))
        self.app.toast("The puzzle is kept with the drills, under Learn to play.", "good")

    def _open_puzzle(self, path: Path) -> None:
        self.app.push(PuzzleScreen(read_puzzle(path)))

    def _open_drill(self, name: str) -> None:
        self.app.push(DrillScreen(drill_named(name)))

    def draw(self, ui: Ui) -> None:
        record, findings = self._record, self.findings
        body, tools = self.frame(ui, f"Review · {record.scenario.name}", 420)
        names = dict(enumerate(record.scenario.army_names))
        segments(ui, tools, "Side", names, self.side, self._show_side)
        column = Column(body, 12)
        top = column.take(max(240, body.height * 0.4))
        first, *cards = across(column.rest, *[None] * (1 + MAX_CARDS), gap=12)
        chart, summary = across(top, None, first.width, gap=12)
        draw_charts(ui, chart, findings, max(1, record.turn), self.side)
        self._draw_summary(ui, summary, findings)
        if point := findings.turning_point:
            decision = findings.first_decisions.get(point.turn)
            again = partial(self._retry, decision) if decision else None
            draw_turning_point(ui, first, record.scenario, point, again)
        else:
            coming = "The turning point will come here."
            draw_empty(ui, first, coming if findings.task else "No turn has been finished yet.")
        for number, mistake in enumerate(findings.in_order):
            self._draw_mistake(ui, cards[number], number + 1, mistake)
        if spare := cards[len(findings.in_order) :]:
            draw_empty(ui, spare[0].union(spare[-1]), findings.no_more_mistakes)

    def _draw_summary(self, ui: Ui, box: FRect, findings: Findings) -> None:
        ui.panel(box)
        column = Column(inset(box, 16, 10), 0)
        if findings.task:
            words, bar = across(column.take(24, 6), None, 110)
            ui.text(words, f"{findings.task}…", 13, MUTED)
            draw_progress(ui, centered(bar, bar.width, 8), findings.progress)
        else:
            record = self._record
            ending = verdict(record.scenario, record.outcome, record.settings.people)
            words, deeper = across(column.take(24, 6), None, 110)
            ui.text(words, ending, 14, MUTED)
            if findings.first_decisions and not (review := self._reviews[self.side]).is_deepened:
                tip = "Think three times as long, to narrow the margins and find more mistakes"
                button(ui, deeper, "Look deeper", partial(self._start, review.deepen), tip=tip)
        if habit := findings.habit:
            _draw_section(ui, column, habit.title, habit.evidence, GOLD)
            label = f"Train it: {drill_named(habit.drill).scenario.name}"
            button(ui, column.take(30, 8), label, partial(self._open_drill, habit.drill))
        elif findings.first_decisions and not findings.task:
            note = "No pattern in this side's moves did it clear harm."
            _draw_section(ui, column, "No bad habit stands out", note, MUTED)
        if findings.dice is not None:
            _draw_section(ui, column, *findings.dice_summary, TONES[findings.total_swing.tone])

    def _draw_mistake(self, ui: Ui, box: FRect, number: int, mistake: Mistake) -> None:
        buttons = draw_mistake(ui, box, self._record.scenario, self.findings, number, mistake)
        if mistake.is_proven:
            buttons, right = across(buttons, None, None)
            if (path := path_for(self._record, mistake.decision)) in self._puzzles:
                button(ui, right, "Play the puzzle", partial(self._open_puzzle, path))
            else:
                button(ui, right, "Keep as a puzzle", partial(self._keep, mistake.decision))
        again = partial(self._retry, mistake.decision, mistake.alternative.hint)
        button(ui, buttons, "Retry from here", again, variant="primary", autofocus=True)


def _draw_section(ui: Ui, column: Column, heading: str, words: str, color: Color) -> None:
    ui.text(column.take(26), heading, 17, color, "bold")
    column.take(ui.paragraph(column.rest, words, 13.5), 6)
