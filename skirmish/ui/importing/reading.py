"""Reading a file from elsewhere, with questions where it is unclear and a second try."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from skirmish.engine.ruleset import Ruleset
from skirmish.errors import Refusal
from skirmish.games import ruleset_names
from skirmish.storage import catalog
from skirmish.storage.files.finding import ROSTER_SUFFIXES, SHEET_SUFFIXES, is_army_list
from skirmish.storage.images.permissions import NeedsPermission
from skirmish.storage.images.picture_keys import SlowPictures, deferring_slow_pictures
from skirmish.tabletop.armies import Army
from skirmish.text import capitalized
from skirmish.ui.importing.picture_permission import PicturePermission
from skirmish.ui.importing.review import ImportReview, Reader
from skirmish.ui.toolkit.app import App
from skirmish.ui.toolkit.controls import Callback
from skirmish.ui.toolkit.dialogs import ConfirmDialog
from skirmish.ui.toolkit.file_dialog import FileDialog
from skirmish.ui.toolkit.progress import run_job, run_short_job
from skirmish.ui.toolkit.screen import Screen

ARMY_FILES = (".toml", *SHEET_SUFFIXES, *ROSTER_SUFFIXES)
_OTHER_PICTURES = (".avif", ".gif", ".bmp", ".tif", ".tiff", ".jfif", ".dng", ".psd")


def try_to_read(app: App, path: Path, read: Callback) -> None:
    """Call `read`. If the file is refused, show the reason and offer to try again."""
    again = partial(try_to_read, app, path, read)
    try:
        with deferring_slow_pictures(path):
            read()
    except SlowPictures as slow:
        run_job(app, "Reading the pictures…", slow.read, lambda nothing: again())
    except Refusal as refusal:
        _show_refusal(app, path, refusal, again)


def _show_refusal(app: App, path: Path, refusal: Refusal, again: Callback) -> None:
    if isinstance(refusal, NeedsPermission):
        app.push(PicturePermission(refusal, again))
    else:
        cause = str(refusal).removeprefix(f"{path}: ").rstrip(".")
        text = f"{path.name}\n{capitalized(cause)}{'' if cause.endswith('?') else '.'}"
        app.push(ConfirmDialog("The file cannot be used", text, "Try again", again))


def read_army(
    app: App, path: Path, games: Sequence[Ruleset], then: Callable[[Army], object]
) -> None:
    """Read an army of one of the games, of which the first is the likeliest.

    The army of a sheet or a roster is shown to the player first, to be checked.
    """
    rules = None if games[1:] else games[0].name
    if not is_army_list(path):
        then(catalog.load_army(path, rules))
        return

    def load() -> Reader:
        from skirmish.storage.rosters.formats import (
            open_army_list,  # few starts need its many models
        )

        return open_army_list(path, rules, games[0])

    in_order = sorted(games, key=lambda game: ruleset_names().index(game.name))
    read_and_show(app, path, partial(ImportReview, path.stem, load, in_order, then))


def read_and_show(app: App, path: Path, make: Callable[[], Screen]) -> None:
    """Show a screen that reads a file as it is made, which happens in another thread."""

    def read() -> Screen | Refusal:
        try:
            return make()
        except Refusal as refusal:
            return refusal

    def show(found: Screen | Refusal) -> None:
        if isinstance(found, Refusal):
            _show_refusal(app, path, found, partial(read_and_show, app, path, make))
        else:
            app.push(found)

    run_short_job(app, "Reading the file…", read, show)


def browse(
    app: App, title: str, suffixes: tuple[str, ...], read: Callable[[Path], object]
) -> tuple[str, Callback]:
    """A picker's button that asks for a file, and tries to `read` it."""

    def take(path: Path) -> None:
        try_to_read(app, path, partial(read, path))

    return "From a file…", lambda: app.push(FileDialog(title, suffixes, take))


def browse_armies(app: App, game: Ruleset, then: Callable[[Army], object]) -> tuple[str, Callback]:
    """A picker's button that asks for the file of an army."""
    return browse(app, "Open an army", ARMY_FILES, lambda path: read_army(app, path, [game], then))


def unknown_file(path: Path) -> Refusal:
    """The refusal for a dropped file of a kind that the program cannot open."""
    kind = path.suffix[1:].upper()
    if path.suffix.lower() in _OTHER_PICTURES:
        cause = f"this is a picture in {kind} format. Save it as JPEG or PNG, and drop that"
    else:
        what = (
            "a folder" if path.is_dir() else f"a {kind} file" if kind else "an unknown kind of file"
        )
        cause = (
            f"this is {what}. Skirmish Table can open a saved battle, a .toml army, map, scenario "
            "or price list, a CSV or xlsx army sheet, a roster, a Universal VTT map, "
            "and a PNG, JPEG, HEIC, WebP or SVG picture"
        )
    return Refusal(f"{path.name}: {cause}")
