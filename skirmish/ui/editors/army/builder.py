"""The army builder: the army at the left, the selected figure, and its cost and odds."""

from functools import partial
from pathlib import Path
from random import Random

from pygame import FRect

from skirmish.analysis.budgets import BUDGETS
from skirmish.engine.scenario import Prices
from skirmish.storage import catalog
from skirmish.storage.files.finding import find, kind_of
from skirmish.storage.settings import Settings
from skirmish.tabletop.armies import Army
from skirmish.tabletop.figures import Profile
from skirmish.text import counted
from skirmish.ui.art.palette import GOLD, MUTED
from skirmish.ui.common.own_armies import house_prices
from skirmish.ui.common.page import box
from skirmish.ui.common.plan import Plan
from skirmish.ui.editors.army import edits, numbers
from skirmish.ui.editors.army.army_editor import ArmyEditor
from skirmish.ui.editors.army.figure_panel import FigurePanel
from skirmish.ui.editors.army.figure_picker import PLAIN_NAME, FigurePicker
from skirmish.ui.editors.army.matchup import Matchup
from skirmish.ui.editors.army.price_editor import PriceEditor
from skirmish.ui.editors.army.price_lists import PriceListDocumentType
from skirmish.ui.editors.draft import Draft
from skirmish.ui.editors.files import Document, open_with_draft
from skirmish.ui.setup.fairness import FairnessPanel
from skirmish.ui.setup.pickers import choose_army, house_price_chooser
from skirmish.ui.setup.screen import SetupScreen
from skirmish.ui.toolkit.buttons import button, chooser, segments, stepper
from skirmish.ui.toolkit.controls import Callback
from skirmish.ui.toolkit.layout import Column, across
from skirmish.ui.toolkit.scrolling import ScrollPane
from skirmish.ui.toolkit.ui import Ui

_ODDS_TABS = {True: "It attacks", False: "It is attacked"}


class ArmyBuilder(ArmyEditor):
    advice = (
        "Start from the plain figure or from any army's, and make it match a miniature in "
        "your box. Or fill the ranks at random, and change what you get."
    )

    def __init__(self, draft: Draft[Army], settings: Settings) -> None:
        super().__init__(draft)
        self.matchup = Matchup.usual(self.game, draft.value, settings)
        self._figure_panel = FigurePanel(self, self.matchup)
        self._odds, self._attacking = ScrollPane("Odds"), True
        self._fairness = FairnessPanel()

    @property
    def prices(self) -> Prices | None:
        return self.matchup.prices

    @property
    def budget(self) -> int:
        return self.matchup.points

    @property
    def _plan(self) -> Plan:
        return self.matchup.plan(self.army, self.app.settings.opponent)

    def draw(self, ui: Ui) -> None:
        self.matchup.prices = house_prices(self.app.settings, self.game)
        super().draw(ui)

    def draw_figure(self, ui: Ui, rect: FRect) -> None:
        column = Column(rect, 12)
        aside = max(316, rect.width * 0.33)
        fairness, start = across(column.take_last(64), None, aside, gap=12)
        figure, results = across(column.rest, None, aside, gap=12)
        self._figure_panel.draw(ui, box(ui, figure))
        self._draw_cost_and_odds(ui, Column(results, 12), self.entry.profile)
        self._fairness.draw(ui, fairness, self.app, self._plan.scenario)
        note = f"{'Save, and face' if self.draft.unsaved else 'Against'} {self.matchup.enemy.name}"
        button(ui, start, "Play it", self._play, variant="primary", note=note)

    def dropped(self, path: Path) -> bool:
        if kind_of(path) != "prices":
            return super().dropped(path)
        catalog.load_prices(path, self.game.name)  # raises a `Refusal` for a bad file
        self.app.change_settings(prices=str(path.absolute()))
        return True

    def _edit_prices(self) -> None:
        """Edit the price list in use, or a new one if the game's own prices are in use."""
        document_type = PriceListDocumentType(self.app)
        document = Document(document_type.blank(self.game))
        if self.matchup.prices is not None:
            document = open_with_draft(document_type, find("prices", self.app.settings.prices))
        self.app.push(PriceEditor(Draft(document_type, document), self.army))

    def draw_army(self, ui: Ui, column: Column) -> None:
        army, matchup = self.army, self.matchup
        if limits := self.game.limits(army, matchup.points, matchup.prices):
            panel = box(ui, column.take_last(66 + len(limits) * numbers.LIMIT_ROW))
            title, budget = across(panel.take(34, 10), None, 160)
            ui.text(title, "Limits", 15, GOLD, "bold")
            stepper(ui, budget, "Budget", counted(matchup.points, "point"), self._budget_step)
            numbers.draw_limits(ui, panel, limits)
        super().draw_army(ui, column)

    def draw_add_buttons(self, ui: Ui, row: FRect) -> None:
        add, fill = across(row, None, None, gap=6)
        super().draw_add_buttons(ui, add)
        tip = "Spend the remaining points" if self.game.prices else "Bring it up to strength"
        button(ui, fill, "Fill at random", self._fill, tip=tip)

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

    def add_figure(self) -> None:
        def add(profile: Profile) -> None:
            self.change(*edits.with_figure(self.army, profile))
            if profile.name == PLAIN_NAME:
                self.app.ui.controls.focus = ("Name", 0)

        self.app.push(FigurePicker(self.matchup, self.army, add))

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

    def _play(self) -> None:
        self.once_saved(lambda: self.app.push(SetupScreen(self._plan)))
