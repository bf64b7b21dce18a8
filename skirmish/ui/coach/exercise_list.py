"""The list of lessons and drills."""

import math
from collections.abc import Callable
from functools import partial

from pygame import FRect

from skirmish.coach.practice.drill import Drill, drills, stars
from skirmish.coach.practice.exercise import Exercise
from skirmish.coach.practice.lesson import Lesson, lessons
from skirmish.coach.practice.scores import best_scores
from skirmish.engine.setup import initial_state
from skirmish.games import game_named
from skirmish.ui.art.palette import BORDER, GOLD, GOOD, INK, MUTED, PANEL
from skirmish.ui.coach.drill_screen import DrillScreen
from skirmish.ui.coach.lesson_screen import LessonScreen
from skirmish.ui.coach.practice import draw_stars
from skirmish.ui.common import scenes
from skirmish.ui.common.page import Page
from skirmish.ui.toolkit.buttons import hover_color
from skirmish.ui.toolkit.controls import Control
from skirmish.ui.toolkit.layout import Column, across, inset
from skirmish.ui.toolkit.screen import Screen
from skirmish.ui.toolkit.ui import Ui

_DRILLS_PER_ROW = 4


class ExerciseListScreen(Page):
    def __init__(self) -> None:
        self._lessons, self._drills = lessons(), drills()
        self._scenes = {each.name: _scene(each) for each in (*self._lessons, *self._drills)}
        self._scores: dict[str, int] = {}

    def enter(self) -> None:
        self._scores = best_scores()

    def draw(self, ui: Ui) -> None:
        column = Column(self.frame(ui, "Learn to play")[0], 12)
        _draw_heading(ui, column, "Your first battle", "Five minutes, and no rules to read")
        cells = across(column.take(column.rest.height * 0.28), *[None] * len(self._lessons), gap=12)
        for cell, lesson in zip(cells, self._lessons, strict=True):
            self._draw_lesson(ui, cell, lesson)
        _draw_heading(ui, column, "Drills", "One idea each, scored over many rolls of the dice")
        rows = math.ceil(len(self._drills) / _DRILLS_PER_ROW)
        height = (column.rest.height + 12) / max(1, rows) - 12
        cells = []
        for _ in range(rows):
            cells += across(column.take(height), *[None] * _DRILLS_PER_ROW, gap=12)
        for cell, drill in zip(cells, self._drills, strict=False):
            self._draw_drill(ui, cell, drill)

    def _draw_lesson(self, ui: Ui, cell: FRect, lesson: Lesson) -> None:
        title = game_named(lesson.scenario.rules).title
        column = self._draw_card(ui, cell, lesson, title, partial(LessonScreen, lesson))
        ui.text(column.take(28, 4), title, 17, GOLD, "title")
        row, done = column.take_last(34), lesson.name in self._scores
        ui.paragraph(column.rest, lesson.summary, 13.5)
        ui.panel(row, PANEL if done else GOLD, BORDER if done else None, 8)
        text = "Done · play again" if done else "Start"
        ui.text(row, text, 14, GOOD if done else INK, "bold", "center")

    def _draw_drill(self, ui: Ui, cell: FRect, drill: Drill) -> None:
        name, score = drill.scenario.name, self._scores.get(drill.name)
        column = self._draw_card(ui, cell, drill, name, partial(DrillScreen, drill))
        ui.text(column.take(24, 2), name, 15, GOLD, "bold")
        row = column.take_last(18)
        ui.paragraph(column.rest, drill.idea, 13)
        draw_stars(ui, row, stars(score or 0))
        ui.text(row, "" if score is None else f"Best {score}", 13, MUTED, align="right")

    def _draw_card(
        self, ui: Ui, cell: FRect, exercise: Exercise, label: str, screen: Callable[[], Screen]
    ) -> Column:
        """Draw a clickable card with a picture, and return the room beside the picture."""
        state = ui.add(Control(label, ui.px(cell), lambda: self.app.push(screen())), autofocus=True)
        ui.panel(cell, hover_color(PANEL, state), GOLD if state.pointed else BORDER)
        inside = inset(cell, 12)
        picture, text = across(inside, min(inside.height, inside.width * 0.44), None, gap=12)
        scenes.draw_scene(ui, picture, self._scenes[exercise.name])
        return Column(text)


def _scene(exercise: Exercise) -> scenes.Scene:
    scenario = exercise.scenario
    return scenes.scene_of(scenario, initial_state(game_named(scenario.rules), scenario).figures)


def _draw_heading(ui: Ui, column: Column, title: str, note: str) -> None:
    row = column.take(26, 6)
    ui.text(row.move(ui.text(row, title, 17, style="bold") + 14, 1), note, 13, MUTED)
