"""The review of a battle. It fills in as the work is done."""

import time
from functools import partial
from threading import Event

from pygame import FRect

from skirmish.analysis.worker_pool import WorkerPool
from skirmish.coach.hint import Hint
from skirmish.coach.history import PastDecision
from skirmish.coach.review.findings import Findings
from skirmish.coach.review.mistake import Mistake
from skirmish.coach.review.mistake_search import MAX_CARDS
from skirmish.coach.review.review import Review, retry
from skirmish.coach.sketch import Sketch
from skirmish.engine.scenario import Scenario
from skirmish.games import game_named
from skirmish.reports.transcript import verdict
from skirmish.storage.saves.record import Record
from skirmish.ui.art.palette import BACKGROUND, BAD, BORDER, GOLD, MUTED, TEXT
from skirmish.ui.battle.screen import BattleScreen
from skirmish.ui.battle.sketches import ADVICE, draw_mentioned, draw_sketch
from skirmish.ui.board.camera import Camera
from skirmish.ui.coach.chart import draw_charts, draw_number
from skirmish.ui.common import scenes
from skirmish.ui.common.page import Page
from skirmish.ui.toolkit.buttons import button, segments
from skirmish.ui.toolkit.layout import Column, across, centered, inset
from skirmish.ui.toolkit.progress import draw_progress
from skirmish.ui.toolkit.ui import TONES, Ui

_REDRAW_SECONDS = 0.2


class ReviewScreen(Page):
    """The review opens on the first side that a person played."""

    def __init__(self, record: Record, effort: float = 1) -> None:
        self._record, self._effort = record.branch(record.done), effort
        self.side = min(record.settings.people, default=0)
        self._reviews: dict[int, Review] = {}
        self._stop = Event()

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
            self.app.run_in_background(partial(self._run, review, self._stop), lambda _: None)

    def _run(self, review: Review, stop: Event) -> None:
        def is_unwanted() -> bool:
            self.app.wait_for_frame()
            return stop.is_set()

        shown = 0.0
        with WorkerPool(stop=is_unwanted) as pool:
            for _ in review.run(pool):
                if time.monotonic() > shown + _REDRAW_SECONDS and self.app.screens[-1:] == [self]:
                    shown = time.monotonic()
                    self.app.wake()

    def _retry(self, decision: PastDecision, hint: Hint | None = None) -> None:
        """Play on from a decision. Leaving that battle comes back to the review."""
        screen = BattleScreen(retry(self._record, decision))
        self.app.push(screen)
        if hint:
            screen.hints.show(hint)

    def draw(self, ui: Ui) -> None:
        record, findings = self._record, self.findings
        body, tools = self.frame(ui, f"Review · {record.scenario.name}", 420)
        names = dict(enumerate(record.scenario.army_names))
        segments(ui, tools, "Side", names, self.side, self._show_side)
        column = Column(body, 12)
        chart, summary = across(column.take(body.height * 0.41), None, 400, gap=12)
        draw_charts(ui, chart, findings, max(1, record.turn), self.side)
        self._draw_summary(ui, summary, findings)
        mistakes = findings.in_order
        cards = across(column.rest, *[None] * MAX_CARDS, gap=12)
        for number, mistake in enumerate(mistakes):
            self._draw_mistake(ui, cards[number], number + 1, mistake)
        if spare := cards[len(mistakes) :]:
            _draw_no_more(ui, spare[0].union(spare[-1]), findings)

    def _draw_summary(self, ui: Ui, box: FRect, findings: Findings) -> None:
        ui.panel(box)
        column = Column(inset(box, 16, 10), 0)
        ending = verdict(self._record.scenario, self._record.outcome, self._record.settings.people)
        ui.text(column.take(24, 8), ending, 14, MUTED)
        if findings.task:
            draw_progress(ui, column.take_last(8, 2), findings.progress)
            ui.text(column.take_last(22), f"{findings.task}…", 12, MUTED)
        elif decision := findings.first_decisions.get(findings.worst_turn or -1):
            label = f"Retry from turn {findings.worst_turn}"
            button(ui, column.take_last(30), label, partial(self._retry, decision))
        parts = []
        if findings.dice is not None:
            parts.append((*findings.dice_summary, TONES[findings.total_swing.tone]))
        if findings.mistakes is not None:
            parts.append((*findings.decisions_summary, GOLD if findings.proven else TEXT))
        for heading, words, color in parts:
            ui.text(column.take(26), heading, 17, color, "bold")
            column.take(ui.paragraph(column.rest, words, 13.5), 12)

    def _draw_mistake(self, ui: Ui, box: FRect, number: int, mistake: Mistake) -> None:
        ui.panel(box)
        column = Column(inset(box, 12, 10), 6)
        cost = mistake.cost_text(self.findings.unit, self.findings.provisional)
        badge, title, price = across(
            column.take(24), 22, None, ui.width_of(cost, 13, "bold"), gap=6
        )
        draw_number(ui, centered(badge, 22, 22), number, mistake)
        phase = game_named(self._record.scenario.rules).phases.get(mistake.decision.scripted.phase)
        when = filter(None, (f"Turn {mistake.turn}" if mistake.turn else "", phase))
        ui.text(title, " · ".join(when), 15, style="bold")
        color = GOLD if mistake.is_proven else MUTED
        ui.text(price, cost, 13, color, "bold", "right")
        retry_it = partial(self._retry, mistake.decision, mistake.better.hint)
        button(
            ui, column.take_last(34), "Retry from here", retry_it, variant="primary", autofocus=True
        )
        lines = (
            ("Better" if mistake.is_proven else "Or try", mistake.advice, ADVICE),
            ("Played", mistake.description, BAD),
        )
        for label, words, color in lines:
            height = min(76, ui.height_of(words, column.width - 58, 13) + 0.1)
            key, text = across(column.take_last(height, 4), 50, None)
            ui.text((*key.topleft, key.width, 19), label, 13, color, "bold")
            ui.paragraph(text, words, 13)
        _draw_moves(ui, column.rest, self._record.scenario, mistake)


