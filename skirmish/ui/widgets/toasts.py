"""Short messages that come and go by themselves."""

from skirmish.engine.display import Tone
from skirmish.ui.widgets.ui import Ui


class Toasts:
    def __init__(self) -> None:
        self.shown: list[tuple[str, float]] = []

    def add(self, text: str, tone: Tone) -> None:
        self.shown.append((text, 5))

    def age(self, seconds: float) -> None:
        self.shown = [(text, left - seconds) for text, left in self.shown if left > seconds]

    @property
    def rest(self) -> float | None:
        return min((left for _, left in self.shown), default=None)

    def draw(self, ui: Ui) -> None:
        for number, (text, _) in enumerate(self.shown):
            ui.text((0, 60 + 30 * number, ui.rect.width, 30), text)
