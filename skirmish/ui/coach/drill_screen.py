"""Playing a drill, and its score."""

from collections.abc import Callable, Sequence
from functools import partial
from statistics import fmean

from pygame import FRect

from skirmish.coach.hint import Hint
from skirmish.coach.practice.drill import (
    MAX_STARS,
    ROLLS,
    Baselines,
    Drill,
    Losses,
    baselines_of,
    best_known,
    drills,
    losses_of,
    script_of,
    stars,
)
from skirmish.coach.practice.exercise import PLAYER_SIDE
from skirmish.coach.practice.scores import best_scores
from skirmish.coach.scoring import strength
from skirmish.ui.art.palette import BACKGROUND, BAD, GOLD, GOOD, MUTED, TEXT, Color
from skirmish.ui.coach.drawing import ADVICE, draw_banner, draw_stars
from skirmish.ui.coach.practice import PracticeScreen
from skirmish.ui.toolkit.buttons import Variant, button
from skirmish.ui.toolkit.dialogs import Dialog
from skirmish.ui.toolkit.layout import Column, across, centered, inset
from skirmish.ui.toolkit.progress import draw_progress
from skirmish.ui.toolkit.ui import Ui

_WIDTH = 720


class DrillScreen(PracticeScreen):
    """`shown` has the best known way put up as a hint at every step."""

    adviser = "The best known way"

    def __init__(
        self, drill: Drill, marks: Baselines | None = None, *, shown: bool = False
    ) -> None:
        super().__init__(drill)
        self.drill, self.helped = drill, shown
        self.opening = [strength(self.battle, side) for side in (0, 1)]
        self.marks, self._measuring = marks, marks is not None
        self._shown, self._shown_for = shown, -1

    def enter(self) -> None:
        """The ways that the player is compared with are rolled while they think."""
        super().enter()
        if not self._measuring:
            self._measuring = True
            self.app.run_in_background(
                partial(baselines_of, self.drill, tick=self.app.wait_for_frame), self._hear_marks
            )

    def _hear_marks(self, marks: Baselines) -> None:
        self.marks = marks

    def thinking(self) -> Callable[[], Hint]:
        self.helped = True
        return partial(best_known, self.drill, self.session.match.position())

    def start_again(self, *, shown: bool = False) -> None:
        self.app.replace(DrillScreen(self.drill, self.marks, shown=shown))

    def open_result(self) -> None:
        self.app.push(ScoreDialog(self))

    def play_on(self, seconds: float) -> float | None:
        rest = super().play_on(seconds)
        if self._shown and self.may_hint and self._shown_for != self.session.version:
            self._shown_for = self.session.version
            self.show_hint(self.thinking()())
        return rest

    def draw_banner(self, ui: Ui, box: FRect) -> None:
        tools = draw_banner(ui, box, self.drill.idea, self.drill.task, 180)
        again, leave = across(tools, None, 70, gap=6)
        button(ui, again, "Start again", self.start_again)
        button(ui, leave, "Leave", self.app.pop)


