"""The battle screen with a hint on one key."""

from collections.abc import Callable, Sequence
from functools import partial

import pygame
from pygame import Event

from skirmish.coach.hint import Hint, hint_for
from skirmish.coach.sketch import Sketch
from skirmish.engine.answers import Answer
from skirmish.engine.prompts import Decision, Targeting
from skirmish.session.session import Session
from skirmish.ui.art.palette import PANEL, mix
from skirmish.ui.battle.panels.buttons import MenuItem, draw_big_button
from skirmish.ui.battle.panels.help import Hints
from skirmish.ui.battle.screen import BattleScreen
from skirmish.ui.battle.tools.tool import Tool
from skirmish.ui.board.pen import Pen
from skirmish.ui.coach.drawing import ADVICE, draw_mentioned, draw_sketch
from skirmish.ui.toolkit.buttons import button
from skirmish.ui.toolkit.controls import Callback
from skirmish.ui.toolkit.layout import Column, across, inset
from skirmish.ui.toolkit.ui import Ui


class HintTool(Tool):
    """Lies over the prompt's own tool until the hint is played or put away."""

    def __init__(self, moment: int, heading: str, put_away: Callback) -> None:
        self.moment, self._heading, self._put_away = moment, heading, put_away
        self.title = "Hint"
        self.hint: Hint | None = None  # while it is being thought out

    def cancel(self) -> bool:
        self._put_away()
        return True

    def hints(self) -> Hints:
        playable = bool(self.hint and self.hint.answer)
        return [("Space", "play the hint")] * playable + [
            ("H, or a click on the table", "put it away")
        ]

    def in_hand(self) -> Sequence[str]:
        return [figure.id for figure in self.hint.sketch.actors] if self.hint else ()

    def lifted(self) -> Sequence[str]:
        return [leg.figure.id for leg in self.hint.sketch.moves] if self.hint else ()

    def draw_over(self, pen: Pen) -> None:
        if self.hint:
            draw_sketch(pen, self.hint.sketch)
            draw_mentioned(pen, self.hint)

    def draw_panel(self, ui: Ui, column: Column) -> None:
        words = self.hint.reason if self.hint else "Thinking…"
        box = column.take_last(ui.height_of(words, column.width - 24) + 42)
        ui.panel(box, mix(PANEL, ADVICE, 0.07), mix(PANEL, ADVICE, 0.6))
        inside = Column(inset(box, 12, 8), 2)
        ui.text(inside.take(22), self._heading, 14, ADVICE, "bold")
        ui.paragraph(inside.rest, words)


class HintedScreen(BattleScreen):
    adviser = "The general advises"

    def __init__(self, session: Session, show_from: int | None = None) -> None:
        self._hinting: HintTool | None = None
        self._begun: tuple[int, str, int] | None = None  # the attacks that a hint has only begun
        super().__init__(session, show_from)

    @property
    def hinting(self) -> HintTool | None:
        """A hint lapses as soon as anything changes."""
        current = self._hinting and self._hinting.moment == self.session.version
        return self._hinting if current and self.may_hint else None

    @property
    def may_hint(self) -> bool:
        deciding = self.session.person_to_play and isinstance(self.session.prompt, Decision)
        return deciding and self.at_rest and not self.referee

    @property
    def tool(self) -> Tool:
        return self.ruler or self.hinting or super().tool

    def thinking(self) -> Callable[[], Hint]:
        """The work of finding a hint, to be done in the background."""
        return hint_for(self.session)

    def switch_hint(self) -> None:
        if self.playback.beat:
            self.skip()
        if self.hinting:
            self._put_hint_away()
        elif self.may_hint:
            self.app.run_in_background(self.thinking(), partial(self._hear_hint, self._open_hint()))

    def show_hint(self, hint: Hint) -> None:
        self._open_hint().hint = hint

    def _open_hint(self) -> HintTool:
        self.ruler = None
        self.pointer.let_go(self.tool)
        self.tool.cancel()
        self._hinting = HintTool(self.session.version, self.adviser, self._put_hint_away)
        return self._hinting

    def _hear_hint(self, tool: HintTool, hint: Hint) -> None:
        tool.hint, camera = hint, self.view.camera
        hidden = (
            at for at in hint.sketch.spots if not camera.viewport.collidepoint(camera.pixel(at))
        )
        if tool is self.hinting and any(hidden):
            camera.frame(hint.sketch.spots, 6)

    def _play_hint(self, answer: Answer, sketch: Sketch) -> None:
        if sketch.arrows and sketch.idle:
            self._begun = self._go
        self.answer(answer)

    @property
    def _go(self) -> tuple[int, str, int]:
        battle = self.session.battle
        return battle.turn, battle.phase, battle.acting

    def play_on(self, seconds: float) -> float | None:
        """Those that a hint left waiting get the next, or the big button would pass them over."""
        rest, prompt = super().play_on(seconds), self.session.prompt
        if self._begun and self.may_hint and isinstance(prompt, Decision) and prompt.restartable:
            begun, self._begun = self._begun, None
            if begun == self._go and isinstance(prompt, Targeting) and not self.hinting:
                self.switch_hint()
        return rest

    def undo(self) -> None:
        self._begun = None
        super().undo()

    def _put_hint_away(self) -> None:
        self._hinting = None

    def shortcuts(self) -> dict[int, Callback]:
        return super().shortcuts() | {pygame.K_h: self.switch_hint}

    def handle(self, event: Event) -> bool:
        """A press on the table puts the hint away, and does what it would have done."""
        pressed = event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT
        if pressed and not self.ruler and self.view.camera.viewport.collidepoint(event.pos):
            self._put_hint_away()
        return super().handle(event)

    def big_button(self) -> MenuItem:
        if not (tool := self.hinting):
            return super().big_button()
        if not tool.hint:
            return MenuItem("Thinking…")
        if tool.hint.answer is None:
            return MenuItem("Play on", self._put_hint_away, "with your other figures")
        play = partial(self._play_hint, tool.hint.answer, tool.hint.sketch)
        return MenuItem("Play the hint", play, self._note(tool.hint))

    def _note(self, hint: Hint) -> str:
        """The label of the button that gives the same answer, if one does."""
        prompt = self.session.prompt
        assert isinstance(prompt, Decision), "only a decision has a hint"
        if hint.answer == prompt.proposal():
            return prompt.button().label
        return next((each.label for each in prompt.offers() if each.answer == hint.answer), "")

    def draw_big_button(self, ui: Ui, column: Column) -> None:
        big, small = across(column.take_last(62), None, 54, gap=6)
        draw_big_button(ui, Column(big), self.big_button())
        action = self.switch_hint if self.may_hint else None
        button(ui, small, "Hint", action, note="H", on=bool(self.hinting))
