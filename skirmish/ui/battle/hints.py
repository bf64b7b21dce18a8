"""Hints: finding one in the background, showing it on the table, and playing it."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from pygame import FRect

from skirmish.coach.hint import Hint
from skirmish.coach.sketch import Sketch
from skirmish.engine.answers import Answer
from skirmish.engine.prompts import Decision, Targeting
from skirmish.ui.art.palette import BACKGROUND, mix
from skirmish.ui.battle.animated_table import AnimatedTable
from skirmish.ui.battle.controller import BattleController
from skirmish.ui.battle.panels.floating import draw_floating
from skirmish.ui.battle.sketches import ADVICE, draw_mentioned, draw_sketch
from skirmish.ui.board.pen import Pen
from skirmish.ui.board.tools.help import Gestures
from skirmish.ui.board.tools.tool import MenuItem, Tool
from skirmish.ui.toolkit.app import App
from skirmish.ui.toolkit.controls import Callback
from skirmish.ui.toolkit.layout import Column, inset
from skirmish.ui.toolkit.ui import Ui

GENERAL_HEADING = "The general advises"


class Adviser(NamedTuple):
    heading: str
    find_hint: Callable[[], Hint]  # may be slow


def draw_advice_panel(ui: Ui, box: FRect) -> None:
    draw_floating(ui, box, "Advice", mix(BACKGROUND, ADVICE, 0.6), mix(BACKGROUND, ADVICE, 0.08))


class HintTool(Tool):
    """Shows a hint in place of the prompt's own tool, until the hint is played or closed."""

    def __init__(self, version: int, heading: str, close: Callback) -> None:
        self.version, self._heading, self._close = version, heading, close
        self.title = "Hint"
        self.hint: Hint | None = None  # None while it is being found

    def cancel(self) -> bool:
        self._close()
        return True

    def gestures(self) -> Gestures:
        return [("H, or a click on the table", "put it away")]

    def selected(self) -> Sequence[str]:
        return [figure.id for figure in self.hint.sketch.actors] if self.hint else ()

    def lifted(self) -> Sequence[str]:
        return [move.figure.id for move in self.hint.sketch.moves] if self.hint else ()

    def draw_over(self, pen: Pen) -> None:
        if self.hint:
            draw_sketch(pen, self.hint.sketch)
            draw_mentioned(pen, self.hint)

    def draw_panel(self, ui: Ui, column: Column) -> None:
        text = self.hint.reason if self.hint else "Weighing the moves…"
        box = column.take_last(ui.height_of(text, column.width - 24) + 42)
        draw_advice_panel(ui, box)
        inside = Column(inset(box, 12, 8), 2)
        ui.text(inside.take(22), self._heading, 14, ADVICE, "bold")
        ui.paragraph(inside.rest, text)


class HintController:
    def __init__(
        self, controller: BattleController, table: AnimatedTable, adviser: Callable[[], Adviser]
    ) -> None:
        self._controller, self._session = controller, controller.session
        self._table, self._adviser = table, adviser
        self._tool: HintTool | None = None
        self._unfinished: tuple[int, str, int] | None = None  # when a hint left attackers waiting
        self._requested = False  # whether a hint was asked for while a bot was to play

    @property
    def available(self) -> bool:
        deciding = self._session.person_to_play and isinstance(self._session.prompt, Decision)
        return deciding and self._controller.is_current and not self._controller.referee

    @property
    def tool(self) -> HintTool | None:
        """The tool of the open hint. A hint closes as soon as the battle changes."""
        current = self._tool and self._tool.version == self._session.version
        return self._tool if current and self.available else None

    def toggle(self, app: App) -> None:
        if self._table.playback.animation:
            self._controller.hurry()
        if self.tool:
            self.close()
        elif self.available:
            heading, find_hint = self._adviser()
            app.run_in_background(find_hint, partial(self._receive, self._open(heading)))
        elif self._session.bot_to_play and self._session.record.settings.people:
            self._requested = True

    def show(self, hint: Hint, heading: str = GENERAL_HEADING) -> None:
        self._open(heading).hint = hint

    def close(self) -> None:
        self._tool = None

    def follow_up(self, app: App) -> None:
        """Open a hint that was asked for early, or one for attackers that the last left waiting."""
        if self._requested and self.available and not self._controller.skip_guard.active:
            self.toggle(app)
        prompt = self._session.prompt
        restartable = isinstance(prompt, Decision) and prompt.restartable
        if self._unfinished and self.available and restartable:
            unfinished, self._unfinished = self._unfinished, None
            if unfinished == self._moment() and isinstance(prompt, Targeting) and not self.tool:
                self.toggle(app)

    def stop_following_up(self) -> None:
        self._unfinished, self._requested = None, False

    def big_button(self) -> MenuItem | None:
        if not self.tool:
            return None
        if not (hint := self.tool.hint):
            return MenuItem("Thinking…")
        if hint.answer is None:
            return MenuItem("Play on", self.close, "and make your own moves")
        play = partial(self._play, hint.answer, hint.sketch)
        return MenuItem("Play the hint", play, self._label_of(hint.answer))

    def _open(self, heading: str) -> HintTool:
        self._table.ruler = None
        self._table.pointer.forget_press()
        self._controller.tool.cancel()
        self._requested = False
        self._tool = HintTool(self._session.version, heading, self.close)
        return self._tool

    def _receive(self, tool: HintTool, hint: Hint) -> None:
        tool.hint, camera, spots = hint, self._table.view.camera, hint.sketch.spots
        in_view = all(self._table.pointer.is_on_table(camera.pixel(at)) for at in spots)
        if tool is self.tool and not (in_view or camera.following):
            camera.glide_to(camera.framing(spots, 3, camera.scale))

    def _play(self, answer: Answer, sketch: Sketch) -> None:
        if sketch.arrows and sketch.idle:
            self._unfinished = self._moment()
        self._controller.answer(answer)

    def _moment(self) -> tuple[int, str, int]:
        battle = self._session.battle
        return battle.turn, battle.phase, battle.acting

    def _label_of(self, answer: Answer) -> str:
        """The label of the prompt's button that gives the same answer, if one does."""
        prompt = self._session.prompt
        assert isinstance(prompt, Decision), "only a decision has a hint"
        if answer == self._session.proposal():
            return prompt.button().label
        return next((each.label for each in prompt.offers() if each.answer == answer), "")
