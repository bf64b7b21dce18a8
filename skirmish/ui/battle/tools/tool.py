"""What every tool has. The screen turns the mouse and the keys into these few gestures."""

from collections.abc import Callable, Collection, Sequence
from functools import cached_property, partial
from typing import Any, Generic, NamedTuple, TypeVar

from pygame import Event

from skirmish.engine.answers import Answer
from skirmish.engine.prompts import Decision
from skirmish.geometry.points import Point
from skirmish.tabletop.figures import Figure
from skirmish.ui.battle.panels.buttons import MenuItem, draw_question
from skirmish.ui.battle.panels.callout import Callout
from skirmish.ui.battle.panels.help import Hints
from skirmish.ui.board.pen import Pen
from skirmish.ui.board.tints import Tint
from skirmish.ui.toolkit.layout import Column
from skirmish.ui.toolkit.ui import Ui

D = TypeVar("D", bound=Decision[Any])


class Spot(NamedTuple):
    """Where the pointer is."""

    at: Point
    figure: Figure[Any] | None = None
    shift: bool = False


class Tool:
    """This one only looks. A gesture that cannot be granted raises a `Refusal`."""

    title = ""
    fighting = False  # so small tokens leave out who has moved and attacked
    spot: Spot | None = None  # None while the pointer is off the table

    def point(self, spot: Spot | None) -> None:
        self.spot = spot

    def start_drag(self, origin: Spot) -> None:
        """The pointer has moved on from a press, with the button still down."""

    def drop(self, spot: Spot) -> None:
        """A drag has ended."""

    def click(self, spot: Spot) -> None:
        """The button has come up where it went down."""

    def right_click(self, spot: Spot) -> None:
        """This comes in the middle of a drag too."""

    def key(self, event: Event) -> bool:
        return False

    def cancel(self) -> bool:
        """Let go of whatever is in hand, and say whether anything was."""
        return False

    def update(self, seconds: float) -> float | None:
        """As a screen's `update`."""
        return None

    def hints(self) -> Hints:
        return (("Two fingers", "pan"), ("Ctrl + scroll", "zoom"))

    def big_button(self) -> MenuItem | None:
        return None

    def menu_items(self) -> Sequence[MenuItem]:
        return ()

    def in_hand(self) -> Sequence[str]:
        """The figures that are being handled, the chief one first."""
        return ()

    def lifted(self) -> Collection[str]:
        """The figures that leave only a ghost where they stand."""
        return ()

    def waiting(self) -> Sequence[str]:
        """The figures that can be picked up."""
        return ()

    def washes(self) -> Sequence[Tint]:
        return ()

    def callout(self) -> Callout | None:
        return None

    def draw_under(self, pen: Pen) -> None:
        """Draw on the ground, below the figures."""

    def draw_over(self, pen: Pen) -> None:
        """Draw over the figures."""

    def draw_panel(self, ui: Ui, column: Column) -> None:
        """Draw above the buttons, taking rows from the bottom of the column."""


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
        held = set(self.in_hand()) - set(self.prompt.about)
        return [
            MenuItem(each.label, partial(self.answer, each.answer), each.note, figure=each.figure)
            for each in self.offers
            if each.label != self._button.label and (not held or each.figure in (None, *held))
        ]

    def draw_panel(self, ui: Ui, column: Column) -> None:
        if not self.prompt.restartable:  # it interrupts something else, so it must catch the eye
            draw_question(ui, column, self.prompt.title)

    def take_offer(self, figure: Figure[Any] | None) -> bool:
        """Take the offer that a click on a figure means, if there is just one."""
        offers = [each for each in self.offers if figure and each.figure == figure.id]
        if len(offers) == 1:
            self.answer(offers[0].answer)
        return len(offers) == 1
