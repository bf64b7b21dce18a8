"""A lesson: a battle with a banner that says what to do next, and arrows that show where."""

from functools import partial

import pygame
from pygame import Rect

from skirmish.coach.practice.exercise import PLAYER_SIDE
from skirmish.coach.practice.lesson import BIG_BUTTON, Guidance, Lesson, Tutor
from skirmish.coach.sketch import MovePath, Sketch
from skirmish.games import game_named
from skirmish.geometry.points import Point, between
from skirmish.storage import catalog
from skirmish.ui import navigation
from skirmish.ui.art import shapes
from skirmish.ui.art.palette import INK, MUTED
from skirmish.ui.battle.following import Subject
from skirmish.ui.battle.hints import Adviser
from skirmish.ui.battle.screen import BattleScreen
from skirmish.ui.battle.sketches import ADVICE, draw_sketch
from skirmish.ui.battle.tools.choosing import ChoiceTool
from skirmish.ui.battle.tools.drawing import points_along
from skirmish.ui.board.look import PLANNED
from skirmish.ui.board.pen import Pen
from skirmish.ui.board.tools.help import Gestures
from skirmish.ui.coach.practice import draw_banner, open_menu, record_score
from skirmish.ui.common.plan import Plan
from skirmish.ui.toolkit.buttons import button
from skirmish.ui.toolkit.dialogs import Dialog
from skirmish.ui.toolkit.layout import Column, across, centered
from skirmish.ui.toolkit.progress import draw_progress
from skirmish.ui.toolkit.ui import Ui

_GHOST_SECONDS = 1.6  # a ghost of the figure shows each drag, a few times over
_GHOST_REPEATS = 3


class LessonScreen(BattleScreen):
    has_banner = True

    def __init__(self, lesson: Lesson) -> None:
        super().__init__(lesson.begin())
        self.lesson, self.tutor = lesson, Tutor(lesson, self.session)
        self.controller.submit = self.tutor.answer
        self._shown: Guidance | None = None
        self._shown_seconds = 0.0

    @property
    def guidance(self) -> Guidance | None:
        return self.tutor.guidance() if self.controller.is_current else None

    def adviser(self) -> Adviser:
        """The lesson itself if its step has a move, so that a hint never contradicts the step."""
        move = self.guidance.move if self.guidance else None
        return Adviser("The lesson's move", lambda: move) if move else super().adviser()

    def idle_subject(self) -> Subject | None:
        """The prompt's subject, with the ground to which the lesson's step leads."""
        subject, guidance = super().idle_subject(), self.guidance
        if not (subject and guidance):
            return subject
        ends = [drag.path[-1] for drag in _drags(guidance)]
        return subject._replace(spots=[*subject.spots, *ends, *(f.at for f in guidance.figures)])

    def gestures(self) -> Gestures:
        """None but the ruler's, since the lesson's own words say what to do."""
        return super().gestures() if self.table.ruler else ()

    def open_menu(self) -> None:
        open_menu(self, self.start_again)

    def start_again(self) -> None:
        self.app.replace(LessonScreen(self.lesson))

    def open_result(self) -> None:
        self.app.push(LessonEndDialog(self))
        record_score(self.app, self.lesson.name, 100)

    def advance(self, seconds: float) -> float | None:
        if self.guidance and isinstance(self.tool, ChoiceTool):
            return None  # a timed offer must not expire while the player reads about it
        delay = super().advance(seconds)
        self._shown_seconds = self._shown_seconds + seconds if self.guidance is self._shown else 0
        self._shown = self.guidance
        return 0 if self._ghost_progress() is not None else delay

    def _ghost_progress(self) -> float | None:
        """How far along the drag the ghost is, from 0 to 1, or None if it does not show."""
        wanted = self._shown and self._shown.move and self.app.settings.pace
        repeats, seconds = divmod(self._shown_seconds, _GHOST_SECONDS)
        if wanted and repeats < _GHOST_REPEATS and not self.tool.selected():
            return min(1, seconds / _GHOST_SECONDS * 1.4)
        return None

    def draw(self, ui: Ui) -> None:
        super().draw(ui)
        if (guidance := self.guidance) and guidance.step.button and not self.hints.tool:
            label = guidance.step.button
            label = self.big_button().label if label == BIG_BUTTON else label
            if named := [each for each in ui.controls.all if each.label == label]:
                _point_at(ui, named[0].rect)

    def draw_banner(self, ui: Ui, column: Column) -> None:
        if self._is_over:  # the dialog gives the result
            return
        buttons = draw_banner(ui, column, *self._banner_text())
        bar, leave = across(buttons, None, 112, gap=10)
        draw_progress(ui, centered(bar, bar.width, 8), self.tutor.progress, ADVICE)
        button(ui, leave, "Leave lesson", self.app.pop)

    def title(self) -> str:
        return "" if self._is_over else super().title()

    @property
    def _is_over(self) -> bool:
        return self.controller.is_current and self.session.outcome is not None

    def _banner_text(self) -> tuple[str, str]:
        if guidance := self.guidance:
            return guidance.step.title, guidance.text
        if self.hints.available:
            return "Your choice", "Pick one of the buttons at the bottom right. H asks for a hint."
        if self.playback.awaits_throw:
            return "Your throw", "Press the big button, or the space bar."
        return "Watch", "A click skips ahead. L opens the log, which explains every move and roll."

    def draw_table(self, pen: Pen) -> None:
        super().draw_table(pen)
        guidance = self.guidance
        if guidance is None or self.hints.tool or self.table.ruler:
            return
        drags, selected = _drags(guidance), bool(self.tool.selected())
        for drag in drags:
            pen.halo(guidance.enemy or drag.figure, ADVICE)
        for figure in () if selected else guidance.figures:
            pen.halo(figure, ADVICE)
        if drags and not selected:
            self._draw_drags(pen, guidance, drags)

    def _draw_drags(self, pen: Pen, guidance: Guidance, drags: tuple[MovePath, ...]) -> None:
        draw_sketch(pen, Sketch(drags), arrived=False)
        if (progress := self._ghost_progress()) is not None:
            moved = [each.changed(at=between(path[0], path[-1], progress)) for each, path in drags]
            pen.figures_alike(moved, PLANNED)
        avoid = [each.at for each in self.battle.figures.values()]
        avoid += [at for _, path in drags for at in points_along(path[0], path[-1])]
        if len(drags) > 1:
            xs, ys = zip(*(each.at for each in guidance.figures), strict=True)
            pen.box((min(xs) - 1, min(ys) - 1), (max(xs) + 1, max(ys) + 1), ADVICE)
        text = "Box us, then drag" if len(drags) > 1 else "Drag me"
        pen.caption(guidance.figures[0], text, avoid, ADVICE, 13)


