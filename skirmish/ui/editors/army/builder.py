"""The army builder: the army at the left, the figure in hand, and what comes of it."""

from functools import partial
from pathlib import Path
from random import Random

import pygame
from pygame import Event, FRect

from skirmish.analysis.budgets import BUDGETS
from skirmish.storage import catalog
from skirmish.storage.files.finding import find, kind_of
from skirmish.storage.images import pictures
from skirmish.storage.images.sprites import emblem_of
from skirmish.storage.settings import Settings
from skirmish.tabletop.armies import Army, Entry
from skirmish.tabletop.figures import Profile
from skirmish.text import counted
from skirmish.ui.art.palette import GOLD, IVORY, MUTED
from skirmish.ui.common import figure_rows
from skirmish.ui.common.own_armies import house_prices
from skirmish.ui.common.page import box
from skirmish.ui.common.plan import Plan
from skirmish.ui.common.rosters import army_summary
from skirmish.ui.editors.army import edits, ledger
from skirmish.ui.editors.army.bench import Bench
from skirmish.ui.editors.army.outputs import PrintDialog, export
from skirmish.ui.editors.army.price_editor import PriceEditor
from skirmish.ui.editors.army.price_lists import PriceListType
from skirmish.ui.editors.army.recruiting import PLAIN, Recruiter
from skirmish.ui.editors.army.terms import Terms
from skirmish.ui.editors.draft import Draft
from skirmish.ui.editors.editor import Editor
from skirmish.ui.editors.shelf import Work, work_on
from skirmish.ui.input import keyboard
from skirmish.ui.setup.fairness import FairnessPanel
from skirmish.ui.setup.pickers import choose_army, house_price_chooser
from skirmish.ui.setup.screen import SetupScreen
from skirmish.ui.toolkit.buttons import button, chooser, segments, stepper
from skirmish.ui.toolkit.controls import Callback
from skirmish.ui.toolkit.layout import Column, across, centered, inset
from skirmish.ui.toolkit.scrolling import ListBox, ScrollPane
from skirmish.ui.toolkit.ui import Ui

_WHOSE = {True: "It attacks", False: "It is attacked"}
_RISES = {pygame.K_UP: -1, pygame.K_DOWN: 1}


