"""Opening the window. Each function that does raises a `Refusal` if there is no display."""

from collections.abc import Sequence
from functools import partial
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING

import pygame

from skirmish import system
from skirmish.engine.free_table import FREE
from skirmish.errors import Refusal
from skirmish.folders import home
from skirmish.session.session import Session
from skirmish.storage import catalog
from skirmish.storage.files.finding import kind_of
from skirmish.storage.files.writing import write_bytes
from skirmish.storage.images import pictures
from skirmish.storage.saves.reading import Save, is_save
from skirmish.storage.settings import Settings, load_settings
from skirmish.ui import navigation
from skirmish.ui.common.plan import Plan
from skirmish.ui.menus.title import TitleScreen
from skirmish.ui.toolkit.app import App
from skirmish.ui.toolkit.display import Size, open_window

if TYPE_CHECKING:
    from skirmish.campaigns.saves import SavedCampaign


def start(settings: Settings) -> App:
    """Open the window, with no screen in it yet."""
    system.release_large_blocks()
    app = App(open_window(settings), settings)
    app.open_file = partial(_open_file, app)
    app.paste = partial(_paste, app)
    app.recover = partial(_recover, app)
    return app


def open_title(file: Path | None = None) -> None:
    """Open the title screen, and then any file as if it had been dropped there."""
    app = _at_title()
    if file:
        with app.showing_errors():
            app.attempt(partial(app.drop, file))
    app.run()


def open_battle(session: Session) -> None:
    app = _at_title()
    with app.showing_errors():
        navigation.resume(app, session)
    app.run()


def open_save(save: Save, players: Sequence[str] | None) -> None:
    app = _at_title()
    with app.showing_errors():
        resume = partial(navigation.resume_save, app, save, players)
        app.attempt(partial(navigation.ask_if_changed, app, save, resume))
    app.run()


def open_campaign(saved: "SavedCampaign") -> None:
    app = _at_title()
    with app.showing_errors():
        navigation.open_campaign(app, saved)
    app.run()


def open_replay(save: Save) -> None:
    app = _at_title()
    navigation.replay(app, save)
    app.run()


def render(session: Session, picture: Path, size: Size) -> None:
    """Write the battle screen as a PNG. This needs no display."""
    from PIL import Image, PngImagePlugin

    app, png = App(pygame.Surface(size), Settings(mute=True)), BytesIO()
    navigation.show_battle(app, session)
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


def _recover(app: App, error: Exception) -> None:
    from skirmish.ui.menus.crash import recover  # it imports the battle screen, which is slow

    recover(app, error)


def _paste(app: App, text: str) -> None:
    """Take pasted text for an army list, and treat it as a dropped file."""
    if app.screen.is_dialog:
        return
    if not text.strip():
        raise Refusal("There is nothing to paste. Copy an army list, or some cells of a sheet")
    path = home() / "drafts" / "Pasted list.txt"
    write_bytes(path, text.encode(errors="replace"))
    app.drop(path)


def _open_file(app: App, path: Path) -> None:
    """Open a file that was dropped on the window: an army, map, price list, scenario or save."""
    # This module is slow to import.
    from skirmish.ui.importing.reading import read_and_show, try_to_read, unknown_file

    if path.suffix.lower() in pictures.SUFFIXES:
        raise Refusal(f"{path.name}: a picture goes on a figure in Armies, or a table in Maps")
    kind = None if is_save(path) else kind_of(path)
    if kind in ("armies", "maps", "prices"):
        navigation.open_document(app, kind, path)
    elif kind == "campaigns":
        read_and_show(app, path, partial(navigation.campaigns_screen, app, path))
    elif kind == "scenarios":
        try_to_read(app, path, partial(_set_up, app, path))
    elif is_save(path):
        navigation.open_save(app, path)
    else:
        raise unknown_file(path)


def _set_up(app: App, path: Path) -> None:
    scenario = catalog.load_scenario(navigation.add_scenario(app, path))
    if scenario.rules == FREE.name:
        navigation.new_free_table(app, scenario=scenario)
    else:
        navigation.set_up(app, Plan.of(scenario, app.settings.opponent))
