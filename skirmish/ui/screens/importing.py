"""Reading a file from elsewhere, with questions where it is unclear and a second try."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from skirmish.engine.answers import Refusal
from skirmish.engine.display import spoken
from skirmish.engine.game import Game
from skirmish.engine.scenario import Army, Entry
from skirmish.files import catalog
from skirmish.files.checks import fields_of
from skirmish.files.permissions import NeedsPermission
from skirmish.files.pictures import SlowPictures, deferring_slow_pictures
from skirmish.files.reading import SHEETS
from skirmish.files.spreadsheets.columns import SKIP, UnknownColumn
from skirmish.files.spreadsheets.grids import letters
from skirmish.files.spreadsheets.guessing import games_meant
from skirmish.files.spreadsheets.rows import army_from_sheet
from skirmish.files.spreadsheets.sheet import sheet_in
from skirmish.games import game_named
from skirmish.ui.app import App
from skirmish.ui.screens.picture_permission import PicturePermission
from skirmish.ui.widgets.busy_dialog import BusyDialog
from skirmish.ui.widgets.controls import Action
from skirmish.ui.widgets.dialogs import Confirm, Menu, Option, Picker

ARMY_FILES = (".toml", *SHEETS)


def try_to_read(app: App, path: Path, read: Action) -> None:
    """The reason for a refusal stays in view while the player mends the file."""
    again = partial(try_to_read, app, path, read)
    try:
        with deferring_slow_pictures():
            read()
    except SlowPictures as slow:
        app.push(BusyDialog("Reading the pictures…", slow.read, lambda nothing: again()))
    except NeedsPermission as request:
        app.push(PicturePermission(request, again))
    except Refusal as refusal:
        cause = str(refusal).removeprefix(f"{path}: ").rstrip(".")
        text = f"{path.name}\n{cause[:1].upper()}{cause[1:]}{'' if cause.endswith('?') else '.'}"
        app.push(Confirm("The file cannot be used", text, "Try again", again))


def read_army(app: App, path: Path, games: list[Game], then: Callable[[Army], object]) -> None:
    """A sheet seldom names its game, so it is tried as each. The first game is the likeliest."""
    if path.suffix.lower() not in SHEETS:
        then(catalog.load_army(path, None if games[1:] else games[0].name))
        return
    armies = []
    for game in games:
        with suppress(Refusal):
            armies.append(_with_emblems(army_from_sheet(path, game.name)))
    # A fault in one game's sheet must not pass it off as another's.
    meant = _games_meant(path, games) or games
    if not {game.name for game in meant} & {army.rules for army in armies}:
        _read_sheet(app, path, meant[0], then, {})
    elif len(armies) == 1:
        then(armies[0])
    else:
        choices = [(game_named(each.rules).title, partial(then, each)) for each in armies]
        app.push(Menu("For which game?", choices))


def _games_meant(path: Path, games: list[Game]) -> list[Game]:
    """Those of the games that a sheet names or looks like, if it shows any sign."""
    try:
        meant = games_meant(sheet_in(path))
    except Refusal:
        return []
    return [game for game in games if game.name in meant]


def _read_sheet(
    app: App, path: Path, game: Game, then: Callable[[Army], object], titles: Mapping[int, str]
) -> None:
    """It asks about each column that it does not know."""

    def answer(number: int, title: str) -> None:
        try_to_read(
            app, path, partial(_read_sheet, app, path, game, then, {**titles, number: title})
        )

    try:
        army = army_from_sheet(path, game.name, titles)
    except UnknownColumn as unknown:
        app.push(_question(game, unknown, partial(answer, unknown.column.number)))
    except Refusal as refusal:  # the fault may be only that it is another game's
        cause = str(refusal) + "." * (not str(refusal).endswith("?"))
        raise Refusal(f"{cause}\nIt was read as a {game.title} army") from refusal
    else:
        then(_with_emblems(army))


def _question(game: Game, unknown: UnknownColumn, then: Callable[[str], object]) -> Picker[str]:
    column, fields = unknown.column, fields_of(game.profile_type)
    about = {key: field.metadata.get("description", "") for key, field in fields.items()}
    options = [Option(spoken(key), key, about.get(key, "")) for key in unknown.likely]
    options.append(Option("Leave it out", SKIP, "It is only for your own use"))
    name = f"“{column.title}”" if column.title else letters(column.number)
    cells = ", ".join(list(dict.fromkeys(unknown.cells))[:6])
    return Picker(f"What is the column {name}?", options, then, note=f"It holds {cells}")


def _with_emblems(army: Army) -> Army:
    """A figure with none gets the emblem that its name suggests, as "Wolf rider" does."""
    bundled = (each.value for each in catalog.armies(army.rules) if not each.own)
    known = [entry.profile for each in bundled for entry in each.entries]
    sprites = {each.name.lower(): each.sprite for each in known}
    sprites |= {each.sprite: each.sprite for each in known}
    usual = game_named(army.rules).profile_type(name="").sprite

    def dressed(entry: Entry) -> Entry:
        words = reversed(re.findall("[a-z]+", entry.profile.name.lower()))
        forms = (form for word in words for form in (word, _singular(word)))
        sprite = next((sprites[form] for form in forms if form in sprites), None)
        if not sprite or entry.profile.sprite != usual:
            return entry
        return replace(entry, profile=replace(entry.profile, sprite=sprite))

    return replace(army, entries=tuple(map(dressed, army.entries)))


def _singular(word: str) -> str:
    return re.sub("men$", "man", re.sub("ves$", "f", word).removesuffix("s"))