class ArmyBuilder(Editor[Army]):
    def __init__(self, draft: Draft[Army], settings: Settings) -> None:
        super().__init__(draft)
        self.terms = Terms.usual(self.game, draft.value, settings)
        self._list: ListBox[Entry] = ListBox(
            "Figures", lambda entry: entry.profile.name, paint=self._draw_entry, row=48
        )
        self._bench = Bench(self, self.terms, self._picked)
        self._odds, self._ours = ScrollPane("Odds"), True
        self._fairness = FairnessPanel()
        self._rows: list[tuple[pygame.Rect, Entry]] = []

    @property
    def army(self) -> Army:
        return self.draft.value

    @property
    def _plan(self) -> Plan:
        return self.terms.plan(self.army, self.app.settings.opponent)

    def draw(self, ui: Ui) -> None:
        self._follow()
        self.terms.prices = house_prices(self.app.settings, self.game)
        body, tools = self.workbench(ui, 180)
        ready = bool(self.army.entries)
        print_, send = across(tools, None, None)
        button(ui, print_, "Print…", self._print if ready else None)
        button(ui, send, "Export…", self._export if ready else None)
        left, rest = across(body, 300, None, gap=12)
        self._draw_army(ui, Column(left, 12))
        if not ready:
            self._draw_invitation(ui, rest)
            return
        column = Column(rest, 12)
        aside = max(316, rest.width * 0.33)
        verdict, start = across(column.take_last(64), None, aside, gap=12)
        bench, ledgers = across(column.rest, None, aside, gap=12)
        self._bench.draw(ui, box(ui, bench))
        profile = self.army.entries[self._picked()].profile
        self._draw_ledgers(ui, Column(ledgers, 12), profile)
        self._fairness.draw(ui, verdict, self.app, self._plan.scenario)
        note = f"{'Save, and face' if self.draft.unsaved else 'Against'} {self.terms.enemy.name}"
        button(ui, start, "Play it", self._play, variant="primary", note=note)

    def handle(self, event: Event) -> bool:
        if event.type == pygame.KEYDOWN and self.army.entries:
            if keyboard.is_delete(event):
                self._remove()
                return True
            if event.key in _RISES and event.mod & pygame.KMOD_ALT:
                self._shift(_RISES[event.key])
                return True
        return super().handle(event)

    def dropped(self, path: Path) -> bool:
        """A picture goes to the figure that it is dropped on, or else to the one in hand.

        In an empty army it goes to a new figure.
        """
        if kind_of(path) == "prices":
            catalog.load_prices(path, self.game.name)  # or refuse it
            self.app.change_settings(prices=str(path.absolute()))
            return True
        if path.suffix.lower() not in pictures.SUFFIXES:
            return False
        if not self.army.entries:
            self._change(*edits.enlisted(self.army, self.game.profile_type(name=PLAIN)))
        for rect, entry in self._rows:
            if rect.collidepoint(self.app.pointer):
                self._list.index = self.army.entries.index(entry)
        self._bench.use_photo(path)
        return True

    def _edit_prices(self) -> None:
        """The list in use, or a new one in place of the game's own."""
        document_type = PriceListType()
        work = Work(document_type.blank(self.game))
        if self.terms.prices is not None:
            work = work_on(document_type, find("prices", self.app.settings.prices))
        self.app.push(PriceEditor(Draft(document_type, work), self.army))

    def _picked(self) -> int:
        return min(self._list.index or 0, len(self.army.entries) - 1)

    def _follow(self) -> None:
        """After any change, even an undo, the figure that it changed is in hand."""
        before, now, index = self._list.items, self.army.entries, self._list.index or 0
        if before is not now:
            known = set(before)
            changed = [n for n, entry in enumerate(now) if known and entry not in known]
            self._list.fill(now, changed[0] if changed and index not in changed else index)
        self._rows = []

    def _draw_army(self, ui: Ui, column: Column) -> None:
        army, terms = self.army, self.terms
        if limits := self.game.limits(army, terms.points, terms.prices):
            panel = box(ui, column.take_last(66 + len(limits) * ledger.LIMIT_ROW))
            title, budget = across(panel.take(34, 10), None, 160)
            ui.text(title, "Limits", 15, GOLD, "bold")
            stepper(ui, budget, "Budget", counted(terms.points, "point"), self._budget_step)
            ledger.limits(ui, panel, limits)
        ui.panel(column.rest)
        panel = Column(inset(column.rest, 8), 6)
        title = inset(panel.take(28, 4), 8, 0)
        ui.text(title, "Army", 15, GOLD, "bold")
        ui.text(title, army_summary(self.game, army, terms.prices), 13, MUTED, align="right")
        copy, remove = across(panel.take_last(34), None, None, gap=6)
        add, fill = across(panel.take_last(34), None, None, gap=6)
        self._list.draw(ui, panel.rest, autofocus=bool(army.entries))
        button(ui, add, "Add a figure", self._recruit, on=True, autofocus=True)
        tip = "Spend the remaining points" if self.game.prices else "Bring it up to strength"
        button(ui, fill, "Fill at random", self._fill, tip=tip)
        button(ui, copy, "Duplicate", self._duplicate if army.entries else None)
        button(ui, remove, "Remove", self._remove if army.entries else None, variant="danger")

    def _draw_entry(self, ui: Ui, row: FRect, entry: Entry) -> None:
        self._rows.append((ui.px(row).clip(ui.surface.get_clip()), entry))
        picture, words, points = across(inset(row, 8, 4), 34, None, 34, gap=10)
        figure_rows.token(ui, picture, self.game, emblem_of(entry.profile))
        if not self.game.prices:
            ui.text(words, entry.profile.name)
            ui.text(points.inflate(16, 0).move(-8, 0), f"× {entry.count}", align="right")
            return
        cost, lines = self.game.cost(entry.profile, self.terms.prices), Column(words, 0)
        ui.text(lines.take(21), entry.profile.name)
        ui.text(lines.rest, f"{entry.count} × {counted(cost, 'point')}", 12, MUTED)
        ui.text(points, str(cost * entry.count), 15, IVORY, "bold", "right")

    def _draw_invitation(self, ui: Ui, rect: FRect) -> None:
        ui.panel(rect)
        column = Column(centered(rect, 460, 220), 14)
        ui.text(column.take(40), "Raise an army", 28, IVORY, "title", "center")
        words = (
            "Start from the plain figure or from any army's, and make it match a miniature in "
            "your box. Or fill the ranks at random, and change what you get."
        )
        ui.paragraph(column.take(70), words, 15, MUTED, "center")
        start = centered(column.take(56), 300, 56)
        button(ui, start, "Add the first figure", self._recruit, variant="primary")

    def _draw_ledgers(self, ui: Ui, column: Column, profile: Profile) -> None:
        terms = self.terms
        if self.game.prices:
            rows = max(4, (len(self.game.itemize(profile, terms.prices)) + 1) // 2)
            panel = box(ui, column.take(100 + rows * ledger.ITEM_ROW))
            label, slot, change = across(panel.take_last(34), 44, None, 62)
            ui.text(label, "Prices", 13, MUTED)
            house_price_chooser(ui, slot, self.app, self.game)
            button(ui, change, "Edit…", self._edit_prices, tip="Change what the upgrades cost")
            ledger.bill(ui, panel, terms, profile)
        panel = box(ui, column.rest)
        title, enemy = across(panel.take(34), ui.width_of("Odds against", 15, "bold") + 4, None)
        ui.text(title, "Odds against", 15, GOLD, "bold")
        chooser(ui, enemy, "Enemy", terms.enemy.name, self._choose_enemy)
        segments(ui, panel.take(32), "Whose", _WHOSE, self._ours, partial(setattr, self, "_ours"))
        ledger.odds(ui, panel.rest, self._odds, terms, profile, self._ours)

    def _change(self, army: Army, index: int) -> None:
        self.draft.change(army)
        self._list.fill(self.army.entries, index)

    def _recruit(self) -> None:
        def enlist(profile: Profile) -> None:
            self._change(*edits.enlisted(self.army, profile))
            if profile.name == PLAIN:
                self.app.ui.controls.focus = ("Name", 0)

        self.app.push(Recruiter(self.terms, self.army, enlist))

    def _duplicate(self) -> None:
        profile = self.army.entries[self._picked()].profile
        self._change(edits.with_another(self.army, profile), len(self.army.entries))

    def _remove(self) -> None:
        self._change(edits.with_entry(self.army, self._picked(), None), self._picked())

    def _shift(self, way: int) -> None:
        if 0 <= (to := self._picked() + way) < len(self.army.entries):
            self._change(edits.moved(self.army, self._picked(), to), to)

    def _fill(self) -> None:
        army = edits.filled(self.game, self.army, Random(), self.terms.points, self.terms.prices)
        if army == self.army:
            self.app.toast("There is no room for another figure")
        self.draft.change(army)

    def _budget_step(self, way: int) -> Callback | None:
        place = BUDGETS.index(self.terms.points) + way
        if not 0 <= place < len(BUDGETS):
            return None
        return partial(self.terms.choose_budget, BUDGETS[place], self.army)

    def _choose_enemy(self) -> None:
        choose_army(self.app, self._plan, 1, self.terms.choose_enemy)

    def _print(self) -> None:
        self.app.push(PrintDialog(self.army, self.terms.prices, self.terms.points))

    def _export(self) -> None:
        export(self.app, self.army, self.terms.prices)

    def _play(self) -> None:
        def set_up() -> None:
            self.app.push(SetupScreen(self._plan))

        self.save(set_up) if self.draft.unsaved else set_up()
