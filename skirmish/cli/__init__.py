"""The command line."""

import io
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Annotated

import typer

from skirmish import system
from skirmish.cli.help import PlainCommand
from skirmish.cli.output import UNUSABLE_INPUT, note, say
from skirmish.errors import Refusal, reason_for
from skirmish.interpreter import tune_interpreter

# Each command is the function `run` in the module of its name, in `commands/`.
COMMANDS = {
    "play": "Open a new battle from a scenario, or go on with a saved one.",
    "mission": "Make a new scenario for an army, about as hard as you ask.",
    "campaign": "Open a campaign, or have bots play one through.",
    "host": "Host a battle or a free table for a friend at another laptop.",
    "join": "Join the battle that a friend hosts.",
    "list": "List the scenarios, armies, maps and campaigns that can be given by name.",
    "army": "Price an army and check its limits.",
    "map": "Check a map, or convert a Universal VTT one with its picture.",
    "odds": "Show each figure's chances against each enemy. Both are unhurt, in the open.",
    "roll": "Roll dice, such as d20+3 or 4d6kh3, and show the exact odds.",
    "simulate": "Play battles between bots, with no window. Ctrl-C prints the results so far.",
    "balance": "Playtest armies, scenarios and prices. Ctrl-C reports the results so far.",
    "replay": "Watch a saved battle again, or print it.",
    "render": "Draw the battle screen to a picture. This needs no display.",
    "print": "Make a PDF: an army's roster and tokens, or a game's reference.",
}


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command, and return its exit status."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            encoding = None if stream.isatty() else system.redirected_encoding()
            stream.reconfigure(encoding=encoding, errors="replace")  # a terminal may lack a letter
    tune_interpreter()
    app = _app_for(sys.argv[1:] if arguments is None else arguments)
    try:
        return app(arguments, prog_name="skirmish", standalone_mode=False) or 0
    except (Refusal, OSError) as error:
        note(reason_for(error))
    except typer.TyperException as error:
        note(error.format_message())
        note("Add --help to see what a command takes.")
    return UNUSABLE_INPUT


def _app_for(arguments: Sequence[str]) -> typer.Typer:
    """The app with every command listed. To start quickly, it loads only one that is named."""
    app = typer.Typer(
        add_completion=False,
        rich_markup_mode=None,  # rich's help has a column of Python types
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback(invoke_without_command=True)(_before_any_command)
    for name, summary in COMMANDS.items():
        run = (
            import_module(f"{__name__}.commands.{name}").run if name in arguments else lambda: None
        )
        app.command(name, cls=PlainCommand, help=summary)(run)
    return app


def _before_any_command(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """A tabletop for miniatures games. With no command, it opens the title screen."""
    if version:
        from skirmish.version import name_and_version

        say(name_and_version())
    elif not context.invoked_subcommand:
        from skirmish.ui.launch import open_title

        open_title()
