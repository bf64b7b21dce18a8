"""Telling a player by post when to send the file, and writing it."""

from functools import partial
from pathlib import Path

from skirmish.session.session import Session
from skirmish.storage.saves.reading import SUFFIX
from skirmish.ui.board.tools.tool import MenuItem
from skirmish.ui.common.exporting import announce_file, ask_where
from skirmish.ui.toolkit.app import App
from skirmish.ui.toolkit.progress import run_task


def post_button(app: App, session: Session) -> MenuItem | None:
    """The big button while the next move is a friend's by post, or they have yet to see the end."""
    prompt, settings = session.prompt, session.record.settings
    is_theirs = session.seats[prompt.side].kind == "post" if prompt else settings.is_by_post
    if is_theirs and settings.sent < session.record.done:
        note = "it is your friend's go" if prompt else "so that your friend sees the end"
        return MenuItem("Send the file", partial(ask_where_to_send, app, session), note)
    if is_theirs and prompt:
        return MenuItem("Your friend's go", None, "drop their file on this window")
    return None


def free_post_button(app: App, session: Session) -> MenuItem | None:
    """The button that sends a free table by post, where the players say whose go it is."""
    record = session.record
    if not record.settings.is_by_post:
        return None
    if record.settings.sent < record.done:
        return MenuItem("Send the file", partial(ask_where_to_send, app, session), "after your go")
    last = record.played[-1].side
    if session.outcome or (last is not None and not session.is_played_here(last)):
        return None
    return MenuItem("Your friend's go", None, "drop their file here")


def ask_where_to_send(app: App, session: Session) -> None:
    """Ask for a path, and write the battle there. By post, the names of its files sort in order."""
    name, done = session.name, "Saved as"
    if session.record.settings.is_by_post:
        name, done = f"{name} {session.record.done:04}", "Now send your friend"

    def export(path: Path) -> None:
        task = session.exporting(path)
        run_task(app, "Writing the save", task, lambda _: announce_file(app, path, done))

    ask_where(app, "Export the save", name, SUFFIX, export)
