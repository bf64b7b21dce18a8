"""The ways into the army builder. Its own modules load only when one is taken."""

from pathlib import Path

from skirmish.ui.menus.plan import remembered_game
from skirmish.ui.toolkit.app import App


def open_armies(app: App) -> None:
    from skirmish.ui.editors.army.army_type import ArmyType
    from skirmish.ui.editors.library import LibraryScreen

    app.push(LibraryScreen(ArmyType(app)))


def open_army(app: App, path: Path) -> None:
    from skirmish.ui.editors.army.army_type import ArmyType
    from skirmish.ui.editors.library import bring_in

    bring_in(app, ArmyType(app), path, remembered_game(app.settings))


def open_price_list(app: App, path: Path) -> None:
    from skirmish.ui.editors.army.price_lists import PriceListType
    from skirmish.ui.editors.library import bring_in

    bring_in(app, PriceListType(), path, remembered_game(app.settings))
