"""The settings, which take effect and are remembered at once."""

from dataclasses import asdict

from skirmish.ui.art.palette import MUTED
from skirmish.ui.toolkit.app import App
from skirmish.ui.toolkit.dialogs import Dialog
from skirmish.ui.toolkit.form import form
from skirmish.ui.toolkit.ui import Ui


def toggle_flat_tokens(app: App) -> None:
    app.change_settings(flat_tokens=not app.settings.flat_tokens)
    app.toast(
        "Flat tokens. O brings back the miniatures." if app.settings.flat_tokens else "Miniatures"
    )


class SettingsDialog(Dialog):
    def draw(self, ui: Ui) -> None:
        app, column = self.app, self.frame(ui, "Settings", 700, 448)
        column.gap = 16
        form(ui, column, app.settings, lambda settings: app.change_settings(**asdict(settings)))
        if (app.settings.magnified or 0) > (scale := ui.scale / app.density):
            words = f"This window has room for {scale:.0%}."
            ui.text(column.rest.move_to(top=column.rest.bottom - 40, height=40), words, 13, MUTED)
        self.draw_buttons(ui, column, "Done", self.back, cancel="")


def toggle_sound(app: App) -> None:
    app.change_settings(mute=not app.settings.mute)
    app.toast("Sound off" if app.settings.mute else "Sound on")
