"""The ways into the map editor. Its own modules load only when one is taken."""

from pathlib import Path

from skirmish.ui.menus.plan import remembered_game
from skirmish.ui.toolkit.app import App


def open_maps(app: App) -> None:
    from skirmish.ui.editors.library import LibraryScreen
    from skirmish.ui.editors.maps.map_type import MapType

    app.push(LibraryScreen(MapType()))


def open_map(app: App, path: Path) -> None:
    from skirmish.ui.editors.library import bring_in
    from skirmish.ui.editors.maps.map_type import MapType

    bring_in(app, MapType(), path, remembered_game(app.settings))