def _drags(guidance: Guidance) -> tuple[MovePath, ...]:
    """The drags that make the step's move. A charge is dropped on the enemy, not short of it."""
    moves = guidance.move.sketch.moves if guidance.move else ()
    if enemy := guidance.enemy:
        return tuple(MovePath(figure, (path[0], enemy.at)) for figure, path in moves)
    return moves


def _point_at(ui: Ui, target: Rect) -> None:
    """Draw a ring around a control, and an arrow to it from the middle of the window."""
    unit, (x, y) = ui.scale, target.center
    ring = target.inflate(6 * unit, 6 * unit)
    pygame.draw.rect(ui.surface, ADVICE, ring, round(3 * unit), round(12 * unit))
    ends: tuple[Point, Point]
    if y < ui.surface.height / 2:
        ends = (x, ring.bottom + 46 * unit), (x, ring.bottom + 3 * unit)
    elif target.width < 100 * unit or x < ui.surface.width / 2:
        ends = (x, ring.top - 46 * unit), (x, ring.top - 3 * unit)
    else:
        ends = (ring.left - 56 * unit, y), (ring.left - 3 * unit, y)
    for color, width in ((INK, 8), (ADVICE, 6)):
        shapes.arrow(ui.surface, color, ends[0], ends[1], width * unit)


class LessonEndDialog(Dialog):
    def __init__(self, screen: LessonScreen) -> None:
        self._screen = screen

    def draw(self, ui: Ui) -> None:
        screen, width = self._screen, 600
        outcome, text = screen.session.outcome, screen.lesson.farewell
        assert outcome, "a lesson ends with its battle"
        titles = {PLAYER_SIDE: "You have won your first battle", None: "A draw"}
        title = titles.get(outcome.winner, "Beaten, this time")
        column = self.frame(ui, title, width, ui.height_of(text, width, 15) + 100)
        ui.text(column.take(22, 10), outcome.text, 14, MUTED)
        leave, again, onward = across(column.take_last(42), 130, 150, None)
        ui.paragraph(column.rest, text, 15)
        button(ui, leave, "Leave", partial(self.close_then, self.app.pop))
        button(ui, again, "Once more", partial(self.close_then, screen.start_again))
        button(ui, onward, "On to a real battle", self._play, variant="primary")

    def _play(self) -> None:
        scenario = catalog.load_scenario(game_named(self._screen.game.name).first_scenario)
        navigation.play(self.app, Plan.of(scenario, self._screen.lesson.opponent))
