"""The ways into the map editor. Its own modules load only when one is taken."""

from pathlib import Path

from skirmish.ui.app import App
from skirmish.ui.screens.plan import remembered_game


def open_maps(app: App) -> None:
    from skirmish.ui.workshop.library import LibraryScreen
    from skirmish.ui.workshop.maps.craft import MapCraft

    app.push(LibraryScreen(MapCraft()))


def open_map(app: App, path: Path) -> None:
    from skirmish.ui.workshop.library import bring_in
    from skirmish.ui.workshop.maps.craft import MapCraft

    bring_in(app, MapCraft(), path, remembered_game(app.settings))
