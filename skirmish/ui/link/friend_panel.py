"""The panel that shows whether the friend is there, what they write, and what they ask."""

from functools import partial

from skirmish.link.guest import Guest
from skirmish.link.guest_army import has_played
from skirmish.link.host import Host
from skirmish.link.link import Link
from skirmish.link.messages import MAX_CHAT_LENGTH, Chat
from skirmish.tabletop.seats import HUMAN
from skirmish.ui.art import shapes
from skirmish.ui.art.palette import BAD, GOLD, GOOD, MUTED, RAISED, TEXT, Color
from skirmish.ui.battle.panels.floating import draw_floating
from skirmish.ui.battle.session_screen import SessionScreen
from skirmish.ui.board.tools.tool import MenuItem
from skirmish.ui.common.plan import Plan
from skirmish.ui.link.gestures import FriendGestures
from skirmish.ui.link.hosting import InvitationDialog
from skirmish.ui.link.joining import JoinDialog
from skirmish.ui.setup.pickers import choose_army
from skirmish.ui.toolkit.buttons import button
from skirmish.ui.toolkit.layout import Column, across, inset
from skirmish.ui.toolkit.text_field import TextField
from skirmish.ui.toolkit.ui import Ui

_FIELD = "Write to your friend"
_PADDING, _GAP, _ROW, _SIZE = 10, 6, 30, 13
_CHAT_HEIGHT = 100  # for the latest lines; twice that while one is being typed


class FriendPanel:
    def __init__(self, link: Link, screen: SessionScreen, gestures: FriendGestures) -> None:
        self._link, self._screen, self._gestures = link, screen, gestures
        self._field = TextField(
            _FIELD, hint="Press / to write", longest=MAX_CHAT_LENGTH, done=self._send
        )
        self._drawn: object = None

    @property
    def is_unchanged(self) -> bool:
        """Whether the panel would look as it did when it was last drawn."""
        return self._drawn == self._contents()

    def _contents(self) -> object:
        return self._link.is_connected, self._link.question, tuple(self._link.chat)

    @property
    def _is_typing(self) -> bool:
        return self._screen.app.ui.controls.focus == (_FIELD, 0)

    def begin_typing(self) -> None:
        self._screen.app.ui.controls.focus = _FIELD, 0

    def stop_typing(self) -> bool:
        """Give the keys back to the table, and return whether the field had them."""
        if was_typing := self._is_typing:
            self._screen.app.ui.controls.focus = None
        return was_typing

    def _send(self) -> None:
        if self._field.text.strip() and self._link.is_connected:
            self._link.show(Chat(text=self._field.text))
            self._field.set("")
        self.stop_typing()

    def draw(self, ui: Ui, room: Column) -> None:
        self._drawn, link, width = self._contents(), self._link, room.width - 2 * _PADDING
        status, offer = self._status(), self._offer()
        question = f"Your friend asks: {link.question.text}." if link.question else ""
        texts = [*self._chat_lines(ui, width), *([(question, TEXT)] if question else [])]
        status_height = max(18, ui.height_of(status, width - 16, _SIZE))
        heights = [status_height, *(ui.height_of(text, width, _SIZE) for text, _ in texts)]
        heights += [_ROW] * (bool(question) + link.is_connected + bool(offer))
        box = room.take(sum(heights) + _GAP * (len(heights) - 1) + 2 * _PADDING)
        draw_floating(ui, box, "Friend panel", GOLD if question else RAISED)
        column = Column(inset(box, _PADDING), _GAP)
        light, words = across(column.take(status_height), 10, None, gap=6)
        center = ui.px(light.move_to(height=18)).center
        shapes.disc(ui.surface, GOOD if link.is_connected else BAD, center, 4 * ui.scale)
        ui.paragraph(words, status, _SIZE, MUTED if link.is_connected else TEXT)
        for (text, color), height in zip(texts, heights[1:], strict=False):
            ui.paragraph(column.take(height), text, _SIZE, color)
        if question:
            no, yes = across(column.take(_ROW), None, None, gap=_GAP)
            button(ui, no, "No", partial(link.give_consent, False))
            button(ui, yes, "Agree", partial(link.give_consent, True), variant="primary")
        if link.is_connected:
            field, point = across(column.take(_ROW), None, 64, gap=_GAP)
            self._field.draw(ui, field)
            tip = "Then click the table. The . key points at once."
            button(ui, point, "Point", self._gestures.point, tip=tip, on=self._is_pointing)
        if offer:
            button(ui, column.take(_ROW), offer.label, offer.action, tip=offer.note)

    @property
    def _is_pointing(self) -> bool:
        return self._gestures.is_ready_to_point

    def _chat_lines(self, ui: Ui, width: float) -> list[tuple[str, Color]]:
        """The latest lines that fit, with their colors."""
        lines: list[tuple[str, Color]] = []
        room = float(_CHAT_HEIGHT * (1 + self._is_typing))
        for text, is_own in reversed(self._link.chat):
            line = f"{'You' if is_own else 'Friend'}: {text}"
            room -= ui.height_of(line, width, _SIZE) + _GAP
            if room < 0 and lines:
                break
            lines.insert(0, (line, MUTED if is_own else self._gestures.friend_color))
        return lines

    def _status(self) -> str:
        link = self._link
        if link.is_connected:
            return "Your friend is at the table"
        if self._screen.session.outcome:
            return "Your friend is not connected"
        if isinstance(link, Guest):
            return link.failure or "The link is down. Calling the host again…"
        if isinstance(link, Host) and link.guest_has_joined:
            return "Your friend has dropped out. Waiting for them to come back…"
        return "Waiting for your friend to join"

    def _offer(self) -> MenuItem | None:
        """The button for what the player may want to do about the link now."""
        link, app, session = self._link, self._screen.app, self._screen.session
        if isinstance(link, Host):
            invite = MenuItem("Address and code", lambda: app.push(InvitationDialog(link)))
            return None if link.is_connected or link.guest_has_ending else invite
        if not link.is_connected:
            join = MenuItem("Another address", lambda: app.push(JoinDialog(link.invitation)))
            return None if session.outcome else join
        side = min(self._screen.people)
        if session.game.is_free or has_played(session.record, side):
            return None
        return MenuItem("Bring my own army", partial(self._choose_army, side), "With its photos")

    def _choose_army(self, side: int) -> None:
        plan = Plan.of(self._screen.scenario, HUMAN)
        choose_army(self._screen.app, plan, side, self._link.request)
