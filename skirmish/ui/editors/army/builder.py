"""The army builder: the army at the left, the selected figure, and its cost and odds."""

from functools import partial
from pathlib import Path
from random import Random

import pygame
from pygame import Event, FRect

from skirmish.analysis.budgets import BUDGETS
from skirmish.storage import catalog
from skirmish.storage.files.finding import find, kind_of
from skirmish.storage.images import pictures
from skirmish.storage.settings import Settings
from skirmish.tabletop.armies import Army, Entry
from skirmish.tabletop.figures import Profile
from skirmish.text import counted
from skirmish.ui.art.palette import GOLD, IVORY, MUTED
from skirmish.ui.common.own_armies import house_prices
from skirmish.ui.common.page import box
from skirmish.ui.common.plan import Plan
from skirmish.ui.common.portrait import draw_portrait
from skirmish.ui.common.rosters import army_summary
from skirmish.ui.editors.army import edits, numbers
from skirmish.ui.editors.army.exporting import PrintDialog, export
from skirmish.ui.editors.army.figure_panel import FigurePanel
from skirmish.ui.editors.army.figure_picker import PLAIN_NAME, FigurePicker
from skirmish.ui.editors.army.matchup import Matchup
from skirmish.ui.editors.army.price_editor import PriceEditor
from skirmish.ui.editors.army.price_lists import PriceListDocumentType
from skirmish.ui.editors.draft import Draft
from skirmish.ui.editors.editor import Editor
from skirmish.ui.editors.files import Document, open_with_draft
from skirmish.ui.input import keyboard
from skirmish.ui.setup.fairness import FairnessPanel
from skirmish.ui.setup.pickers import choose_army, house_price_chooser
from skirmish.ui.setup.screen import SetupScreen
from skirmish.ui.toolkit.buttons import button, chooser, segments, stepper
from skirmish.ui.toolkit.controls import Callback
from skirmish.ui.toolkit.layout import Column, across, centered, inset
from skirmish.ui.toolkit.scrolling import ListBox, ScrollPane
from skirmish.ui.toolkit.ui import Ui

_ODDS_TABS = {True: "It attacks", False: "It is attacked"}
_MOVE_KEYS = {pygame.K_UP: -1, pygame.K_DOWN: 1}


