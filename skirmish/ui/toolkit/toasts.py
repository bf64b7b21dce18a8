"""Short messages that come and go by themselves."""

from dataclasses import dataclass
from functools import partial

from pygame import FRect

from skirmish.engine.display import Tone
from skirmish.ui.art.palette import GOLD, INK
from skirmish.ui.toolkit.buttons import button
from skirmish.ui.toolkit.controls import Callback, Control
from skirmish.ui.toolkit.layout import centered, inset
from skirmish.ui.toolkit.ui import TONES, Ui

_MAX_SHOWN = 3
_LETTERS_A_SECOND = 18
_MAX_SECONDS = 15
_BUTTON_WIDTH, _MAX_WIDTH, _GAP = 96, 560, 8
_LARGE_CONTROL = 100  # a toast may cover a taller control, such as a pane or a picture

Offer = tuple[str, Callback]  # the label and action of a toast's button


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
        seconds = _MAX_SECONDS if offer else min(_MAX_SECONDS, 2.5 + len(text) / _LETTERS_A_SECOND)
        self.shown = [*self.shown, Toast(text, tone, seconds, offer)][-_MAX_SHOWN:]

    def dismiss(self, text: str) -> None:
        self.shown = [each for each in self.shown if each.text != text]

    def age(self, seconds: float) -> None:
        for toast in self.shown:
            toast.seconds -= seconds
        self.shown = [each for each in self.shown if each.seconds > 0]

    @property
    def timeout(self) -> float | None:
        """The seconds until the next toast disappears."""
        return min((each.seconds for each in self.shown), default=None)

    def draw(self, ui: Ui) -> None:
        if not self.shown:
            return
        boxes = [_box(ui, each) for each in self.shown]
        size = max(box.width for box in boxes), sum(box.height + _GAP for box in boxes)
        place = _best_place(ui, size)
        top = place.top
        for toast, box in zip(self.shown, boxes, strict=True):
            box.midtop = place.centerx, top
            self._draw_toast(ui, box, toast)
            top = box.bottom + _GAP

    def _draw_toast(self, ui: Ui, box: FRect, toast: Toast) -> None:
        dismiss = partial(self.dismiss, toast.text)
        ui.add(Control("Dismiss", ui.px(box), dismiss, focusable=False))
        ui.panel(box, INK, GOLD if toast.tone == "plain" else TONES[toast.tone])
        words = inset(box.move_to(width=box.width - _BUTTON_WIDTH * bool(toast.offer)), 17, 11)
        ui.paragraph(words, toast.text, align="center")
        if toast.offer:
            place = centered(box, _BUTTON_WIDTH, 30).move_to(right=box.right - 7)
            button(ui, place, toast.offer[0], partial(_both, dismiss, toast.offer[1]), on=True)


def _box(ui: Ui, toast: Toast) -> FRect:
    width = min(_MAX_WIDTH, ui.width_of(toast.text) + 4)
    height = min(130, ui.height_of(toast.text, width))
    return FRect(0, 0, width + 36 + _BUTTON_WIDTH * bool(toast.offer), height + 22)


def _best_place(ui: Ui, size: tuple[float, float]) -> FRect:
    """The place nearest the window's bottom that hides the fewest buttons, fields and rows."""
    wanted = [
        each.visible
        for each in ui.controls.all
        if each.visible and (each.takes_text or each.rect.height <= _LARGE_CONTROL * ui.scale)
    ]
    room = inset(ui.rect, 24, 20)
    foot = FRect((0, 0), size).move_to(midbottom=room.midbottom)
    places = (
        foot.move(aside * room.width / 4, -rise).clamp(room)
        for rise in range(0, int(room.height / 2), 12)
        for aside in (0, 1, -1)
    )
    return min(places, key=lambda place: len(ui.px(place).collidelistall(wanted)))


def _both(first: Callback, second: Callback) -> None:
    first()
    second()
