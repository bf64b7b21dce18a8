"""A drill, and the dialog that scores it."""

from collections.abc import Sequence
from functools import partial
from statistics import fmean

from pygame import FRect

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
from skirmish.coach.scoring import strength, strength_with_objectives
from skirmish.ui.art.palette import BACKGROUND, BAD, GOLD, GOOD, MUTED, TEXT, Color
from skirmish.ui.battle.hints import Adviser
from skirmish.ui.battle.screen import BattleScreen
from skirmish.ui.battle.sketches import ADVICE
from skirmish.ui.coach.practice import (
    draw_score,
    draw_task,
    open_menu,
    save_and_compare,
    signed,
)
from skirmish.ui.toolkit.buttons import Variant, button
from skirmish.ui.toolkit.dialogs import Dialog
from skirmish.ui.toolkit.layout import Column, across, centered, inset
from skirmish.ui.toolkit.progress import draw_progress
from skirmish.ui.toolkit.ui import Ui

_WIDTH = 720
_ENEMY_AND_PLAYER = (1 - PLAYER_SIDE, PLAYER_SIDE)


class DrillScreen(BattleScreen):
    has_banner = True

    def __init__(
        self, drill: Drill, baselines: Baselines | None = None, *, guided: bool = False
    ) -> None:
        """A `guided` drill opens the best known way as a hint at every prompt."""
        super().__init__(drill.begin())
        self.drill, self.helped = drill, guided
        self.first_strengths = [strength(self.battle, side) for side in _ENEMY_AND_PLAYER]
        self.baselines, self._baselines_begun = baselines, baselines is not None
        self._guided, self._guided_version = guided, -1

    def enter(self) -> None:
        super().enter()
        if not self._baselines_begun:  # they are simulated while the player thinks
            self._baselines_begun = True
            job = partial(baselines_of, self.drill, tick=self.app.wait_for_frame)
            self.app.run_in_background(job, partial(setattr, self, "baselines"))

    def adviser(self) -> Adviser:
        self.helped = True
        position = self.session.match.position()
        return Adviser("The best known way", partial(best_known, self.drill, position))

    def start_again(self, *, guided: bool = False) -> None:
        self.app.replace(DrillScreen(self.drill, self.baselines, guided=guided))

    def open_menu(self) -> None:
        open_menu(self, self.start_again)

    def open_result(self) -> None:
        self.app.push(ScoreDialog(self))

    def advance(self, seconds: float) -> float | None:
        delay = super().advance(seconds)
        if self._guided and self.hints.available and self._guided_version != self.session.version:
            self._guided_version = self.session.version
            heading, find_hint = self.adviser()
            self.hints.show(find_hint(), heading)
        return delay

    def draw_banner(self, ui: Ui, column: Column) -> None:
        draw_task(ui, column, self.drill.idea, self.drill.task, self.start_again, self.app.pop)


