"""Choosing a battle's armies, map and prices, at set-up and in the scenario editor."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import Random

from pygame import FRect

from skirmish.engine.game import Game
from skirmish.engine.scenario import Army, Prices
from skirmish.files import catalog
from skirmish.table.map import Map
from skirmish.ui.app import App
from skirmish.ui.screens import scenes
from skirmish.ui.screens.plan import Plan
from skirmish.ui.screens.sides import strength
from skirmish.ui.widgets.buttons import chooser
from skirmish.ui.widgets.controls import Action
from skirmish.ui.widgets.dialogs import Option, Picker
from skirmish.ui.widgets.file_dialog import FileDialog
from skirmish.ui.widgets.ui import Ui

_ARMY_FILES = (".toml", ".csv", ".xlsx")


def choose_army(app: App, plan: Plan, side: int, then: Callable[[Army], object]) -> None:
    game = plan.game
    known = (each.value for each in sorted(catalog.armies(game.name), key=lambda a: not a.own))
    armies = dict.fromkeys([plan.original.sides[side].army, plan.armies[side], *known])
    options = [
        Option(
            each.name,
            each,
            strength(plan.game, each, plan.prices),
            "breaks a limit" * bool(plan.problems(each)),
        )
        for each in armies
    ]
    enemy, points = plan.armies[1 - side], plan.original.points
    at_random = partial(game.random_rival, Random(), enemy, points, plan.prices)
    others = [
        ("A random army", lambda: then(at_random())),
        _browse(app, "Open an army", _ARMY_FILES, lambda p: then(catalog.load_army(p, game.name))),
    ]
    app.push(Picker("Choose an army", options, then, plan.armies[side], others=others))


def choose_map(app: App, plan: Plan, then: Callable[[Map], object]) -> None:
    def paint(ui: Ui, rect: FRect, table: Map) -> None:
        scenes.show(ui, rect, scenes.Scene(table, game.ground))

    game = plan.game
    known = (each.value for each in catalog.maps(game.name))
    tables = dict.fromkeys([plan.original.map, plan.map, *known])
    options = [Option(each.name, each, size_of(each)) for each in tables]
    others = [_browse(app, "Open a map", (".toml",), lambda p: then(catalog.load_map(p, game)))]
    app.push(Picker("Choose a map", options, then, plan.map, paint, others))


def size_of(table: Map) -> str:
    return f"{table.width:g} by {table.height:g} {'squares' if table.grid else 'inches'}"


class PriceChooser:
    def __init__(self, game: Game) -> None:
        self._rules, self._lists = game.name, catalog.price_lists(game.name)

    def draw(
        self, ui: Ui, rect: FRect, app: App, plan: Plan, then: Callable[[Prices | None], object]
    ) -> None:
        def choose() -> None:
            other = _browse(app, "Open a price list", (".toml",), load)
            app.push(Picker("Choose prices", options, then, plan.prices, others=[other]))

        def load(path: Path) -> None:
            then(catalog.load_prices(path, self._rules))

        options: list[Option[Prices | None]] = [Option("The game's own", None)]
        options += [Option(each.value.name, each.value.prices) for each in self._lists]
        if plan.original.prices and all(each.value != plan.original.prices for each in options):
            options.append(Option("The scenario's", plan.original.prices))
        names = (each.name for each in options if each.value == plan.prices)
        chooser(ui, rect, "Prices", next(names, "From a file"), choose)


def _browse(
    app: App, title: str, suffixes: tuple[str, ...], then: Callable[[Path], object]
) -> tuple[str, Action]:
    return "From a file…", lambda: app.push(FileDialog(title, suffixes, then))
