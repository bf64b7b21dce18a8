"""What `skirmish host` and `skirmish join` share."""

from collections.abc import Callable
from contextlib import closing
from typing import Annotated

from typer import Exit, Option

from skirmish.cli.options import player_names
from skirmish.cli.output import INTERRUPTED, note, print_json, say
from skirmish.errors import Refusal
from skirmish.link.link import Link
from skirmish.reports.transcript import result_data, verdict
from skirmish.session.session import Session
from skirmish.tabletop.seats import BY_POST, HUMAN

Player = Annotated[str, Option(metavar="P", help="human, or a bot, which opens no window.")]


def one_player(text: str) -> str:
    """The player that `--player` names. For a person, there must be a display."""
    if len(names := player_names(text)) != 1 or names[0] in ("", BY_POST):
        raise Refusal(f"--player takes one name, such as human or recruit, not {text!r}")
    if names[0] == HUMAN:
        from skirmish.ui.toolkit.display import need_display

        need_display()
    return names[0]


def play_over(link: Link, play: Callable[[], object], as_json: bool) -> None:
    """Play until `play` returns, close the link, and print the save and the result."""
    try:
        with closing(link):
            play()
    except KeyboardInterrupt:
        if link.session and link.session.path:
            note(f"The battle is saved in {link.session.path}")
        raise Exit(INTERRUPTED) from None
    if link.session:
        _print_ending(link.session, as_json)


def _print_ending(session: Session, as_json: bool) -> None:
    if session.warning:
        note(session.warning)
    if as_json:
        path = session.path and str(session.path)
        print_json({"save": path, "result": result_data(session.outcome)})
    elif session.path:
        say(f"{verdict(session.scenario, session.outcome)}. It is saved in {session.path}")
