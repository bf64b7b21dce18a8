"""Learning to play: a battle with a banner that says what to do next, and marks that show where."""

from collections.abc import Callable
from functools import partial

import pygame
from pygame import FRect, Rect

from skirmish.coach.hint import Hint
from skirmish.coach.practice.exercise import PLAYER_SIDE
from skirmish.coach.practice.lesson import BIG_BUTTON, Guidance, Lesson, Tutor
from skirmish.coach.sketch import MovePath, Sketch
from skirmish.engine.answers import Answer
from skirmish.geometry.points import Point, between
from skirmish.storage import catalog
from skirmish.ui import navigation
from skirmish.ui.art import shapes
from skirmish.ui.art.palette import INK, MUTED
from skirmish.ui.art.tokens import GHOST
from skirmish.ui.battle.tools.choosing import ChoiceTool
from skirmish.ui.battle.tools.sketch import strung
from skirmish.ui.board.pen import Pen
from skirmish.ui.coach.drawing import ADVICE, draw_banner, draw_sketch
from skirmish.ui.coach.practice import PracticeScreen
from skirmish.ui.common.plan import Plan
from skirmish.ui.toolkit.buttons import button
from skirmish.ui.toolkit.dialogs import Dialog
from skirmish.ui.toolkit.layout import across, centered
from skirmish.ui.toolkit.progress import draw_progress
from skirmish.ui.toolkit.ui import Ui

_GLIDE = 1.6  # seconds that a ghost takes to show the drag
_GLIDES = 3


class LessonScreen(PracticeScreen):
    def __init__(self, lesson: Lesson) -> None:
        super().__init__(lesson)
        self.lesson, self.tutor = lesson, Tutor(lesson, self.session)
        self._shown: Guidance | None = None
        self._age = 0.0  # of that, in seconds

    @property
    def guidance(self) -> Guidance | None:
        return self.tutor.guidance() if self.at_rest else None

    def answer(self, answer: Answer) -> None:
        self.tutor.answer(answer)

    def thinking(self) -> Callable[[], Hint]:
        """A hint must not contradict the step."""
        move = self.guidance.move if self.guidance else None
        self.adviser = "The lesson's move" if move else PracticeScreen.adviser
        return (lambda: move) if move else super().thinking()

    def start_again(self) -> None:
        self.app.replace(LessonScreen(self.lesson))

    def open_result(self) -> None:
        self.app.push(Farewell(self))
        self.keep_score(self.lesson, 100)

    def play_on(self, seconds: float) -> float | None:
        if self.guidance and isinstance(self.tool, ChoiceTool):
            return None  # no offer slips by while a learner is reading about it
        rest = super().play_on(seconds)
        self._age = self._age + seconds if self.guidance is self._shown else 0
        self._shown = self.guidance
        return 0 if self._glide() is not None else rest

    def _glide(self) -> float | None:
        """How far along its route the ghost is, while it shows."""
        wanted = self._shown and self._shown.move and self.app.settings.pace
        if wanted and self._age < _GLIDE * _GLIDES and not self.tool.in_hand():
            return min(1, self._age % _GLIDE / _GLIDE * 1.4)
        return None

    def draw(self, ui: Ui) -> None:
        super().draw(ui)
        if (guidance := self.guidance) and guidance.step.button and not self.hinting:
            label = guidance.step.button
            label = self.big_button().label if label == BIG_BUTTON else label
            if named := [each for each in ui.controls.all if each.label == label]:
                _point_at(ui, named[0].rect)

    def draw_banner(self, ui: Ui, box: FRect) -> None:
        tools = draw_banner(ui, box, *self._words(), 200)
        bar, leave = across(tools, None, 112, gap=10)
        draw_progress(ui, centered(bar, bar.width, 8), self._progress(), ADVICE)
        button(ui, leave, "Leave lesson", self.app.pop)

    def _progress(self) -> float:
        return 1 if self.at_rest and self.session.outcome else self.tutor.progress

    def _words(self) -> tuple[str, str]:
        if guidance := self.guidance:
            return guidance.step.title, guidance.text
        if self.at_rest and self.session.outcome:
            return "The battle is over", self.session.outcome.text
        if self.may_hint:
            return "Your choice", "Pick one of the buttons on the right. H asks for a hint."
        return "Watch", "The log on the right explains every move and roll. A click skips ahead."

    def draw_table(self, pen: Pen) -> None:
        super().draw_table(pen)
        guidance = self.guidance
        if guidance is None or self.hinting or self.ruler:
            return
        drags, held = _drags(guidance), bool(self.tool.in_hand())
        for leg in drags:
            pen.halo(guidance.enemy or leg.figure, ADVICE)
        for figure in () if held else guidance.figures:
            pen.halo(figure, ADVICE)
        if drags and not held:
            self._draw_drags(pen, guidance, drags)

    def _draw_drags(self, pen: Pen, guidance: Guidance, drags: tuple[MovePath, ...]) -> None:
        draw_sketch(pen, Sketch(drags), arrived=False)
        if (share := self._glide()) is not None:
            for figure, path in drags:
                pen.token(figure.changed(at=between(path[0], path[-1], share)), GHOST + 50)
        busy = [each.at for each in self.battle.figures.values()]
        busy += [at for _, path in drags for at in strung(path[0], path[-1])]
        if len(drags) > 1:
            xs, ys = zip(*(each.at for each in guidance.figures), strict=True)
            pen.box((min(xs) - 1, min(ys) - 1), (max(xs) + 1, max(ys) + 1), ADVICE)
        words = "Box us, then drag" if len(drags) > 1 else "Drag me"
        pen.caption(guidance.figures[0], words, busy, ADVICE, 13)