def _draw_moves(ui: Ui, box: FRect, scenario: Scenario, mistake: Mistake) -> None:
    """Draw the played move and the better one. For a deployment, draw only the better one."""
    figures = {each.id: each for each in mistake.decision.figures}
    played = mistake.played.without(mistake.better.sketch)
    better, moved = mistake.better.sketch.without(mistake.played), {it.id for it in played.actors}
    better = better._replace(idle=tuple(each for each in better.idle if each.id in moved))
    if not mistake.turn:
        placed = mistake.better.sketch.actors
        figures |= {each.id: each for each in placed}
        played, better = Sketch(), Sketch(idle=tuple(placed))
    scene = scenes.scene_of(scenario, tuple(figures.values()))
    scene = scene._replace(map=mistake.decision.position.state.map or scene.map)
    camera = Camera(scene.map.width, scene.map.height)
    camera.set_viewport(ui.px(box), 0)
    hint = mistake.better.hint
    spots = [*played.spots, *better.spots] or [each.at for each in scene.figures]
    spots += [each.at for each in hint.mentioned]
    camera.frame(spots, 1.5 if scene.map.grid else 3)
    clip = ui.surface.get_clip()
    ui.surface.set_clip(camera.viewport.clip(clip))
    pen = scenes.draw_view(ui, scene, camera)
    draw_sketch(pen, played, BAD, arrived=False)
    draw_sketch(pen, better, arrived=False)
    draw_mentioned(pen, hint)
    ui.surface.set_clip(clip)


def _draw_no_more(ui: Ui, box: FRect, findings: Findings) -> None:
    ui.panel(box, BACKGROUND, BORDER)
    other = "other " if findings.mistakes else ""
    words = f"No {other}decision cost enough to be told from luck."
    if findings.mistakes is None or findings.provisional:
        words = "The decisions that cost most will come here, each with a better move to try."
    ui.paragraph(centered(box, min(420, box.width - 60), 64), words, 14, MUTED, "center")
