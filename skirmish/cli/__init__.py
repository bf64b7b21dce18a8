"""The commands. Each imports what it needs when it runs, so that all of them start quickly."""

import io
import sys
from collections.abc import Sequence
from functools import partial

import typer

from skirmish import system
from skirmish.cli import army, balance, listing, odds, replay, simulate, window
from skirmish.cli.help import PlainCommand
from skirmish.cli.output import note
from skirmish.cli.print import print_
from skirmish.errors import Refusal
from skirmish.interpreter import tune_interpreter

UNUSABLE = 2

app = typer.Typer(
    add_completion=False,
    rich_markup_mode=None,  # rich's help has a column of Python types
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.callback(invoke_without_command=True)(window.title)
command = partial(app.command, cls=PlainCommand)
command()(window.play)
command("list")(listing.listing)
command()(army.army)
command()(odds.odds)
command()(simulate.simulate)
command()(balance.balance)
command()(replay.replay)
command()(window.render)
command("print")(print_)


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command, and return its exit status."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            encoding = None if stream.isatty() else system.redirected_encoding()
            stream.reconfigure(encoding=encoding, errors="replace")  # a terminal may lack a letter
    tune_interpreter()
    try:
        return app(arguments, prog_name="skirmish", standalone_mode=False) or 0
    except Refusal as refusal:
        note(str(refusal))
    except typer.TyperException as error:
        note(error.format_message())
        note("Add --help to see what a command takes.")
    except OSError as error:
        note(f"{error.filename}: {error.strerror}" if error.filename else str(error))
    return UNUSABLE