class ScoreDialog(Dialog):
    """The rolls are made while it is open."""

    def __init__(self, screen: DrillScreen) -> None:
        self._screen, self._drill = screen, screen.drill
        self._own: Losses | None = None
        self._rolled: int | None = None
        self._record: str | None = None  # how it compares with the player's best
        self._next = next((each for each in drills() if each.order > self._drill.order), None)

    def enter(self) -> None:
        if self._rolled is None:
            self._rolled, script = 0, script_of(self._screen.session.record)
            self.app.run_in_background(
                partial(losses_of, self._drill, script, tick=self._tick), self._hear
            )

    def _tick(self) -> None:
        self._rolled = (self._rolled or 0) + 1
        self.app.wait_for_frame()
        if self._rolled % 40 == 0:
            self.app.wake()

    def _hear(self, own: Losses) -> None:
        self._own = own

    def update(self, seconds: float) -> None:
        if self._record is None and self._own and self._screen.marks:
            self._record = self._keep(self._screen.marks.score(self._own))

    def _keep(self, score: int) -> str:
        before = best_scores().get(self._drill.name)
        if self._screen.helped:
            return "Played with help, so not kept"
        if self._screen.keep_score(self._drill, score):
            return "" if before is None else f"A new best; it was {_signed(before)}"
        return "" if before is None else f"Your best is {_signed(before)}"

    def draw(self, ui: Ui) -> None:
        column = self.frame(ui, self._drill.scenario.name, _WIDTH, 412)
        buttons = column.take_last(42, 12)
        own, marks = self._own, self._screen.marks
        if not (own and marks):
            line, bar = centered(column.rest, 380, 24), centered(column.rest, 380, 10)
            words = f"Playing your orders under {ROLLS} rolls of the dice"
            ui.text(line.move(0, -24), words, 15, align="center")
            draw_progress(ui, bar, (self._rolled or 0) / ROLLS)
            return
        score = marks.score(own)
        self._draw_score(ui, column.take(72, 10), score, marks.verdict(own))
        self._draw_table(ui, column.take(176, 10), own, marks)
        mastered = stars(score) == MAX_STARS
        ui.paragraph(column.take(21), self._this_time(), 13, MUTED)
        words = self._drill.moral if mastered else "Try again, or have the best known way shown."
        ui.paragraph(column.rest, words, 14, ADVICE)
        self._draw_buttons(ui, buttons, mastered)

    def _draw_score(self, ui: Ui, box: FRect, score: int, verdict: str) -> None:
        number, rest = across(box, 130, None, gap=16)
        ui.text(number, _signed(score), 56, GOLD, "bold", "center")
        column = Column(inset(rest, 0, 4), 6)
        row = column.take(30)
        draw_stars(ui, row, stars(score))
        ui.text(row, self._record or "", 13, MUTED, align="right")
        ui.text(column.take(26), verdict, 17, style="bold")

    def _draw_table(self, ui: Ui, box: FRect, own: Losses, marks: Baselines) -> None:
        ui.panel(box, BACKGROUND, None)
        column, unit = Column(inset(box, 14, 10), 0), self._screen.game.strength_unit
        titles = (f"Average {unit} in {ROLLS} rolls", "Enemy lost", "You lost", "Score")
        _draw_row(ui, column.take(28), titles, MUTED, 12)
        rows = [
            ("Your orders", own),
            ("The best known", marks.best),
            (self._drill.pitfall, marks.mistake),
            ("Doing nothing", marks.idle),
        ]
        for name, showing in rows:
            score, color = marks.score(showing), GOLD if showing is own else TEXT
            losses = (f"{fmean(each):.1f}" for each in showing)
            bar = _draw_row(ui, column.take(32), (name, *losses, _signed(score)), color, 14)
            tint = BAD if score < 0 else GOLD if showing is own else GOOD
            draw_progress(ui, centered(bar, bar.width, 10), abs(score) / 100, tint)

    def _this_time(self) -> str:
        screen = self._screen
        lost = [
            screen.opening[n] - strength(screen.session.battle, n)
            for n in (1 - PLAYER_SIDE, PLAYER_SIDE)
        ]
        return (
            f"With the dice that you saw, the enemy lost {lost[0]:.0f} and you lost {lost[1]:.0f}. "
            "That one roll does not count."
        )

    def _draw_buttons(self, ui: Ui, row: FRect, mastered: bool) -> None:
        screen = self._screen
        onward = partial(self.close_then, self._begin, self._next) if self._next else None
        leave, show, again, after = across(row, *[None] * 4)
        button(ui, leave, "All drills", partial(self.close_then, self.app.pop))
        button(
            ui, show, "Show me", partial(self.close_then, partial(screen.start_again, shown=True))
        )
        ahead = mastered and onward is not None and not screen.helped
        looks: tuple[Variant, Variant] = ("plain", "primary") if ahead else ("primary", "plain")
        retry = partial(self.close_then, screen.start_again)
        button(ui, again, "Try again", retry, variant=looks[0], autofocus=not ahead)
        button(ui, after, "Next drill", onward, variant=looks[1], autofocus=ahead)

    def _begin(self, drill: Drill) -> None:
        self.app.replace(DrillScreen(drill))


def _draw_row(ui: Ui, row: FRect, cells: Sequence[str], color: Color, size: int) -> FRect:
    """Returns the room for a bar."""
    name, *numbers, bar = across(row, None, 76, 66, 52, 160, gap=10)
    ui.text(name, cells[0], size, color)
    for place, words in zip(numbers, cells[1:], strict=True):
        ui.text(place, words, size, color, align="right")
    return bar


def _signed(score: int) -> str:
    return str(score).replace("-", "−")
