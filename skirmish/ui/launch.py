"""The ways into the window. Each raises a `Refusal` if there is no display to open it on."""

from functools import partial
from io import BytesIO
from pathlib import Path

import pygame

from skirmish import system
from skirmish.errors import Refusal
from skirmish.session.session import Session
from skirmish.storage import catalog
from skirmish.storage.files.finding import kind_of
from skirmish.storage.files.writing import write_bytes
from skirmish.storage.images import pictures
from skirmish.storage.saves.reading import is_save
from skirmish.storage.settings import Settings, load_settings
from skirmish.ui.editors.army.doors import open_army, open_price_list
from skirmish.ui.editors.maps.doors import open_map
from skirmish.ui.editors.scenarios.doors import take_in
from skirmish.ui.menus import doors
from skirmish.ui.menus.importing import try_to_read, unknown_file
from skirmish.ui.menus.plan import Plan
from skirmish.ui.menus.setup import SetupScreen
from skirmish.ui.menus.title import TitleScreen
from skirmish.ui.toolkit.app import App
from skirmish.ui.toolkit.display import Size, open_window


def start(settings: Settings) -> App:
    """An open window with no screen in it yet."""
    system.release_large_blocks()
    app = App(open_window(settings), settings)
    app.open_file = partial(_open_file, app)
    return app


def open_title() -> None:
    _at_title().run()


def open_battle(session: Session) -> None:
    app = _at_title()
    with app.showing_errors():
        doors.resume(app, session)
    app.run()


def open_replay(save: Path) -> None:
    app = _at_title()
    doors.replay(app, save)
    app.run()


def render(session: Session, picture: Path, size: Size = (1440, 900)) -> None:
    """Write the battle screen as a PNG. This needs no display."""
    from PIL import Image, PngImagePlugin

    app, png = App(pygame.Surface(size), Settings(mute=True)), BytesIO()
    doors.sit_down(app, session)
    app.draw()
    app.quit()
    info = PngImagePlugin.PngInfo()
    info.add_text("Software", "Skirmish Table")  # `skirmish render` replaces only such a picture
    pixels = pygame.image.tobytes(app.surface, "RGB")
    Image.frombytes("RGB", size, pixels).save(png, "PNG", pnginfo=info)
    write_bytes(picture, png.getvalue())


def _at_title() -> App:
    app = start(load_settings())
    with app.showing_errors():
        app.push(TitleScreen())
    return app


def _open_file(app: App, path: Path) -> None:
    """A file that was dropped on the window: an army, map, price list, scenario or save."""
    if path.suffix.lower() in pictures.SUFFIXES:
        raise Refusal(f"{path.name}: a picture goes on a figure in Armies, or a table in Maps")
    kind = None if is_save(path) else kind_of(path)
    if kind == "armies":
        open_army(app, path)
    elif kind == "maps":
        open_map(app, path)
    elif kind == "prices":
        open_price_list(app, path)
    elif kind == "scenarios":
        try_to_read(app, path, partial(_set_up, app, path))
    elif is_save(path):
        doors.open_save(app, path)
    else:
        raise unknown_file(path)


def _set_up(app: App, path: Path) -> None:
    scenario = catalog.load_scenario(take_in(app, path))
    app.push(SetupScreen(Plan.of(scenario, app.settings.opponent)))
