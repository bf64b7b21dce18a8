"""The list of lessons, drills and the player's puzzles."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from pygame import FRect

from skirmish.coach.practice.drill import Drill, drills, stars
from skirmish.coach.practice.exercise import Exercise
from skirmish.coach.practice.lesson import Lesson, lessons
from skirmish.coach.practice.puzzle import Puzzle, delete_puzzle, puzzle_paths, read_puzzle
from skirmish.coach.practice.scores import best_scores
from skirmish.engine.setup import initial_state
from skirmish.errors import Refusal
from skirmish.games import game_named
from skirmish.ui.art.palette import BAD, BORDER, GOLD, GOOD, INK, MUTED, PANEL
from skirmish.ui.coach.drill_screen import DrillScreen
from skirmish.ui.coach.lesson_screen import LessonScreen
from skirmish.ui.coach.practice import draw_stars, signed
from skirmish.ui.coach.puzzle_screen import PuzzleScreen
from skirmish.ui.common import scenes
from skirmish.ui.common.page import Page
from skirmish.ui.toolkit.buttons import hover_color
from skirmish.ui.toolkit.controls import Control
from skirmish.ui.toolkit.dialogs import ConfirmDialog
from skirmish.ui.toolkit.layout import Column, across, inset
from skirmish.ui.toolkit.screen import Screen
from skirmish.ui.toolkit.scrolling import ScrollPane
from skirmish.ui.toolkit.ui import Ui

_CARDS_PER_ROW, _GAP = 4, 12
_CARD_HEIGHT = 116


class ExerciseListScreen(Page):
    def __init__(self) -> None:
        self._lessons, self._drills = lessons(), drills()
        self._scenes = {each.name: _scene(each) for each in (*self._lessons, *self._drills)}
        self._scores: dict[str, int] = {}
        self._paths: list[Path] = []  # of the puzzles
        self._puzzles: dict[Path, Puzzle | Refusal | None] = {}  # None while one is being read
        self._pane = ScrollPane("Lessons and drills")

    def enter(self) -> None:
        self._scores, self._paths = best_scores(), puzzle_paths()

    def draw(self, ui: Ui) -> None:
        body, _ = self.frame(ui, "Learn to play")
        # The lessons and three rows of drills fill the page.
        height = max(_CARD_HEIGHT, (body.height - 120) / 4.2)
        with self._pane.open(ui, body, _GAP) as column:
            _draw_heading(ui, column, "Your first battle", "Five minutes, and no rules to read")
            cells = across(column.take(1.2 * height), *[None] * len(self._lessons), gap=_GAP)
            for cell, lesson in zip(cells, self._lessons, strict=True):
                self._draw_lesson(ui, cell, lesson)
            if self._paths:
                _draw_heading(ui, column, "Your puzzles", "Mistakes that you kept from a review")
            for cell, path in column.take_grid(self._paths, _CARDS_PER_ROW, height, _GAP):
                self._draw_puzzle(ui, cell, path)
            _draw_heading(ui, column, "Drills", "One idea each, scored over many rolls of the dice")
            for cell, drill in column.take_grid(self._drills, _CARDS_PER_ROW, height, _GAP):
                self._draw_drill(ui, cell, drill)

    def _draw_lesson(self, ui: Ui, cell: FRect, lesson: Lesson) -> None:
        title = game_named(lesson.scenario.rules).title
        column = self._draw_card(ui, cell, lesson.name, title, partial(LessonScreen, lesson))
        ui.text(column.take(28, 4), title, 17, GOLD, "title")
        row, done = column.take_last(34), lesson.name in self._scores
        ui.paragraph(column.rest, lesson.summary, 13.5)
        ui.panel(row, PANEL if done else GOLD, BORDER if done else None, 8)
        text = "Done · play again" if done else "Start"
        ui.text(row, text, 14, GOOD if done else INK, "bold", "center")

    def _draw_drill(self, ui: Ui, cell: FRect, drill: Drill) -> None:
        name = drill.scenario.name
        column = self._draw_card(ui, cell, drill.name, name, partial(DrillScreen, drill))
        ui.text(column.take(24, 2), name, 15, GOLD, "bold")
        self._draw_best(ui, column.take_last(18), drill.name)
        ui.paragraph(column.rest, drill.idea, 13)

    def _draw_puzzle(self, ui: Ui, cell: FRect, path: Path) -> None:
        """Draw a puzzle's card. Its file is read in the background, once the card is in view."""
        if path not in self._puzzles and ui.px(cell).colliderect(ui.surface.get_clip()):
            self._puzzles[path] = None
            self.app.run_in_background(partial(_read, path), partial(self._add_puzzle, path))
        if isinstance(puzzle := self._puzzles.get(path), Puzzle):
            screen = partial(PuzzleScreen, puzzle)
            column = self._draw_card(ui, cell, puzzle.name, puzzle.title, screen)
            self._draw_best(ui, column.take_last(18), puzzle.name)
            title, _ = across(column.take(24, 2), None, 18, gap=0)
            ui.text(title, puzzle.title, 15, GOLD, "bold")
            ui.paragraph(column.rest, puzzle.subtitle, 13)
        else:
            ui.panel(cell)
            ui.paragraph(inset(cell, 26, 12), str(puzzle or "Reading…"), 12, MUTED)
        corner = FRect(cell.right - 28, cell.top + 4, 24, 24)
        delete = partial(self._ask_to_delete, path)
        state = ui.add(Control("Delete the puzzle", ui.px(corner), delete, tip="Delete the puzzle"))
        ui.text(corner, "×", 18, BAD if state.pointed else MUTED, align="center")

    def _add_puzzle(self, path: Path, puzzle: Puzzle | Refusal) -> None:
        self._puzzles[path] = puzzle
        if isinstance(puzzle, Puzzle):
            figures = tuple(puzzle.record.figures().values())
            self._scenes[puzzle.name] = scenes.scene_of(puzzle.record.scenario, figures)

    def _ask_to_delete(self, path: Path) -> None:
        def delete() -> None:
            delete_puzzle(path)
            self._paths = puzzle_paths()

        text = "Its file goes to puzzles/deleted in your data folder."
        self.app.push(
            ConfirmDialog("Delete this puzzle?", text, "Delete", delete, variant="danger")
        )

    def _draw_best(self, ui: Ui, row: FRect, name: str) -> None:
        score = self._scores.get(name)
        draw_stars(ui, row, stars(score or 0))
        ui.text(row, "" if score is None else f"Best {signed(score)}", 13, MUTED, align="right")

    def _draw_card(
        self, ui: Ui, cell: FRect, name: str, label: str, screen: Callable[[], Screen]
    ) -> Column:
        """Draw a clickable card with a picture, and return the room beside the picture."""
        state = ui.add(Control(label, ui.px(cell), lambda: self.app.push(screen())), autofocus=True)
        ui.panel(cell, hover_color(PANEL, state), GOLD if state.pointed else BORDER)
        inside = inset(cell, 12)
        picture, text = across(inside, min(inside.height, inside.width * 0.44), None, gap=12)
        scenes.draw_scene(ui, picture, self._scenes[name])
        return Column(text)


def _read(path: Path) -> Puzzle | Refusal:
    try:
        return read_puzzle(path)
    except Refusal as refusal:
        return refusal


def _scene(exercise: Exercise) -> scenes.Scene:
    scenario = exercise.scenario
    return scenes.scene_of(scenario, initial_state(game_named(scenario.rules), scenario).figures)


def _draw_heading(ui: Ui, column: Column, title: str, note: str) -> None:
    row = column.take(26, 6)
    ui.text(row.move(ui.text(row, title, 17, style="bold") + 14, 1), note, 13, MUTED)
