"""House price lists (F3): what each step costs, and what that does to the known figures."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from pygame import FRect

from skirmish.engine.display import counted, spoken
from skirmish.engine.game import Game
from skirmish.engine.scenario import Profile
from skirmish.files import catalog
from skirmish.files.checks import Table, Where
from skirmish.files.prices import DEAREST_STEP, PriceList, price_list_data, price_list_from
from skirmish.games import game_named
from skirmish.ui.art.palette import BAD, GOLD, GOOD, IVORY, MUTED
from skirmish.ui.screen import Screen
from skirmish.ui.screens.page import box
from skirmish.ui.widgets.buttons import button, stepper
from skirmish.ui.widgets.controls import Action
from skirmish.ui.widgets.layout import Column, across, inset
from skirmish.ui.widgets.scrolling import Listing, Pane
from skirmish.ui.widgets.ui import Ui
from skirmish.ui.workshop.army import looks
from skirmish.ui.workshop.craft import Craft
from skirmish.ui.workshop.draft import Draft
from skirmish.ui.workshop.editor import Editor

_STEP, _STEPS_ACROSS = 104, 5


class PriceCraft(Craft[PriceList]):
    kind = "prices"
    title = "Price lists"

    def games(self) -> list[Game]:
        return [game for game in super().games() if game.prices]

    def blank(self, game: Game) -> PriceList:
        return PriceList("House prices", game.name, game.prices)

    def load(self, path: Path) -> PriceList:
        return catalog.load_price_list(path)

    def data(self, value: PriceList) -> Table:
        return price_list_data(value)

    def read(self, data: Table, where: Where) -> PriceList:
        return price_list_from(data, where)

    def editor(self, draft: Draft[PriceList]) -> Screen:
        return PriceEditor(draft)

    def summary(self, value: PriceList) -> str:
        return f"{counted(len(value.changed), 'price')} changed"

    def thumbnail(self, ui: Ui, rect: FRect, value: PriceList) -> None:
        looks.token(ui, inset(rect, 2), game_named(value.rules), "banner")

    def preview(self, ui: Ui, rect: FRect, value: PriceList) -> None:
        column, changed = Column(rect, 0), value.changed
        for key, steps in value.whole.items():
            name, prices = across(column.take(min(28, rect.height / len(value.whole))), 180, None)
            ui.text(name, spoken(key), 14, GOLD if key in changed else MUTED)
            ui.text(prices, ", ".join(map(str, steps)), 14, GOLD if key in changed else IVORY)


class PriceEditor(Editor[PriceList]):
    def __init__(self, draft: Draft[PriceList]) -> None:
        super().__init__(draft)
        self._pane = Pane("Prices")
        armies = (each.value for each in catalog.armies(self.game.name))
        known = {entry.profile.name: entry.profile for army in armies for entry in army.entries}
        self._figures: Listing[Profile] = Listing(
            "Figures", lambda profile: profile.name, paint=self._draw_figure, row=40
        )
        self._figures.fill(sorted(known.values(), key=self.game.cost), None)

    def draw(self, ui: Ui) -> None:
        body, _ = self.workbench(ui)
        prices, figures = across(body, None, 380, gap=12)
        column = box(ui, prices, "The price of each further step")
        changed = self.draft.value.changed
        with self._pane.open(ui, column.rest, 6) as rows:
            for key, steps in self.draft.value.whole.items():
                self._draw_steps(ui, rows, key, steps, key in changed)
        self._figures.draw(ui, box(ui, figures, "What figures would cost").rest)

    def _draw_steps(
        self, ui: Ui, rows: Column, key: str, steps: tuple[int, ...], changed: bool
    ) -> None:
        title = spoken(key)
        for start in range(0, len(steps), _STEPS_ACROSS):
            name, *cells, _, reset = across(rows.take(34), 150, *[_STEP] * _STEPS_ACROSS, None, 66)
            for cell, number in zip(cells, range(start, len(steps)), strict=False):
                step = partial(self._step, key, number)
                stepper(ui, cell, f"{title} {number + 1}", str(steps[number]), step)
            if not start:
                ui.text(name, title, 14, GOLD if changed else IVORY)
            if changed and not start:
                button(ui, reset, "Reset", partial(self._put, key, self.game.prices[key]))

    def _draw_figure(self, ui: Ui, row: FRect, profile: Profile) -> None:
        usual, cost = self.game.cost(profile), self.game.cost(profile, self.draft.value.prices)
        picture, name, was, now = across(inset(row, 4), 28, None, 56, 36)
        looks.token(ui, picture, self.game, profile.emblem)
        ui.text(name, profile.name)
        ui.text(was, f"was {usual}" * (cost != usual), 12, MUTED, align="right")
        color = IVORY if cost == usual else BAD if cost > usual else GOOD
        ui.text(now, str(cost), 15, color, "bold", "right")

    def _step(self, key: str, number: int, way: int) -> Action | None:
        steps = list(self.draft.value.whole[key])
        steps[number] += way
        return partial(self._put, key, tuple(steps)) if 0 <= steps[number] <= DEAREST_STEP else None

    def _put(self, key: str, steps: tuple[int, ...]) -> None:
        value = self.draft.value
        self.draft.change(replace(value, prices={**value.prices, key: steps}))