class ScoreDialog(Dialog):
    """Plays the player's orders under many rolls of the dice, and then shows their score."""

    def __init__(self, screen: DrillScreen) -> None:
        self._screen, self._drill = screen, screen.drill
        self._losses: Losses | None = None
        self._rolls_done: int | None = None
        self._comparison: str | None = None  # how the score compares with the player's best
        self._next = next((each for each in drills() if each.order > self._drill.order), None)

    def enter(self) -> None:
        if self._rolls_done is None:
            self._rolls_done, script = 0, script_of(self._screen.session.record)
            job = partial(losses_of, self._drill, script, tick=self._tick)
            self.app.run_in_background(job, partial(setattr, self, "_losses"))

    def _tick(self) -> None:
        self._rolls_done = (self._rolls_done or 0) + 1
        self.app.wait_for_frame()
        if self._rolls_done % 40 == 0:
            self.app.wake()

    def update(self, seconds: float) -> None:
        if self._comparison is None and self._losses and self._screen.baselines:
            score, helped = self._screen.baselines.score(self._losses), self._screen.helped
            self._comparison = save_and_compare(self.app, self._drill.name, score, helped=helped)

    def draw(self, ui: Ui) -> None:
        column = self.frame(ui, self._drill.scenario.name, _WIDTH, 412)
        buttons = column.take_last(42, 12)
        player_losses, baselines = self._losses, self._screen.baselines
        if not (player_losses and baselines):
            line, bar = centered(column.rest, 380, 24), centered(column.rest, 380, 10)
            text = f"Playing your orders under {ROLLS} rolls of the dice"
            ui.text(line.move(0, -24), text, 15, align="center")
            draw_progress(ui, bar, (self._rolls_done or 0) / ROLLS)
            return
        score = baselines.score(player_losses)
        verdict = baselines.verdict(player_losses)
        draw_score(ui, column.take(72, 10), score, verdict, self._comparison or "")
        self._draw_table(ui, column.take(176, 10), player_losses, baselines)
        mastered = stars(score) == MAX_STARS
        ui.paragraph(column.take(21), self._about_this_roll(), 13, MUTED)
        text = self._drill.moral if mastered else "Try again, or have the best known way shown."
        ui.paragraph(column.rest, text, 14, ADVICE)
        self._draw_choices(ui, buttons, mastered)

    def _draw_table(self, ui: Ui, box: FRect, player_losses: Losses, baselines: Baselines) -> None:
        ui.panel(box, BACKGROUND, None)
        column, unit = Column(inset(box, 14, 10), 0), self._screen.game.strength_unit
        titles = (f"Average {unit} in {ROLLS} rolls", "Enemy lost", "You lost", "Score")
        _draw_row(ui, column.take(28), titles, MUTED, 12)
        rows = [
            ("Your orders", player_losses),
            ("The best known", baselines.best),
            (self._drill.pitfall, baselines.mistake),
            ("Doing nothing", baselines.idle),
        ]
        for name, losses in rows:
            score, color = baselines.score(losses), GOLD if losses is player_losses else TEXT
            averages = (f"{fmean(each):.1f}" for each in losses)
            bar = _draw_row(ui, column.take(32), (name, *averages, signed(score)), color, 14)
            tint = BAD if score < 0 else GOLD if losses is player_losses else GOOD
            draw_progress(ui, centered(bar, bar.width, 10), abs(score) / 100, tint)

    def _about_this_roll(self) -> str:
        battle = self._screen.session.battle
        left = [strength_with_objectives(battle, side) for side in _ENEMY_AND_PLAYER]
        lost = [was - now for was, now in zip(self._screen.first_strengths, left, strict=True)]
        return (
            f"With the dice that you saw, the enemy lost {lost[0]:.0f} and you lost {lost[1]:.0f}. "
            "That one roll does not count."
        )

    def _draw_choices(self, ui: Ui, row: FRect, mastered: bool) -> None:
        screen = self._screen
        retry = partial(self.close_then, screen.start_again)
        show = partial(self.close_then, partial(screen.start_again, guided=True))
        onward = partial(self.close_then, self._begin, self._next) if self._next else None
        best = onward if mastered and onward and not screen.helped else retry
        choices = {
            "Close": partial(self.close_then, self.app.pop),
            "Show me": show,
            "Try again": retry,
            "Next drill": onward,
        }
        for cell, (label, action) in zip(across(row, *[None] * 4), choices.items(), strict=True):
            variant: Variant = "primary" if action is best else "plain"
            button(ui, cell, label, action, variant=variant, autofocus=action is best)

    def _begin(self, drill: Drill) -> None:
        self.app.replace(DrillScreen(drill))


def _draw_row(ui: Ui, row: FRect, cells: Sequence[str], color: Color, size: int) -> FRect:
    """Draw a row of the table of scores, and return the room for its bar."""
    name, *numbers, bar = across(row, None, 76, 66, 52, 160, gap=10)
    ui.text(name, cells[0], size, color)
    for cell, text in zip(numbers, cells[1:], strict=True):
        ui.text(cell, text, size, color, align="right")
    return bar