def _drags(guidance: Guidance) -> tuple[MovePath, ...]:
    """The way that the pointer should go. A charge is dropped on the enemy, not short of it."""
    legs = guidance.move.sketch.moves if guidance.move else ()
    if enemy := guidance.enemy:
        return tuple(MovePath(figure, (path[0], enemy.at)) for figure, path in legs)
    return legs


def _point_at(ui: Ui, target: Rect) -> None:
    """A ring round a control, and an arrow toward it from the middle of the window."""
    unit, (x, y) = ui.scale, target.center
    ring = target.inflate(6 * unit, 6 * unit)
    pygame.draw.rect(ui.surface, ADVICE, ring, round(3 * unit), round(12 * unit))
    ends: tuple[Point, Point]
    if y < ui.surface.height / 2:
        ends = (x, ring.bottom + 46 * unit), (x, ring.bottom + 3 * unit)
    elif target.width < 100 * unit:
        ends = (x, ring.top - 46 * unit), (x, ring.top - 3 * unit)
    else:
        ends = (ring.left - 56 * unit, y), (ring.left - 3 * unit, y)
    for color, width in ((INK, 8), (ADVICE, 6)):
        shapes.arrow(ui.surface, color, ends[0], ends[1], width * unit)


class Farewell(Dialog):
    def __init__(self, screen: LessonScreen) -> None:
        self._screen = screen

    def draw(self, ui: Ui) -> None:
        screen, width = self._screen, 600
        outcome, words = screen.session.outcome, screen.lesson.farewell
        assert outcome, "a lesson ends with its battle"
        titles = {PLAYER_SIDE: "You have won your first battle", None: "A draw"}
        title = titles.get(outcome.winner, "Beaten, this time")
        column = self.frame(ui, title, width, ui.height_of(words, width, 15) + 100)
        ui.text(column.take(22, 10), outcome.text, 14, MUTED)
        leave, again, onward = across(column.take_last(42), 130, 150, None)
        ui.paragraph(column.rest, words, 15)
        button(ui, leave, "Leave", partial(self.close_then, self.app.pop))
        button(ui, again, "Once more", partial(self.close_then, screen.start_again))
        button(ui, onward, "On to a real battle", self._play, variant="primary")

    def _play(self) -> None:
        scenario = catalog.load_scenario(self._screen.game.first_scenario)
        navigation.play(self.app, Plan.of(scenario, self._screen.lesson.opponent))
