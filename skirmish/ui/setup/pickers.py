"""Choosing a battle's armies, map and prices, at set-up and in the scenario editor."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from random import Random

from pygame import FRect

from skirmish.engine.game import Game
from skirmish.engine.ruleset import Ruleset
from skirmish.engine.scenario import Prices
from skirmish.geometry.map import Map
from skirmish.storage import catalog
from skirmish.tabletop.armies import Army
from skirmish.ui.common import scenes
from skirmish.ui.common.army_summaries import army_summary
from skirmish.ui.common.own_armies import house_prices
from skirmish.ui.common.plan import Plan
from skirmish.ui.importing.reading import browse, browse_armies
from skirmish.ui.toolkit.app import App
from skirmish.ui.toolkit.buttons import chooser
from skirmish.ui.toolkit.controls import Callback
from skirmish.ui.toolkit.dialogs import Option, Picker
from skirmish.ui.toolkit.ui import Ui

_GAME_PRICES = "The game's own"


def choose_army(app: App, plan: Plan, side: int, then: Callable[[Army], object]) -> None:
    game = plan.game
    items = catalog.armies(game.name)
    items.sort(key=lambda each: (not each.own, bool(plan.problems(each.value))))
    known = (each.value for each in items)
    armies = dict.fromkeys([plan.original.sides[side].army, plan.armies[side], *known])
    options = [
        Option(
            each.name,
            each,
            army_summary(plan.game, each, plan.prices),
            "breaks a limit" * bool(plan.problems(each)),
        )
        for each in armies
    ]
    enemy, points = plan.armies[1 - side], plan.points
    at_random = partial(game.random_rival, Random(), enemy, points, plan.prices)
    others = [
        ("A random army", lambda: then(at_random())),
        browse_armies(app, game, then),
    ]
    app.push(Picker("Choose an army", options, then, plan.armies[side], others=others))


def choose_own_army(app: App, game: Game, chosen: Army, then: Callable[[Army], object]) -> None:
    """Ask for an army that belongs to no scenario yet. The player's own are listed first."""
    items = catalog.armies_own_first(game.name)
    own = {each.value for each in items if each.own}
    armies = dict.fromkeys([*(each.value for each in items), chosen])
    options = [
        Option(each.name, each, "Yours · " * (each in own) + army_summary(game, each))
        for each in armies
    ]
    others = [
        ("A random army", lambda: then(game.random_army(Random()))),
        browse_armies(app, game, then),
    ]
    app.push(Picker("Choose your army", options, then, chosen, others=others))


def choose_map(app: App, plan: Plan, then: Callable[[Map], object]) -> None:
    game = plan.game
    from_file = browse(app, "Open a map", (".toml",), lambda p: then(catalog.load_map(p, game)))
    app.push(map_picker(game, [plan.original.map, plan.map], then, from_file))


def map_picker(
    game: Ruleset,
    first: Sequence[Map],
    then: Callable[[Map], object],
    from_file: tuple[str, Callback],
) -> Picker[Map]:
    """A list of the `first` maps, of which the last is chosen, and of all that suit a game."""

    def paint(ui: Ui, rect: FRect, table_map: Map) -> None:
        scenes.draw_scene(ui, rect, scenes.Scene(table_map, game.ground))

    maps = dict.fromkeys([*first, *(each.value for each in catalog.maps(game.name))])
    options = [Option(each.name, each, size_of(each)) for each in maps]
    return Picker("Choose a map", options, then, first[-1], paint, [from_file])


def size_of(table_map: Map) -> str:
    return (
        f"{table_map.width:g} by {table_map.height:g} {'squares' if table_map.grid else 'inches'}"
    )


def price_chooser(
    ui: Ui, rect: FRect, app: App, plan: Plan, then: Callable[[Prices | None], object]
) -> None:
    """Draw the chooser of one battle's prices."""

    def load(name_or_path: str) -> None:
        then(catalog.load_prices(name_or_path, plan.game.name) if name_or_path else None)

    own = plan.original.prices
    others: list[tuple[str, Callback]] = [("The scenario's", partial(then, own))] if own else []
    unlisted = "The scenario's" if plan.prices == own else "From a file"
    _price_chooser(ui, rect, app, plan.game, plan.prices, load, unlisted, others)


def house_price_chooser(ui: Ui, rect: FRect, app: App, game: Ruleset) -> None:
    """Draw the chooser of the prices that the army builder uses, until others are chosen."""

    def remember(name_or_path: str) -> None:
        app.change_settings(prices=name_or_path)

    _price_chooser(ui, rect, app, game, house_prices(app.settings, game), remember, "From a file")


def _price_chooser(
    ui: Ui,
    rect: FRect,
    app: App,
    game: Ruleset,
    prices: Prices | None,
    then: Callable[[str], object],
    unlisted: str,
    others: Sequence[tuple[str, Callback]] = (),
) -> None:
    """Draw a chooser. `then` gets a price list's name or path, or "" for the game's own prices."""

    def take(path: Path) -> None:
        catalog.load_prices(path, game.name)  # raises a `Refusal` for a bad file
        then(str(path.absolute()))

    def choose() -> None:
        options = [
            Option(_GAME_PRICES, ""),
            *(Option(each.value.name, each.name) for each in lists),
        ]
        buttons = [*others, browse(app, "Open a price list", (".toml",), take)]
        app.push(
            Picker("Choose prices", options, then, chosen.name if chosen else "", others=buttons)
        )

    lists = catalog.price_lists(game.name)
    same = [each for each in lists if each.value.prices == prices]
    chosen = min(same, key=lambda each: each.name != app.settings.prices, default=None)
    shown = chosen.value.name if chosen else _GAME_PRICES if prices is None else unlisted
    chooser(ui, rect, "Prices", shown, choose)
