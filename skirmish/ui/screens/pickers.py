"""Choosing a battle's armies, map and prices, at set-up and in the scenario editor."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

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
from skirmish.ui.widgets.dialogs import Option, Picker
from skirmish.ui.widgets.file_dialog import FileDialog
from skirmish.ui.widgets.ui import Ui

_ARMY_FILES = (".toml", ".csv", ".xlsx")


def choose_army(app: App, plan: Plan, side: int, then: Callable[[Army], object]) -> None:
    game = plan.game
    known = (each.value for each in catalog.armies(game.name))
    armies = dict.fromkeys([plan.original.sides[side].army, plan.armies[side], *known])
    options: list[Option[Any]] = [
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
    options += [
        Option("A random army", lambda: then(at_random())),
        _browse(app, "Open an army", _ARMY_FILES, lambda p: then(catalog.load_army(p, game.name))),
    ]
    _pick(app, "Choose an army", options, then, chosen=plan.armies[side])


def choose_map(app: App, plan: Plan, then: Callable[[Map], object]) -> None:
    def paint(ui: Ui, rect: FRect, table: object) -> None:
        if isinstance(table, Map):
            scenes.show(ui, rect, scenes.Scene(table, game.ground))

    game = plan.game
    known = (each.value for each in catalog.maps(game.name))
    tables = dict.fromkeys([plan.original.map, plan.map, *known])
    options: list[Option[Any]] = [Option(each.name, each, size_of(each)) for each in tables]
    options += [_browse(app, "Open a map", (".toml",), lambda p: then(catalog.load_map(p, game)))]
    _pick(app, "Choose a map", options, then, chosen=plan.map, paint=paint)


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
            _pick(app, "Choose prices", [*options, other], then, chosen=plan.prices)

        def load(path: Path) -> None:
            then(catalog.load_prices(path, self._rules))

        options: list[Option[Any]] = [Option("The game's own", None)]
        options += [Option(each.name, each.value) for each in self._lists]
        if plan.original.prices and all(each.value != plan.original.prices for each in options):
            options.append(Option("The scenario's", plan.original.prices))
        names = (each.name for each in options if each.value == plan.prices)
        chooser(ui, rect, "Prices", next(names, "From a file"), choose)


def _pick(
    app: App, title: str, options: list[Option[Any]], then: Callable[[Any], object], **more: Any
) -> None:
    """An option whose value is a function calls it, and does nothing else."""
    app.push(Picker(title, options, lambda v: v() if callable(v) else then(v), **more))


def _browse(
    app: App, title: str, suffixes: tuple[str, ...], then: Callable[[Path], object]
) -> Option[Any]:
    return Option("From a file…", lambda: app.push(FileDialog(title, suffixes, then)))
