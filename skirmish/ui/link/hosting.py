"""Hosting from the window: choosing the friend's sides, and showing the address and the code."""

from dataclasses import replace
from functools import partial

import pygame

from skirmish.errors import Refusal
from skirmish.link.host import Host
from skirmish.link.invitation import invitation_to_host
from skirmish.link.seating import usual_guest_sides
from skirmish.session.session import Session
from skirmish.ui import navigation
from skirmish.ui.art.palette import BACKGROUND, GOLD, MUTED, TEXT, bright
from skirmish.ui.toolkit.app import App
from skirmish.ui.toolkit.buttons import button, segments
from skirmish.ui.toolkit.dialogs import Dialog
from skirmish.ui.toolkit.layout import Column, across, inset
from skirmish.ui.toolkit.ui import Ui

_WIDTH = 540
_PLAYERS = {False: "You", True: "Your friend"}
_ABOUT = (
    "Your friend plays at their own laptop, on the same Wi-Fi or hotspot. Only somebody with the "
    "code can join, and this laptop stops listening when you leave the table."
)


class HostDialog(Dialog):
    """Nothing listens until its main button is pressed."""

    def __init__(self, session: Session) -> None:
        self._session = session
        people, every = session.record.settings.people, frozenset(range(len(session.seats)))
        others = every.difference(people)
        self._guest_sides = others if people and others else usual_guest_sides(session.record)

    def draw(self, ui: Ui) -> None:
        scenario = self._session.scenario
        names = scenario.army_names if len(scenario.sides) > 1 else ()
        text = _ABOUT if names else f"{_ABOUT} You will share this table's only side."
        height = ui.height_of(text, _WIDTH, 15) + 16
        column = self.frame(ui, "Host for a friend", _WIDTH, height + 46 * len(names) + 56)
        ui.paragraph(column.take(height, 0), text, 15)
        for side, name in enumerate(names):
            words, choice = across(column.take(38), None, 260)
            ui.text(words, name, 17, bright(scenario.colors[side]), "title")
            is_guests, change = side in self._guest_sides, partial(self._give, side)
            segments(ui, choice, f"Side {side + 1}", _PLAYERS, is_guests, change)
        self.draw_buttons(ui, column, "Host", self._host)

    def _give(self, side: int, to_guest: bool) -> None:
        """Give a side to one player. If the other then has none, they get the next."""
        count = len(self._session.seats)
        sides = self._guest_sides | {side} if to_guest else self._guest_sides - {side}
        self._guest_sides = sides if 0 < len(sides) < count else sides ^ {(side + 1) % count}

    def _host(self) -> None:
        start_hosting(self.app, self._session, self._guest_sides)


def start_hosting(app: App, session: Session, guest_sides: frozenset[int]) -> None:
    invitation = invitation_to_host(session.record.id)
    try:
        host = Host(session, invitation, guest_sides)
    except Refusal:  # another program may have taken the port since last time
        host = Host(session, replace(invitation, port=0), guest_sides)
    navigation.show_battle(app, host.session)


class InvitationDialog(Dialog):
    def __init__(self, host: Host) -> None:
        self._host = host
        self._address, *self._other_addresses = host.invitation.addresses()

    def update(self, seconds: float) -> float | None:
        if self._host.is_connected:
            self.back()
            self.app.toast("Your friend has joined", "good")
        return None

    def draw(self, ui: Ui) -> None:
        steps = "Your friend chooses Join a friend on the title screen, and enters these."
        advice = "If your laptop asks whether to allow connections, allow them."
        if others := ", ".join(self._other_addresses[:4]):
            advice += f" If that address gets no answer, try {others}."
        heights = [ui.height_of(steps, _WIDTH, 15), ui.height_of(advice, _WIDTH, 13)]
        column = self.frame(ui, "Waiting for your friend", _WIDTH, sum(heights) + 168)
        ui.paragraph(column.take(heights[0], 14), steps, 15)
        boxes = across(column.take(84, 14), None, 210, gap=12)
        facts = ("Address", self._address, TEXT), ("Code", self._host.invitation.code, GOLD)
        for box, (heading, text, color) in zip(boxes, facts, strict=True):
            ui.panel(box, BACKGROUND, None)
            rows = Column(inset(box, 16, 10), 0)
            ui.text(rows.take(22), heading, 13, MUTED)
            ui.text(rows.rest, text, 26, color, "bold")
        ui.paragraph(column.take(heights[1]), advice, 13, MUTED)
        _, close, copy = across(column.take_last(40), None, 150, 170)
        button(ui, copy, "Copy both", self._copy, variant="primary", autofocus=True)
        button(ui, close, "See the table", self.back)

    def _copy(self) -> None:
        pygame.scrap.put_text(f"{self._address} {self._host.invitation.code}")
        self.app.toast("Copied. Paste it into a message to your friend.", "good")
