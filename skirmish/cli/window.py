"""`skirmish`, `skirmish play` and `skirmish render`."""

import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Context, Option

from skirmish.cli.options import Seed, players_of
from skirmish.cli.output import note, say
from skirmish.cli.overwriting import check_output, is_picture
from skirmish.errors import Refusal

if TYPE_CHECKING:
    from skirmish.session.session import Session

MOST_PIXELS = 50_000_000
SIDES = range(64, 16_385)  # of a picture, in pixels

ScenarioOrSave = Annotated[str, Argument(metavar="SCENARIO_OR_SAVE", help="A path or a name.")]
Players = Annotated[
    str | None, Option(metavar="A,B", help="human or a bot for each side, such as human,recruit.")
]


def title(
    context: Context,
    version: Annotated[bool, Option("--version", help="Print the version.")] = False,
) -> None:
    """A tabletop for miniatures games. With no command, it opens the title screen."""
    if version:
        from importlib.metadata import version as version_of

        say(f"Skirmish Table {version_of('skirmish-table')}")
    elif not context.invoked_subcommand:
        from skirmish.ui import launch

        launch.open_title()


def play(wanted: ScenarioOrSave, players: Players = None, seed: Seed = None) -> None:
    """Open a new battle from a scenario, or go on with a saved one."""
    from skirmish.games import bot_or_best, game_named
    from skirmish.session.session import Session
    from skirmish.storage import catalog
    from skirmish.tabletop.seats import HUMAN

    seats = players_of(players) if players is not None else None
    if save := _save_called(wanted):
        if seed is not None:
            raise Refusal(f"{wanted}: a saved battle has its own dice; --seed is for a scenario")
        session = Session.open(save, seats)
    else:
        scenario = catalog.load_scenario(wanted)
        seats = seats or (HUMAN, bot_or_best(game_named(scenario.rules), "veteran"))
        Session.begin(scenario, seats, seed, autosave=False)  # bad input is named before all else
        from skirmish.ui.toolkit.display import need_display

        need_display()
        session = Session.begin(scenario, seats, seed, once_played=True)
    from skirmish.ui.launch import open_battle

    open_battle(session)


def render(
    wanted: ScenarioOrSave,
    output: Annotated[Path, Option("--output", "-o", metavar="FILE.png", help="Where to write.")],
    size: Annotated[str, Option(metavar="WxH", help="In pixels.")] = "1440x900",
    seed: Seed = None,
) -> None:
    """Draw the battle screen to a picture. This needs no display."""
    pixels = _pixels(size)
    if output.suffix.lower() != ".png":
        raise Refusal(f"{output}: render writes PNG, so end the name with .png")
    check_output(output, is_picture)
    session = _to_look_at(wanted, seed or 0)
    from skirmish.ui import launch

    launch.render(session, output, pixels)


def _to_look_at(wanted: str, seed: int) -> "Session":
    from skirmish.session.session import Session
    from skirmish.storage import catalog
    from skirmish.storage.saves.reading import read_save
    from skirmish.storage.where import Where

    if path := _save_called(wanted):
        save = read_save(path)
        if save.notice:
            note(save.notice)
        # Nobody plays in a picture, so the saved players are named and no bot is loaded.
        with Where(str(path)).prefix_refusals():
            return Session(save.record)
    return Session.begin(catalog.load_scenario(wanted), seed=seed, autosave=False)


def _save_called(wanted: str) -> Path | None:
    """A scenario's name comes before a save's."""
    from skirmish.storage.files.finding import find
    from skirmish.storage.saves.library import find_save
    from skirmish.storage.saves.reading import is_save

    try:
        path = find("scenarios", wanted)
    except Refusal as no_scenario:
        try:
            path = find_save(wanted)
        except Refusal:
            raise no_scenario from None
    return path if is_save(path) else None


def _pixels(size: str) -> tuple[int, int]:
    found = re.fullmatch(r"(\d{1,12}) ?[x×] ?(\d{1,12})", size.lower())
    if not found:
        raise Refusal(f"--size takes a width and height such as 1440x900, not {size!r}")
    width, height = int(found[1]), int(found[2])
    if width * height > MOST_PIXELS:
        raise Refusal(f"--size {size} is over the limit of {MOST_PIXELS // 10**6} megapixels")
    if width not in SIDES or height not in SIDES:
        raise Refusal(f"--size {size}: each side must be {SIDES[0]} to {SIDES[-1]} pixels")
    return width, height
