"""What lessons and drills share: a banner over the table, and a menu with no saves in it."""

from abc import abstractmethod

from pygame import FRect

from skirmish.coach.practice.exercise import Exercise
from skirmish.coach.practice.scores import save_score
from skirmish.errors import Refusal
from skirmish.ui.battle.layout import Layout
from skirmish.ui.coach.drawing import below_banner
from skirmish.ui.coach.hinted import HintedScreen
from skirmish.ui.common.settings import SettingsDialog
from skirmish.ui.toolkit.controls import Callback
from skirmish.ui.toolkit.dialogs import Menu
from skirmish.ui.toolkit.ui import Ui


class PracticeScreen(HintedScreen):
    def __init__(self, exercise: Exercise) -> None:
        super().__init__(exercise.begin())

    @abstractmethod
    def start_again(self) -> None: ...

    @abstractmethod
    def draw_banner(self, ui: Ui, box: FRect) -> None: ...

    def keep_score(self, exercise: Exercise, score: int) -> bool:
        """Say whether it is a new best."""
        try:
            return save_score(exercise.name, score)
        except Refusal as refusal:
            self.app.toast(f"This will not be remembered. {refusal}", "bad")
            return False

    def lay_out(self, ui: Ui) -> Layout:
        self._banner, layout = below_banner(super().lay_out(ui))
        return layout

    def draw_help(self, ui: Ui, box: FRect) -> None:
        super().draw_help(ui, box)
        self.draw_banner(ui, self._banner)

    def open_menu(self) -> None:
        entries: list[tuple[str, Callback | None]] = [
            ("Play on", lambda: None),
            ("Start again", self.start_again),
            ("Rules", self.open_rules),
            ("Keys", self.open_keys),
            ("Settings", lambda: self.app.push(SettingsDialog())),
            ("Leave", self.app.pop),
        ]
        self.app.push(Menu(self.scenario.name, entries))
