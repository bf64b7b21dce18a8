"""The first screen."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from pygame import FRect

from skirmish.coach.practice.scores import best_scores
from skirmish.errors import Refusal
from skirmish.storage.saves import library
from skirmish.ui import navigation
from skirmish.ui.art.palette import GOLD, INK, IVORY, MUTED, RAISED, mix
from skirmish.ui.common.plan import remembered_game
from skirmish.ui.common.settings import SettingsDialog
from skirmish.ui.manual.screen import RulesScreen
from skirmish.ui.menus.backdrop import Backdrop
from skirmish.ui.menus.save_reader import SaveReader
from skirmish.ui.menus.saved import SavedScreen, stage_text
from skirmish.ui.toolkit.app import App
from skirmish.ui.toolkit.buttons import hover_color
from skirmish.ui.toolkit.controls import Callback, Control
from skirmish.ui.toolkit.dialogs import ConfirmDialog
from skirmish.ui.toolkit.layout import Column, across, centered, inset
from skirmish.ui.toolkit.screen import Screen
from skirmish.ui.toolkit.ui import Ui

_LEFT, _WIDTH = 64, 400
_HEADING, _FOOTER = 222, 52  # the heights above and below the large items


class MenuItem(NamedTuple):
    label: str
    action: Callback
    note: str = ""


class TitleScreen(Screen):
    def __init__(self) -> None:
        self._reader: SaveReader | None = (
            None  # set while the saves are searched for something to continue
        )
        self._latest: MenuItem | None = None  # the item that resumes the latest play
        self._newcomer = False
        self._continue_pressed = False  # whether it was pressed before the battle was found
        self._backdrop = Backdrop()

    def items(self) -> list[MenuItem]:
        """The large items of the menu. The first is the one that a player most likely wants."""
        app = self.app
        learn = MenuItem("Learn to play", partial(navigation.learn, app), "Lessons and drills")
        items = [
            MenuItem("Scenarios", partial(navigation.list_scenarios, app), "Pick a battle"),
            MenuItem("Quick battle", partial(navigation.quick_battle, app), "A new mission"),
            MenuItem("Campaigns", partial(navigation.list_campaigns, app), "Lead one warband"),
            MenuItem("Free table", partial(navigation.new_free_table, app), "For any game you own"),
            MenuItem("Join a friend", partial(navigation.join, app), "On two laptops"),
            MenuItem(
                "Armies", partial(navigation.open_library, app, "armies"), "Build, paint and print"
            ),
            MenuItem("Maps", partial(navigation.open_library, app, "maps"), "Draw your own table"),
        ]
        items.insert(0 if self._newcomer else 2, learn)
        if self._reader:
            items.insert(0, MenuItem("Continue", self._continue, "Reading your saves…"))
        elif self._latest:
            items.insert(0, self._latest)
        return items

    def _footer_items(self) -> list[MenuItem]:
        app, game = self.app, remembered_game(self.app.settings)
        return [
            MenuItem("Saved battles", lambda: app.push(SavedScreen())),
            MenuItem("Rules", lambda: app.push(RulesScreen(game.name))),
            MenuItem("Settings", lambda: app.push(SettingsDialog())),
            MenuItem("Quit", app.autosaves.quit_or_ask),
        ]

    def enter(self) -> None:
        self._stop_reading()
        reader = self._reader = SaveReader(library.folder(), lambda save: save.can_continue)
        self._newcomer = not (reader.total or best_scores())
        reader.start(self.app, partial(self._on_read, reader))

    def covered(self) -> None:
        self._stop_reading()
        self._backdrop.release()

    def close(self) -> None:
        self._stop_reading()

    def back(self) -> None:
        text = "Every battle is saved as you play, and will be here when you come back."
        leave = self.app.autosaves.quit_or_ask
        if self.app.autosaves.warnings:
            text = "Some of your work has not been saved yet."
        self.app.push(ConfirmDialog("Leave the table?", text, "Quit", leave, cancel="Stay"))

    def draw(self, ui: Ui) -> None:
        self._backdrop.draw(ui, _LEFT + _WIDTH)
        items = self.items()
        row = min(46, (ui.rect.height - _HEADING - _FOOTER - 48) / len(items))
        menu = centered(ui.rect, _WIDTH, _HEADING + row * len(items) + _FOOTER).move_to(left=_LEFT)
        column = Column(menu, 0)
        for word in ("Skirmish", "Table"):
            ui.text(inset(column.take(68), 16, 0), word, 66, GOLD, "title")
        words = "Miniatures battles, true to scale, on any table."
        ui.text(inset(column.take(34, 44), 18, 0), words, 15, mix(MUTED, IVORY, 0.4))
        for number, item in enumerate(items):
            _draw_item(ui, column.take(row - 4, 4 if number else 12), item, main=not number)
        _draw_footer(ui, column.take_last(34), self._footer_items())

    def _on_read(self, reader: SaveReader) -> None:
        if reader is not self._reader:
            return
        if library.campaigns_folder().is_dir():
            find = partial(_campaign_item, self.app, reader.saves)
            self.app.run_in_background(find, partial(self._offer_latest, reader))
        else:
            self._offer_latest(reader, None)

    def _offer_latest(self, reader: SaveReader, campaign: MenuItem | None) -> None:
        if reader is self._reader:
            self._latest = campaign or _battle_item(self.app, reader.saves)
            self._reader = None
            if not self._latest and self.app.ui.controls.focus == ("Continue", 0):
                self.app.ui.controls.focus = None  # that button is gone, so the next one takes it
            if self._continue_pressed and self.app.screen is self:
                self._continue()

    def _stop_reading(self) -> None:
        if self._reader:
            self._reader.stop()
        self._reader, self._continue_pressed = None, False

    def _continue(self) -> None:
        self._continue_pressed = self._reader is not None
        if self._reader:
            return
        if self._latest is None:
            raise Refusal("None of your saved battles is unfinished")
        self._latest.action()


def _battle_item(app: App, saves: Sequence[library.Summary]) -> MenuItem | None:
    """The item that resumes the latest unfinished battle, if there is one."""
    if not (save := next((each for each in saves if each.can_continue), None)):
        return None
    note = f"{stage_text(save)} · {save.name}"
    return MenuItem("Continue", partial(navigation.open_save, app, save.path), note)


def _campaign_item(app: App, saves: Sequence[library.Summary]) -> MenuItem | None:
    """The item that resumes a campaign, if one was played after every unfinished battle."""
    from skirmish.campaigns.saves import campaign_to_continue  # slow to load

    if not (found := campaign_to_continue(saves)):
        return None
    saved, warband = found
    return MenuItem("Continue", partial(navigation.open_campaign, app, saved), warband)


def _draw_footer(ui: Ui, row: FRect, items: Sequence[MenuItem]) -> None:
    widths = [ui.width_of(each.label, 15) for each in items]
    padding = (row.width - sum(widths)) / len(items)
    cells = across(row, *(width + padding for width in widths), gap=0)
    for cell, item in zip(cells, items, strict=True):
        state = ui.add(Control(item.label, ui.px(cell), item.action))
        if state.pointed:
            ui.panel(cell, RAISED, None, alpha=200)
        ui.text(cell, item.label, 15, GOLD if state.pointed else IVORY, align="center")


def _draw_item(ui: Ui, row: FRect, item: MenuItem, *, main: bool) -> None:
    state = ui.add(Control(item.label, ui.px(row), item.action), autofocus=main)
    if main:
        ui.panel(row, hover_color(GOLD, state), None)
    elif state.pointed:
        ui.panel(row, RAISED, None, alpha=200)
    words = inset(row, 18, 0)
    color = INK if main else GOLD if state.pointed else IVORY
    used = ui.text(words, item.label, 21, color, "title") + 16
    rest = (words.left + used, words.top, words.width - used, words.height)
    ui.text(rest, item.note, 13, mix(INK, GOLD, 0.2) if main else MUTED, align="right")
