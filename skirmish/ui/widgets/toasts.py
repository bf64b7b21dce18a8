"""Short messages that come and go by themselves."""

from dataclasses import dataclass
from functools import partial

from pygame import FRect

from skirmish.engine.display import Tone
from skirmish.ui.art.palette import GOLD, INK
from skirmish.ui.widgets.buttons import button
from skirmish.ui.widgets.controls import Action, Control
from skirmish.ui.widgets.layout import inset, middle
from skirmish.ui.widgets.ui import TONES, Ui

_MOST = 3
_LETTERS_A_SECOND = 18
_LONGEST = 15  # seconds
_BUTTON = 96

Offer = tuple[str, Action]  # a button


@dataclass(slots=True)
class Toast:
    text: str
    tone: Tone
    seconds: float
    offer: Offer | None


class Toasts:
    def __init__(self) -> None:
        self.shown: list[Toast] = []

    def add(self, text: str, tone: Tone, offer: Offer | None = None) -> None:
        self.dismiss(text)
        seconds = _LONGEST if offer else min(_LONGEST, 2.5 + len(text) / _LETTERS_A_SECOND)
        self.shown = [*self.shown, Toast(text, tone, seconds, offer)][-_MOST:]

    def dismiss(self, text: str) -> None:
        self.shown = [each for each in self.shown if each.text != text]

    def age(self, seconds: float) -> None:
        for toast in self.shown:
            toast.seconds -= seconds
        self.shown = [each for each in self.shown if each.seconds > 0]

    @property
    def rest(self) -> float | None:
        """How long until one goes."""
        return min((each.seconds for each in self.shown), default=None)

    def draw(self, ui: Ui) -> None:
        top = 72.0
        for toast in self.shown:
            width = min(620, ui.width_of(toast.text) + 4)
            height = min(130, ui.height_of(toast.text, width))
            aside = _BUTTON if toast.offer else 0
            box = FRect(0, 0, width + 36 + aside, height + 22)
            box.midtop = ui.rect.centerx, top
            dismiss = partial(self.dismiss, toast.text)
            ui.add(Control("Dismiss", ui.px(box), dismiss, focusable=False))
            ui.panel(box, INK, GOLD if toast.tone == "plain" else TONES[toast.tone])
            words = inset(box.move_to(width=box.width - aside), 17, 11)
            ui.paragraph(words, toast.text, align="center")
            if toast.offer:
                place = middle(box, aside, 30).move_to(right=box.right - 7)
                button(ui, place, toast.offer[0], partial(_both, dismiss, toast.offer[1]), on=True)
            top = box.bottom + 8


def _both(first: Action, second: Action) -> None:
    first()
    second()
