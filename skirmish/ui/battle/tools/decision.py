"""What the tools that answer a decision have in common."""

from collections.abc import Callable, Sequence
from functools import cached_property, partial
from typing import Any, Generic, TypeVar

from skirmish.engine.answers import Answer
from skirmish.engine.display import Offer
from skirmish.engine.prompts import Decision
from skirmish.tabletop.figures import Figure
from skirmish.ui.battle.panels.buttons import draw_question
from skirmish.ui.board.tools.tool import MenuItem, Tool
from skirmish.ui.toolkit.layout import Column
from skirmish.ui.toolkit.ui import Ui

D = TypeVar("D", bound=Decision[Any])


class DecisionTool(Tool, Generic[D]):
    """Answers one decision: by the big button, by an offer's button, or by an offer's figure."""

    def __init__(self, prompt: D, answer: Callable[[Answer], object]) -> None:
        self.prompt, self.answer = prompt, answer
        self.title = prompt.title if prompt.restartable else ""
        self.figures = prompt.battle.figures
        self.offers = prompt.offers()

    @cached_property
    def _button(self) -> MenuItem:
        button = self.prompt.button()
        return MenuItem(button.label, lambda: self.answer(self.prompt.proposal()), button.note)

    def big_button(self) -> MenuItem:
        return self._button

    def menu_items(self) -> Sequence[MenuItem]:
        chosen = set(self.selected()) - set(self.prompt.about)
        return [
            MenuItem(each.label, partial(self.answer, each.answer), each.note, False, each.figure)
            for each in self.offers
            if each.label != self._button.label and (not chosen or each.figure in (None, *chosen))
        ]

    def draw_panel(self, ui: Ui, column: Column) -> None:
        if not self.prompt.restartable:  # the prompt interrupts an action, so it must stand out
            draw_question(ui, column, self.prompt.title)

    def offer_for(self, figure: Figure[Any] | None) -> Offer | None:
        """The offer that a click on a figure takes, if the figure has exactly one."""
        offers = [each for each in self.offers if figure and each.figure == figure.id]
        return offers[0] if len(offers) == 1 else None
