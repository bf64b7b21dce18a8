"""The tools for a choice among a few offers, and for a roll of a real die."""

from collections.abc import Callable, Sequence
from typing import Any

from pygame import Event

from skirmish.engine.answers import Answer, Die
from skirmish.engine.battle import AnyBattle
from skirmish.engine.display import Tip, TipRow
from skirmish.engine.prompts import Decision, Roll
from skirmish.tabletop.dice import cannot_pass
from skirmish.ui.art.palette import GOLD, IVORY
from skirmish.ui.battle.panels.buttons import draw_question
from skirmish.ui.battle.tools.decision import DecisionTool
from skirmish.ui.board.pen import Pen
from skirmish.ui.board.tools.callout import Callout
from skirmish.ui.board.tools.help import Gestures
from skirmish.ui.board.tools.tool import Cursor, MenuItem, Tool
from skirmish.ui.input import keyboard
from skirmish.ui.toolkit.layout import Column
from skirmish.ui.toolkit.ui import Ui

_OFFER_SECONDS = 2.5
_CHOOSE, _TYPE = "Click a ringed figure", "Type a digit"


class ChoiceTool(DecisionTool[Decision[Any]]):
    def __init__(
        self,
        prompt: Decision[Any],
        answer: Callable[[Answer], object],
        *,
        timed: bool,
    ) -> None:
        super().__init__(prompt, answer)
        self.title, self._timed = "", timed
        self._seconds_left = _OFFER_SECONDS
        self._pointed_at = False

    def update(self, seconds: float) -> float | None:
        """Let a timed offer expire. It waits while the pointer is on its button."""
        if not self._timed or self._pointed_at:
            return None
        self._seconds_left -= seconds
        if self._seconds_left <= 0:
            self.answer(self.prompt.proposal())
        return 0

    def selectable(self) -> Sequence[str]:
        offered = dict.fromkeys(each.figure for each in self.offers)
        return [each for each in offered if each and each in self.figures]

    def selected(self) -> Sequence[str]:
        return [figure_id for figure_id in self.prompt.about if figure_id in self.figures]

    def click(self, cursor: Cursor) -> None:
        if offer := self.offer_for(cursor.figure):
            self.used |= {_CHOOSE}
            self.answer(offer.answer)

    def gestures(self) -> Gestures:
        return [(_CHOOSE, "choose it")] if self.selectable() else []

    def callout(self) -> Callout | None:
        figure = self.cursor.figure if self.cursor else None
        if not (figure and (offer := self.offer_for(figure))):
            return None
        rows = (TipRow(offer.note),) if offer.note else ()
        return Callout(figure.at, Tip(offer.label, rows), footer="Click to choose")

    def draw_over(self, pen: Pen) -> None:
        for figure_id in self.selected():
            pen.halo(self.figures[figure_id], IVORY)
        for figure_id in self.selectable():
            pen.halo(self.figures[figure_id])

    def draw_panel(self, ui: Ui, column: Column) -> None:
        left = self._seconds_left / _OFFER_SECONDS if self._timed else None
        draw_question(ui, column, self.prompt.title, left)
        pointed, labels = ui.controls.pointed, [each.label for each in self.menu_items()]
        was, self._pointed_at = self._pointed_at, bool(pointed and pointed.label in labels)
        ui.needs_redraw |= was != self._pointed_at


class DieTool(Tool):
    """Asks the player to roll a real die, and to click or type what it shows."""

    title = "Roll your own die"

    def __init__(
        self,
        roll: Roll,
        battle: AnyBattle,
        answer: Callable[[Answer], object],
        roll_for_me: Callable[[Roll], int],
    ) -> None:
        self._roll, self._answer, self._roll_for_me = roll, answer, roll_for_me
        self._figure = battle.figures.get(roll.figure or "")
        who = self._figure.label if self._figure else battle.side_name(roll.side)
        needs = f", needs {roll.needs}" if roll.needs else ""
        if cannot_pass(roll.purpose, roll.needs):
            needs += ", so it cannot pass"
        self._target = battle.figures.get(roll.target or "")
        purpose = roll.purpose.replace("-", " ") + (
            f" {self._target.label}" if self._target else ""
        )
        self._question = f"Roll for {who}: {purpose}{needs}"

    def pick(self, face: int) -> None:
        self._answer(Die(face))

    def key(self, event: Event) -> bool:
        face = keyboard.digit(event)
        if face is not None:
            self.used |= {_TYPE}
            self.pick(face)
        return face is not None

    def gestures(self) -> Gestures:
        return [(_TYPE, "or click the face that it shows")]

    def big_button(self) -> MenuItem:
        return MenuItem("Roll it for me", lambda: self.pick(self._roll_for_me(self._roll)))

    def selected(self) -> Sequence[str]:
        return [self._figure.id] if self._figure else []

    def draw_over(self, pen: Pen) -> None:
        if self._figure:
            pen.halo(self._figure)
        if self._figure and self._target:
            pen.aim(self._figure, self._target, GOLD)

    def draw_panel(self, ui: Ui, column: Column) -> None:
        draw_question(ui, column, self._question)
