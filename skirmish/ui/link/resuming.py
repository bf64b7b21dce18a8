"""Going on with a save that was played on two laptops."""

from functools import partial

from skirmish.link.guest_view import GUEST_ID_PREFIX
from skirmish.link.invitation import recall
from skirmish.link.seating import usual_guest_sides
from skirmish.session.session import Session
from skirmish.storage.saves.reading import Save
from skirmish.tabletop.seats import HUMAN
from skirmish.ui import navigation
from skirmish.ui.link.hosting import start_hosting
from skirmish.ui.link.joining import JoinDialog
from skirmish.ui.toolkit.app import App
from skirmish.ui.toolkit.dialogs import ConfirmDialog


def offer_to_link_again(app: App, save: Save) -> None:
    """Ask whether to host or join again, as before, or to play every side at this laptop."""
    record, sides = save.record, usual_guest_sides(save.record)

    def play_here() -> None:
        navigation.resume_save(app, save)

    def host() -> None:
        start_hosting(app, Session.from_save(save, [HUMAN] * len(record.settings.seats)), sides)

    text = f"{record.settings.name} was being played on two laptops."
    if record.id.startswith(GUEST_ID_PREFIX):
        label, again = "Join again", partial(app.push, JoinDialog(recall(record.id)))
        text += " Your friend's laptop must host it again."
    else:
        label, again = "Host again", partial(host)
        text += " If your friend's window is still open, it joins by itself."
    title = "Go on with your friend?"
    app.push(ConfirmDialog(title, text, label, again, cancel="Play here", otherwise=play_here))
