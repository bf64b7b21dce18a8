"""Short messages that come and go by themselves."""

from dataclasses import dataclass
from functools import partial

from pygame import FRect

from skirmish.engine.display import Tone
from skirmish.ui.art.palette import GOLD, INK
from skirmish.ui.widgets.controls import Control
from skirmish.ui.widgets.layout import inset
from skirmish.ui.widgets.ui import TONES, Ui

_MOST = 3
_LETTERS_A_SECOND = 18


@dataclass(slots=True)
class Toast:
    text: str
    tone: Tone
    seconds: float


class Toasts:
    def __init__(self) -> None:
        self.shown: list[Toast] = []

    def add(self, text: str, tone: Tone) -> None:
        self.dismiss(text)
        toast = Toast(text, tone, min(15, 2.5 + len(text) / _LETTERS_A_SECOND))
        self.shown = [*self.shown, toast][-_MOST:]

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
            box = FRect(0, 0, width + 36, height + 22).move_to(midtop=(ui.rect.centerx, top))
            ui.add(
                Control("Dismiss", ui.px(box), partial(self.dismiss, toast.text), focusable=False)
            )
            ui.panel(box, INK, GOLD if toast.tone == "plain" else TONES[toast.tone])
            ui.paragraph(inset(box, 17, 11), toast.text, align="center")
            top = box.bottom + 8
