"""Drives a free table in the real window. A place is a piece's id, or a point in inches."""

from dataclasses import replace

from skirmish.ui.free.screen import FreeScreen
from skirmish.ui.menus.title import TitleScreen
from tests.free.tables import begin
from tests.ui.battle_table import TableDriver


class FreeDriver(TableDriver):
    def __init__(self, window, *armies, session=None, **more):
        self.window, self.gestures = window, 0
        window.app.settings = replace(window.app.settings, animation="instant", mute=True)
        window.app.push(TitleScreen())
        self.session = session or begin(*armies, **more)
        self.screen = window.show(FreeScreen(self.session))
        self.settle()

    def settle(self):
        self.window.step()
