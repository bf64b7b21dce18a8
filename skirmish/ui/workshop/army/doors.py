"""The ways into the army builder. Its own modules load only when one is taken."""

from pathlib import Path

from skirmish.ui.app import App
from skirmish.ui.screens.plan import remembered_game


def open_armies(app: App) -> None:
    from skirmish.ui.workshop.army.craft import ArmyCraft
    from skirmish.ui.workshop.library import LibraryScreen

    app.push(LibraryScreen(ArmyCraft(app)))


def open_army(app: App, path: Path) -> None:
    from skirmish.ui.workshop.army.craft import ArmyCraft
    from skirmish.ui.workshop.library import bring_in

    bring_in(app, ArmyCraft(app), path, remembered_game(app.settings))


def open_price_list(app: App, path: Path) -> None:
    from skirmish.ui.workshop.army.price_lists import PriceCraft
    from skirmish.ui.workshop.library import bring_in

    bring_in(app, PriceCraft(), path, remembered_game(app.settings))