class ArmyBuilder(Editor[Army]):
    def __init__(self, draft: Draft[Army], settings: Settings) -> None:
        super().__init__(draft)
        self.matchup = Matchup.usual(self.game, draft.value, settings)
        self._list: ListBox[Entry] = ListBox(
            "Figures", lambda entry: entry.profile.name, paint=self._draw_entry, row=48
        )
        self._figure_panel = FigurePanel(self, self.matchup, self._selected_index)
        self._odds, self._attacking = ScrollPane("Odds"), True
        self._fairness = FairnessPanel()
        self._entry_rects: list[tuple[pygame.Rect, Entry]] = []

    @property
    def army(self) -> Army:
        return self.draft.value

    @property
    def _plan(self) -> Plan:
        return self.matchup.plan(self.army, self.app.settings.opponent)

    def draw(self, ui: Ui) -> None:
        self._select_changed()
        self.matchup.prices = house_prices(self.app.settings, self.game)
        body, tools = self.draw_header(ui, 180)
        ready = bool(self.army.entries)
        print_, send = across(tools, None, None)
        button(ui, print_, "Print…", self._print if ready else None)
        button(ui, send, "Export…", self._export if ready else None)
        left, rest = across(body, 300, None, gap=12)
        self._draw_army(ui, Column(left, 12))
        if not ready:
            self._draw_empty(ui, rest)
            return
        column = Column(rest, 12)
        aside = max(316, rest.width * 0.33)
        fairness, start = across(column.take_last(64), None, aside, gap=12)
        figure, results = across(column.rest, None, aside, gap=12)
        self._figure_panel.draw(ui, box(ui, figure))
        profile = self.army.entries[self._selected_index()].profile
        self._draw_cost_and_odds(ui, Column(results, 12), profile)
        self._fairness.draw(ui, fairness, self.app, self._plan.scenario)
        note = f"{'Save, and face' if self.draft.unsaved else 'Against'} {self.matchup.enemy.name}"
        button(ui, start, "Play it", self._play, variant="primary", note=note)

    def handle(self, event: Event) -> bool:
        if event.type == pygame.KEYDOWN and self.army.entries:
            if keyboard.is_delete(event):
                self._remove()
                return True
            if event.key in _MOVE_KEYS and event.mod & pygame.KMOD_ALT:
                self._move(_MOVE_KEYS[event.key])
                return True
        return super().handle(event)

    def dropped(self, path: Path) -> bool:
        """Use a dropped price list, or give a picture to the figure that it lands on.

        A picture that lands elsewhere goes to the selected figure, or to a new one in an empty
        army.
        """
        if kind_of(path) == "prices":
            catalog.load_prices(path, self.game.name)  # raises a `Refusal` for a bad file
            self.app.change_settings(prices=str(path.absolute()))
            return True
        if path.suffix.lower() not in pictures.SUFFIXES:
            return False
        if not self.army.entries:
            self._change(*edits.with_figure(self.army, self.game.profile_type(name=PLAIN_NAME)))
        for rect, entry in self._entry_rects:
            if rect.collidepoint(self.app.pointer):
                self._list.index = self.army.entries.index(entry)
        self._figure_panel.use_photo(path)
        return True

    def _edit_prices(self) -> None:
        """Edit the price list in use, or a new one if the game's own prices are in use."""
        document_type = PriceListDocumentType(self.app)
        document = Document(document_type.blank(self.game))
        if self.matchup.prices is not None:
            document = open_with_draft(document_type, find("prices", self.app.settings.prices))
        self.app.push(PriceEditor(Draft(document_type, document), self.army))

    def _selected_index(self) -> int:
        return min(self._list.index or 0, len(self.army.entries) - 1)

    def _select_changed(self) -> None:
        """Select the entry that the last change, undo or redo has altered."""
        before, now, index = self._list.items, self.army.entries, self._list.index or 0
        if before is not now:
            self._list.fill(now, edits.first_changed(before, now, index))
        self._entry_rects = []

    def _draw_army(self, ui: Ui, column: Column) -> None:
        army, matchup = self.army, self.matchup
        if limits := self.game.limits(army, matchup.points, matchup.prices):
            panel = box(ui, column.take_last(66 + len(limits) * numbers.LIMIT_ROW))
            title, budget = across(panel.take(34, 10), None, 160)
            ui.text(title, "Limits", 15, GOLD, "bold")
            stepper(ui, budget, "Budget", counted(matchup.points, "point"), self._budget_step)
            numbers.draw_limits(ui, panel, limits)
        ui.panel(column.rest)
        panel = Column(inset(column.rest, 8), 6)
        title = inset(panel.take(28, 4), 8, 0)
        ui.text(title, "Army", 15, GOLD, "bold")
        ui.text(title, army_summary(self.game, army, matchup.prices), 13, MUTED, align="right")
        copy, remove = across(panel.take_last(34), None, None, gap=6)
        add, fill = across(panel.take_last(34), None, None, gap=6)
        self._list.draw(ui, panel.rest, autofocus=bool(army.entries))
        button(ui, add, "Add a figure", self._add_figure, on=True, autofocus=True)
        tip = "Spend the remaining points" if self.game.prices else "Bring it up to strength"
        button(ui, fill, "Fill at random", self._fill, tip=tip)
        button(ui, copy, "Duplicate", self._duplicate if army.entries else None)
        button(ui, remove, "Remove", self._remove if army.entries else None, variant="danger")

    def _draw_entry(self, ui: Ui, row: FRect, entry: Entry) -> None:
        self._entry_rects.append((ui.px(row).clip(ui.surface.get_clip()), entry))
        picture, words, points = across(inset(row, 8, 4), 38, None, 34, gap=10)
        draw_portrait(ui, picture, entry.profile, self.army.colors)
        if not self.game.prices:
            ui.text(words, entry.profile.name)
            ui.text(points.inflate(16, 0).move(-8, 0), f"× {entry.count}", align="right")
            return
        cost, lines = self.game.cost(entry.profile, self.matchup.prices), Column(words, 0)
        ui.text(lines.take(21), entry.profile.name)
        ui.text(lines.rest, f"{entry.count} × {counted(cost, 'point')}", 12, MUTED)
        ui.text(points, str(cost * entry.count), 15, IVORY, "bold", "right")

    def _draw_empty(self, ui: Ui, rect: FRect) -> None:
        ui.panel(rect)
        column = Column(centered(rect, 460, 220), 14)
        ui.text(column.take(40), "Raise an army", 28, IVORY, "title", "center")
        words = (
            "Start from the plain figure or from any army's, and make it match a miniature in "
            "your box. Or fill the ranks at random, and change what you get."
        )
        ui.paragraph(column.take(70), words, 15, MUTED, "center")
        start = centered(column.take(56), 300, 56)
        button(ui, start, "Add the first figure", self._add_figure, variant="primary")

    def _draw_cost_and_odds(self, ui: Ui, column: Column, profile: Profile) -> None:
        matchup = self.matchup
        if self.game.prices:
            rows = max(4, (len(self.game.itemize(profile, matchup.prices)) + 1) // 2)
            panel = box(ui, column.take(100 + rows * numbers.ITEM_ROW))
            label, slot, change = across(panel.take_last(34), 44, None, 62)
            ui.text(label, "Prices", 13, MUTED)
            house_price_chooser(ui, slot, self.app, self.game)
            button(ui, change, "Edit…", self._edit_prices, tip="Change what the upgrades cost")
            numbers.draw_cost(ui, panel, matchup, profile)
        panel = box(ui, column.rest)
        title, enemy = across(panel.take(34), ui.width_of("Odds against", 15, "bold") + 4, None)
        ui.text(title, "Odds against", 15, GOLD, "bold")
        chooser(ui, enemy, "Enemy", matchup.enemy.name, self._choose_enemy)
        segments(
            ui,
            panel.take(32),
            "Whose",
            _ODDS_TABS,
            self._attacking,
            partial(setattr, self, "_attacking"),
        )
        numbers.draw_odds(ui, panel.rest, self._odds, matchup, profile, self._attacking)

    def _change(self, army: Army, index: int) -> None:
        self.draft.change(army)
        self._list.fill(self.army.entries, index)

    def _add_figure(self) -> None:
        def add(profile: Profile) -> None:
            self._change(*edits.with_figure(self.army, profile))
            if profile.name == PLAIN_NAME:
                self.app.ui.controls.focus = ("Name", 0)

        self.app.push(FigurePicker(self.matchup, self.army, add))

    def _duplicate(self) -> None:
        profile = self.army.entries[self._selected_index()].profile
        self._change(edits.with_new_entry(self.army, profile), len(self.army.entries))

    def _remove(self) -> None:
        self._change(
            edits.with_entry(self.army, self._selected_index(), None), self._selected_index()
        )

    def _move(self, direction: int) -> None:
        if 0 <= (to := self._selected_index() + direction) < len(self.army.entries):
            self._change(edits.moved(self.army, self._selected_index(), to), to)

    def _fill(self) -> None:
        army = edits.filled(
            self.game, self.army, Random(), self.matchup.points, self.matchup.prices
        )
        if army == self.army:
            self.app.toast("There is no room for another figure")
        self.draft.change(army)

    def _budget_step(self, direction: int) -> Callback | None:
        place = BUDGETS.index(self.matchup.points) + direction
        if not 0 <= place < len(BUDGETS):
            return None
        return partial(self.matchup.choose_budget, BUDGETS[place], self.army)

    def _choose_enemy(self) -> None:
        choose_army(self.app, self._plan, 1, self.matchup.choose_enemy)

    def _print(self) -> None:
        self.app.push(PrintDialog(self.army, self.matchup.prices, self.matchup.points))

    def _export(self) -> None:
        export(self.app, self.army, self.matchup.prices)

    def _play(self) -> None:
        def set_up() -> None:
            self.app.push(SetupScreen(self._plan))

        if self.draft.unsaved:
            self.save(set_up)
        else:
            set_up()
