"""After an unexpected exception: a log file, a message, and the way back to the player's work."""

from pathlib import Path
from textwrap import shorten

from skirmish.error_log import where_logged, write_log
from skirmish.session.session import Session
from skirmish.ui import navigation
from skirmish.ui.art.palette import BACKGROUND, BAD, GOLD, MUTED, TEXT
from skirmish.ui.battle.screen import BattleScreen
from skirmish.ui.editors.draft import Draft
from skirmish.ui.toolkit.app import App
from skirmish.ui.toolkit.autosaves import Autosaved
from skirmish.ui.toolkit.buttons import button
from skirmish.ui.toolkit.layout import Column, across, centered, inset
from skirmish.ui.toolkit.screen import Screen
from skirmish.ui.toolkit.ui import Ui

_WIDTH, _MARGIN = 600, 28


def recover(app: App, error: Exception) -> None:
    """Close the screens, any of which may fail again, and show the error in their place.

    If even that cannot be drawn, this raises, and the program ends with the log written.
    """
    log = write_log(error)
    shown = [each for each in app.screens if isinstance(each, CrashScreen)]
    work = app.autosaves.topmost() or (shown[0].work if shown else None)
    while len(app.screens) > 1:
        try:
            app.screens.pop().close()
        except Exception as another:
            write_log(another)
    app.toasts.shown.clear()
    app.surface.set_clip(None)
    app.push(CrashScreen(error, log, work))
    app.draw()
    app.timeout = None


class CrashScreen(Screen):
    """The error and the ways on from it. `work` is the battle or draft that was open, if any."""

    def __init__(self, error: Exception, log: Path | None, work: Autosaved | None) -> None:
        self.work = work
        self._error = shorten(f"{type(error).__name__}: {error}", 200, placeholder="…")
        self._log = where_logged(log)

    def draw(self, ui: Ui) -> None:
        noun = "battle" if isinstance(self.work, Session) else "draft"
        state = f"Your {noun} is not lost." if self.work else "Your saved work is not affected."
        paragraphs = [
            (f"Skirmish Table met an error that it did not expect. {state}", 15, TEXT),
            *((warning, 15, BAD) for warning in self.app.autosaves.warnings),
            (self._error, 13, MUTED),
            (self._log, 13, MUTED),
        ]
        height = sum(ui.height_of(text, _WIDTH, size) + 12 for text, size, _ in paragraphs)
        box = centered(ui.rect, _WIDTH + 2 * _MARGIN, height + 2 * _MARGIN + 104)
        ui.surface.fill(BACKGROUND)
        ui.panel(box, radius=14)
        column = Column(inset(box, _MARGIN), 12)
        ui.text(column.take(36), "Something went wrong", 24, GOLD, "title")
        leave, title, resume = across(column.take_last(40), None, None, None)
        if self.work:
            button(
                ui, resume, f"Back to the {noun}", self._resume, variant="primary", autofocus=True
            )
        button(ui, title, "Main menu", self.back, autofocus=True)
        button(ui, leave, "Quit", self.app.autosaves.quit_or_ask)
        for text, size, color in paragraphs:
            column.take(ui.paragraph(column.rest, text, size, color))

    def _resume(self) -> None:
        if isinstance(self.work, Session):
            self.work.reload()
            navigation.show_battle(self.app, self.work)
            if isinstance(screen := self.app.screen, BattleScreen):
                # The computer's move may be what failed, so leave time to undo or change seats.
                screen.controller.paused = self.work.bot_to_play
        elif isinstance(self.work, Draft):
            self.app.home(self.work.document_type.editor(self.work))
