"""Joining a friend's battle from the window."""

from concurrent.futures import Future

from skirmish.errors import Refusal
from skirmish.link.guest import Guest
from skirmish.link.invitation import USUAL_PORT, Invitation
from skirmish.ui import navigation
from skirmish.ui.art.palette import BAD, MUTED
from skirmish.ui.toolkit.dialogs import Dialog
from skirmish.ui.toolkit.layout import across
from skirmish.ui.toolkit.progress import start_short_job
from skirmish.ui.toolkit.text_field import TextField
from skirmish.ui.toolkit.ui import Ui

_WIDTH = 540
_ABOUT = (
    "Your friend opens any battle or table, and chooses Host for a friend in its menu. "
    "Type the address and the code that they then see, or paste both into the first box."
)


class JoinDialog(Dialog):
    def __init__(self, earlier: Invitation | None = None) -> None:
        """An `earlier` invitation fills in the boxes."""
        address, code = (earlier.address, earlier.code) if earlier else ("", "")
        hint = f"such as 192.168.1.20:{USUAL_PORT}"
        self._address = TextField("Address", address, hint=hint, done=self._leave_address)
        self._code = TextField("Code", code, hint="such as abcd-2345", done=self._join)
        self._guest: Guest | None = None  # while the host is being called
        self._poll: Future[None] | None = None  # of the guest, while that runs
        self._problem = ""

    def update(self, seconds: float) -> float | None:
        if (guest := self._guest) and self._has_polled(guest):
            if guest.session:
                self._guest = None
                navigation.show_battle(self.app, guest.session)
            elif guest.failure:
                self._guest, self._problem = None, guest.failure
        return None

    def _has_polled(self, guest: Guest) -> bool:
        """Poll in another thread, since a long battle is slow to read. True if that has ended."""
        poll = self._poll = self._poll or start_short_job(self.app, guest.poll)
        if not poll.done():
            return False
        self._poll = None
        poll.result()  # raises any error
        return True

    def close(self) -> None:
        if self._guest:
            self._guest.close()

    def draw(self, ui: Ui) -> None:
        height = ui.height_of(_ABOUT, _WIDTH, 15)
        column = self.frame(ui, "Join a friend", _WIDTH, height + 184)
        ui.paragraph(column.take(height, 12), _ABOUT, 15)
        headings = across(column.take(20, 2), None, 190, gap=12)
        for box, heading in zip(headings, ("Address", "Code"), strict=True):
            ui.text(box, heading, 13, MUTED)
        address, code = across(column.take(40), None, 190, gap=12)
        self._address.draw(ui, address, autofocus=True)
        self._code.draw(ui, code)
        self.draw_buttons(ui, column, "Join", self._join if self._address.text.strip() else None)
        text, color = ("Calling the host…", MUTED) if self._guest else (self._problem, BAD)
        ui.paragraph(column.rest, text, 13, color)

    def _leave_address(self) -> None:
        if self._code.text or len(self._address.text.split()) > 1:
            self._join()
        else:
            self.app.ui.controls.focus = "Code", 0

    def _join(self) -> None:
        self.close()
        self._guest, self._poll, self._problem = None, None, ""
        # A code that was pasted with the address is newer than one in its own box.
        code = "" if len(self._address.text.split()) > 1 else self._code.text
        try:
            self._guest = Guest(Invitation.typed(self._address.text, code))
        except Refusal as refusal:
            self._problem = str(refusal)
        else:
            self._guest.on_event = self.app.wake
