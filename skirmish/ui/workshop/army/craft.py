"""Armies, as the library and the drafts see them."""

from contextlib import suppress
from functools import partial
from pathlib import Path

from pygame import FRect

from skirmish.engine.answers import Refusal
from skirmish.engine.game import Game
from skirmish.engine.scenario import Army
from skirmish.files import catalog
from skirmish.files.armies import army_data, army_from, game_of
from skirmish.files.checks import Table, Where
from skirmish.files.reading import SHEETS, read_toml
from skirmish.files.writing import write_toml
from skirmish.games import game_named
from skirmish.ui.app import App
from skirmish.ui.art.palette import BAD, MUTED
from skirmish.ui.screen import Screen
from skirmish.ui.screens.sides import strength
from skirmish.ui.widgets.controls import Action
from skirmish.ui.widgets.layout import Column, inset
from skirmish.ui.widgets.scrolling import Pane
from skirmish.ui.widgets.ui import Ui
from skirmish.ui.workshop.army import looks
from skirmish.ui.workshop.army.builder import ArmyBuilder
from skirmish.ui.workshop.army.outputs import PrintDialog, export
from skirmish.ui.workshop.army.price_lists import PriceCraft
from skirmish.ui.workshop.craft import Craft
from skirmish.ui.workshop.draft import Draft
from skirmish.ui.workshop.library import LibraryScreen


class ArmyCraft(Craft[Army]):
    kind = "armies"
    title = "Armies"
    suffixes = (".toml", *SHEETS)

    def __init__(self) -> None:
        self._pane = Pane("Figures")

    def blank(self, game: Game) -> Army:
        return Army("New army", game.name, ())

    def load(self, path: Path) -> Army:
        return catalog.load_army(path)

    def data(self, value: Army) -> Table:
        return army_data(value)

    def read(self, data: Table, where: Where) -> Army:
        if data.get("figures"):
            return army_from(data, where)
        game = game_of(str(data.get("rules")), None, where)
        return Army(str(data.get("name")), game.name, ())

    def is_legal(self, value: Army) -> bool:
        return not game_named(value.rules).problems(value)

    def check(self, value: Army) -> None:
        if not value.entries:
            raise Refusal("An army needs a figure before it can be saved")
        super().check(value)

    def write(self, value: Army, path: Path, like: Path | None) -> None:
        data = army_data(value)
        with suppress(Refusal):  # the earlier file has gone, or has been spoiled
            if like and catalog.load_army(like, value.rules):
                data = army_data(value, read_toml(like))
        write_toml(path, data, like=like)

    def readings(self, path: Path, game: Game) -> list[Army]:
        """A sheet seldom names its game, so it is tried as an army of each."""
        if path.suffix.lower() not in SHEETS:
            return [self.load(path)]
        armies = []
        for each in self.games():
            with suppress(Refusal):
                armies.append(catalog.load_army(path, each.name))
        return armies or [catalog.load_army(path, game.name)]  # which says what is wrong

    def editor(self, draft: Draft[Army]) -> Screen:
        return ArmyBuilder(draft)

    def summary(self, value: Army) -> str:
        return strength(game_named(value.rules), value)

    def thumbnail(self, ui: Ui, rect: FRect, value: Army) -> None:
        game = game_named(value.rules)
        champion = max((each.profile for each in value.entries), key=game.cost, default=None)
        looks.token(ui, inset(rect, 2), game, champion.emblem if champion else "plain")

    def preview(self, ui: Ui, rect: FRect, value: Army) -> None:
        game = game_named(value.rules)
        column = Column(rect)
        ui.text(column.take(20), f"{game.title} · {self.summary(value)}", 13, MUTED)
        with self._pane.open(ui, column.rest, 0) as rows:
            for problem in game.problems(value) if value.entries else ():
                ui.text(rows.take(22), f"{problem}.", 13, BAD)
            for entry in value.entries:
                if ui.shows(row := rows.take(looks.FIGURE_ROW)):
                    looks.figure_row(ui, row, game, entry.profile, entry.count)

    def uses(self, app: App, value: Army) -> list[tuple[str, Action]]:
        offers: list[tuple[str, Action]] = [
            ("Print…", lambda: app.push(PrintDialog(value))),
            ("Export…", partial(export, app, value)),
        ]
        return offers if value.entries else []

    def neighbors(self, app: App) -> list[tuple[str, Action]]:
        return [("Price lists", lambda: app.push(LibraryScreen(PriceCraft())))]
