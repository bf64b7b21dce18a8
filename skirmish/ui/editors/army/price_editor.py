"""The editor of a house price list (F3): what each step costs, and what that does to figures."""

from dataclasses import replace
from functools import partial

from pygame import FRect

from skirmish.analysis.balance.upgrades import PriceStep, upgrades_of
from skirmish.storage import catalog
from skirmish.storage.formats.prices import MAX_PRICE, PriceList
from skirmish.tabletop.armies import Army
from skirmish.tabletop.figures import Profile
from skirmish.text import title_of_key
from skirmish.ui.art.palette import BAD, GOLD, GOOD, IVORY, MUTED
from skirmish.ui.common.page import box
from skirmish.ui.common.portrait import draw_portrait
from skirmish.ui.editors.draft import Draft
from skirmish.ui.editors.editor import Editor
from skirmish.ui.toolkit.buttons import button, stepper
from skirmish.ui.toolkit.controls import Callback
from skirmish.ui.toolkit.layout import Column, across, inset
from skirmish.ui.toolkit.scrolling import ListBox, ScrollPane
from skirmish.ui.toolkit.ui import Ui

_NAME, _STEP, _RESET, _GAP = 140, 132, 58, 4


class PriceEditor(Editor[PriceList]):
    def __init__(self, draft: Draft[PriceList], army: Army | None = None) -> None:
        """The editor shows the new costs of `army`, or else those of every known figure."""
        super().__init__(draft)
        self._pane, self._army = ScrollPane("Prices"), army
        # Of two figures with one name, the player's own comes last, and is the one shown.
        listed = [] if army else sorted(catalog.armies(self.game.name), key=lambda each: each.own)
        armies = [army] if army else [each.value for each in listed]
        known = {entry.profile.name: entry.profile for each in armies for entry in each.entries}
        self._known = list(known.values()) if army else sorted(known.values(), key=self.game.cost)
        self._figures: ListBox[Profile] = ListBox(
            "Figures", lambda profile: profile.name, paint=self._draw_figure, row=40
        )
        self._paid_for = {key: upgrades_of(self.game).paid_for(key) for key in self.game.prices}
        self._shown: PriceList | None = None

    def draw(self, ui: Ui) -> None:
        body, _ = self.draw_header(ui)
        prices, aside = across(body, None, 292, gap=12)
        column, value = box(ui, prices, "The price of each further step"), self.draft.value
        with self._pane.open(ui, column.rest, 6) as rows:
            for key, steps in value.whole.items():
                self._draw_steps(ui, rows, key, steps, key in value.changed)
        column = Column(aside, 12)
        note = "For your armies, and their rosters"
        use = column.take_last(64)
        button(ui, use, "Use these prices", self._use, variant="primary", note=note)
        self._draw_figures(ui, box(ui, column.rest, "What they would cost"))

    def save_now(self) -> None:
        """Save, and make this the price list in use."""
        super().save_now()
        self._make_current()

    def _use(self) -> None:
        if self.draft.unsaved:
            self.save_now()
        else:
            self._make_current()
        self.app.pop()

    def _make_current(self) -> None:
        self.app.change_settings(prices=self.draft.source.stem if self.draft.source else "")

    def _draw_steps(
        self, ui: Ui, rows: Column, key: str, steps: tuple[int, ...], changed: bool
    ) -> None:
        title, upgrades = title_of_key(key), upgrades_of(self.game)
        count = max(1, int((rows.width - _NAME - _RESET - 2 * _GAP) // (_STEP + _GAP)))
        for start in range(0, len(steps), count):
            widths = (_NAME, *[_STEP] * count, None, _RESET)
            name, *cells, _, reset = across(rows.take(34), *widths, gap=_GAP)
            for cell, number in zip(cells, range(start, len(steps)), strict=False):
                gives, price = across(cell, None, 100, gap=5)
                ui.text(gives, upgrades.gives(PriceStep(key, number)), 12, MUTED, align="right")
                step = partial(self._step, key, number)
                stepper(ui, price, f"{title} {number + 1}", str(steps[number]), step)
            if not start:
                ui.text(name, title, 14, GOLD if changed else IVORY)
            if self._paid_for[key] and count > 1:
                ui.text(inset(cells[1], 4, 0), self._paid_for[key], 12, MUTED)
            if changed and not start:
                button(ui, reset, "Reset", partial(self._set_steps, key, self.game.prices[key]))

    def _draw_figures(self, ui: Ui, column: Column) -> None:
        """List the figures' costs. Without an army, those that have changed come first."""
        game, army, value = self.game, self._army, self.draft.value
        if value is not self._shown:
            same = {each: game.cost(each) == game.cost(each, value.prices) for each in self._known}
            self._figures.fill(self._known if army else sorted(same, key=same.__getitem__), None)
            self._shown = value
        if army:
            costs = game.army_cost(army), game.army_cost(army, value.prices)
            _draw_cost(ui, inset(column.take(34), 4, 0), army.name, *costs)
            ui.line(column.rest.topleft, column.rest.topright)
            column.take(0)
        self._figures.draw(ui, column.rest)

    def _draw_figure(self, ui: Ui, row: FRect, profile: Profile) -> None:
        picture, words = across(inset(row, 4), 30, None)
        draw_portrait(ui, picture, profile, self._army.colors if self._army else None)
        costs = self.game.cost(profile), self.game.cost(profile, self.draft.value.prices)
        _draw_cost(ui, words, profile.name, *costs)

    def _step(self, key: str, number: int, direction: int) -> Callback | None:
        steps = list(self.draft.value.whole[key])
        steps[number] += direction
        return (
            partial(self._set_steps, key, tuple(steps)) if 0 <= steps[number] <= MAX_PRICE else None
        )

    def _set_steps(self, key: str, steps: tuple[int, ...]) -> None:
        value = self.draft.value
        self.draft.change(replace(value, prices={**value.prices, key: steps}))


def _draw_cost(ui: Ui, row: FRect, name: str, usual: int, cost: int) -> None:
    color = IVORY if cost == usual else BAD if cost > usual else GOOD
    row.width -= ui.text(row, str(cost), 15, color, "bold", "right") + 8
    row.width -= ui.text(row, f"was {usual}" * (cost != usual), 12, MUTED, align="right") + 8
    ui.text(row, name)
