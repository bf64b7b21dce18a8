"""A choice among a few offers, and a real die."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from pygame import Event

from skirmish.engine.answers import Answer, Die
from skirmish.engine.battle import AnyBattle
from skirmish.engine.display import Tip, TipRow
from skirmish.engine.prompts import Decision, Roll
from skirmish.ui.art.palette import GOLD, IVORY
from skirmish.ui.battle.panels.buttons import MenuItem, draw_faces, draw_question
from skirmish.ui.battle.panels.callout import Callout
from skirmish.ui.battle.panels.help import Hints
from skirmish.ui.battle.tools.tool import DecisionTool, Spot, Tool
from skirmish.ui.board.pen import Pen
from skirmish.ui.input import keyboard
from skirmish.ui.toolkit.layout import Column
from skirmish.ui.toolkit.ui import Ui

FLEETING_SECONDS = 2.5


class ChoiceTool(DecisionTool[Decision[Any]]):
    def __init__(
        self,
        prompt: Decision[Any],
        answer: Callable[[Answer], object],
        *,
        timed: bool,
        numbered: bool,
    ) -> None:
        super().__init__(prompt, answer)
        self.title, self._fleeting, self._numbered = "", timed, numbered
        self._left = FLEETING_SECONDS
        self._considering = False

    def update(self, seconds: float) -> float | None:
        """A fleeting offer slips by, but waits while the pointer is on its button."""
        if not self._fleeting or self._considering:
            return None
        self._left -= seconds
        if self._left <= 0:
            self.answer(self.prompt.proposal())
        return 0

    def waiting(self) -> Sequence[str]:
        named = (each.figure for each in self.offers)
        return [name for name in dict.fromkeys(named) if name and name in self.figures]

    def in_hand(self) -> Sequence[str]:
        return [name for name in self.prompt.about if name in self.figures]

    def click(self, spot: Spot) -> None:
        self.take_offer(spot.figure)

    def hints(self) -> Hints:
        figures = [("Click a ringed figure", "choose it")] if self.waiting() else []
        keys = enumerate((each.label for each in self.menu_items()[:9] if self._numbered), start=1)
        return [*figures, ("Space", self.big_button().label), *((str(n), what) for n, what in keys)]

    def callout(self) -> Callout | None:
        figure = self.spot and self.spot.figure
        offers = [each for each in self.offers if figure and each.figure == figure.id]
        if not figure or len(offers) != 1:
            return None
        rows = (TipRow(offers[0].note),) if offers[0].note else ()
        return Callout(figure.at, Tip(offers[0].label, rows), footer="Click to choose")

    def draw_over(self, pen: Pen) -> None:
        for name in self.in_hand():
            pen.halo(self.figures[name], IVORY)
        for name in self.waiting():
            pen.halo(self.figures[name])

    def draw_panel(self, ui: Ui, column: Column) -> None:
        left = self._left / FLEETING_SECONDS if self._fleeting else None
        draw_question(ui, column, self.prompt.title, left)
        pointed, labels = ui.controls.pointed, [each.label for each in self.menu_items()]
        was, self._considering = self._considering, bool(pointed and pointed.label in labels)
        ui.needs_redraw |= was != self._considering


class DieTool(Tool):
    """The player rolls a real die, and clicks or types what it shows."""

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
        self._target = battle.figures.get(roll.target or "")
        deed = roll.purpose.replace("-", " ") + (f" {self._target.label}" if self._target else "")
        self._question = f"Roll for {who}: {deed}{needs}"

    def key(self, event: Event) -> bool:
        face = keyboard.digit(event)
        if face is not None:
            self._answer(Die(face))
        return face is not None

    def hints(self) -> Hints:
        return [
            ("Roll your own die", "and click its face"),
            (f"1 to {self._roll.faces}", "or type it"),
        ]

    def big_button(self) -> MenuItem:
        return MenuItem("Roll it for me", lambda: self._answer(Die(self._roll_for_me(self._roll))))

    def in_hand(self) -> Sequence[str]:
        return [self._figure.id] if self._figure else []

    def draw_over(self, pen: Pen) -> None:
        if self._figure:
            pen.halo(self._figure)
        if self._figure and self._target:
            pen.aim(self._figure, self._target, GOLD)

    def draw_panel(self, ui: Ui, column: Column) -> None:
        draw_faces(ui, column, self._roll.faces, lambda face: partial(self._answer, Die(face)))
        draw_question(ui, column, self._question)
