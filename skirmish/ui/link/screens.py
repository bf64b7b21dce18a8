"""The battle screen and the free table's screen, as they are on one of two laptops."""

from abc import abstractmethod

import pygame
from pygame import Event

from skirmish.errors import Refusal
from skirmish.link.guest import NoReply
from skirmish.link.host import Host
from skirmish.link.link import Link
from skirmish.link.linked_session import LinkedSession
from skirmish.ui import navigation
from skirmish.ui.battle.screen import BattleScreen
from skirmish.ui.battle.session_screen import SessionScreen
from skirmish.ui.board.pen import Pen
from skirmish.ui.free.screen import FreeScreen
from skirmish.ui.link.friend_panel import FriendPanel
from skirmish.ui.link.gestures import FriendGestures
from skirmish.ui.link.hosting import InvitationDialog
from skirmish.ui.toolkit.controls import Callback
from skirmish.ui.toolkit.layout import Column
from skirmish.ui.toolkit.screen import Screen, soonest
from skirmish.ui.toolkit.ui import Ui

CHAT_KEY, POINT_KEY = pygame.K_SLASH, pygame.K_PERIOD
_RETRY_SECONDS = 0.5


class LinkedScreen(SessionScreen):
    """A screen that keeps its link open for as long as it is on the stack."""

    session: LinkedSession
    has_banner = True

    def __init__(self, session: LinkedSession) -> None:
        super().__init__(session)
        assert isinstance(session.link, Link)
        self.link = session.link
        self.friend_gestures = FriendGestures(self.link, self)
        self.friend_panel = FriendPanel(self.link, self, self.friend_gestures)
        self._rewinds = session.rewinds
        self._is_open = False
        self.panels.introducing = bool(self.scenario.briefing) and not session.can_undo

    @abstractmethod
    def _show_changes(self, *, rewound: bool) -> None:
        """Take in changes that did not come through this screen."""

    def enter(self) -> None:
        super().enter()
        if not self._is_open:
            self._is_open, app = True, self.app
            self.link.on_event = lambda: app.call_soon(self._poll)
            app.attempt(self.link.open)
            self.link.on_event()
            if isinstance(self.link, Host) and not self.link.is_connected:
                app.push(InvitationDialog(self.link))

    def close(self) -> None:
        super().close()
        self._is_open = False
        if self.link.session is self.session:  # otherwise the next screen has the link
            self.link.close()

    def update(self, seconds: float) -> float | None:
        self._take_changes()
        delays = [self.friend_gestures.update(seconds)]
        try:
            delays.append(super().update(seconds))
        except NoReply:  # a timed offer has run out while the link is down
            delays.append(_RETRY_SECONDS)
        except Refusal as refusal:
            self.app.toast(str(refusal), "bad")
        return soonest(delays)

    def _poll(self) -> None:
        """Take in what has arrived. This runs under a dialog or the manual too."""
        if not self._is_open:
            return
        self.link.poll()
        self._take_changes()
        if self.link.session and self.link.session is not self.session:
            navigation.show_battle(self.app, self.link.session)

    def _take_changes(self) -> None:
        for notice in self.link.take_notices():
            self.app.toast(notice)
        if self.link.session is not self.session:
            self.link.on_event()  # the poll shows the new battle
            return
        rewound, self._rewinds = self._rewinds != self.session.rewinds, self.session.rewinds
        self._show_changes(rewound=rewound)

    def panels_stay(self) -> bool:
        return super().panels_stay() and self.friend_panel.is_unchanged

    def shortcuts(self) -> dict[int, Callback]:
        own = {CHAT_KEY: self.friend_panel.begin_typing, POINT_KEY: self.friend_gestures.point}
        return super().shortcuts() | own

    def handle(self, event: Event) -> bool:
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self.friend_panel.stop_typing()
            if self.friend_gestures.point_if_ready():
                return True
        return super().handle(event)

    def back(self) -> None:
        if not (self.friend_panel.stop_typing() or self.friend_gestures.stop_pointing()):
            super().back()

    def draw_banner(self, ui: Ui, column: Column) -> None:
        self.friend_panel.draw(ui, column)

    def draw_table(self, pen: Pen) -> None:
        super().draw_table(pen)
        self.friend_gestures.draw(pen)


class LinkedBattleScreen(LinkedScreen, BattleScreen):
    def _show_changes(self, *, rewound: bool) -> None:
        if rewound:  # the playback may hold lines that are gone
            self.controller.skip()


class LinkedFreeScreen(LinkedScreen, FreeScreen):
    def _show_changes(self, *, rewound: bool) -> None:
        self.catch_up()


def linked_screen(session: LinkedSession) -> Screen:
    return LinkedFreeScreen(session) if session.game.is_free else LinkedBattleScreen(session)
