"""Hosting, joining and playing in the real window. The other laptop has no window."""

import time
from dataclasses import replace

import pygame
import pytest

from skirmish.link import server
from skirmish.link.guest import Guest
from skirmish.link.messages import Chat, Gesture, Pointing
from skirmish.tabletop.aids.cards import DrawCard
from skirmish.tabletop.aids.rolling import RollDice
from skirmish.tabletop.commands import SetMark
from skirmish.tabletop.figures import FACE_DOWN
from skirmish.ui import navigation
from skirmish.ui.link.screens import LinkedScreen
from skirmish.ui.menus.title import TitleScreen
from tests.free.driver import FreeDriver
from tests.free.tables import RIDERS, begin
from tests.link.laptops import CODE, SEED, battle
from tests.ui.battle_table import BOW, SPEAR, TableDriver, skirmish


def host_from_the_menu(window, laptops):
    """Host what the window shows, and have a guest join."""
    for label in ("Menu", "Host for a friend", "Host"):
        window.click(label)
    laptops.host = window.app.screens[-2].link
    assert window.sees(laptops.host.invitation.address)
    assert window.sees(laptops.host.invitation.code)
    laptops.guest = laptops.call(laptops.host.invitation.code)
    wait(window, laptops, lambda: isinstance(window.screen, LinkedScreen) and laptops.guest.session)
    window.app.toasts.shown.clear()  # they would take a click that is meant for the table


def wait(window, laptops, condition):
    laptops.until(lambda: (window.step(0.05), time.sleep(0.01), condition())[-1])


def join_from_the_title(window, laptops, monkeypatch, session, code=CODE):
    host, poll = laptops.open_host(session), Guest.poll
    monkeypatch.setattr(Guest, "poll", lambda guest, seconds=0: (host.poll(), poll(guest, 0.001)))
    window.app.settings = replace(window.app.settings, animation="instant", mute=True)
    window.show(TitleScreen())
    window.click("Join a friend")
    pygame.event.post(pygame.Event(pygame.TEXTINPUT, text=f"{host.invitation.address} {code}"))
    window.key("return")


def drag(window, start, end):
    window.drag(*map(window.screen.view.camera.pixel, (start, end)))


def test_the_host_plays_talks_and_consents(window, laptops):
    table = TableDriver(window, skirmish([(SPEAR, (18, 30))], [(BOW, (18, 6))]), seed=SEED)
    host_from_the_menu(window, laptops)
    hosted, joined = laptops.sessions
    guest = laptops.guest
    guest.show(Chat(text="Your go, I think"))
    guest.show(Gesture(pointer=(5, 5), ruler=((1, 1), (9, 9), '11.4"')))
    guest.show(Pointing(at=(18, 18)))
    wait(window, laptops, lambda: window.sees("Friend: Your go, I think") and window.sees('11.4"'))
    window.key("/")
    window.type("ok")
    window.key("return")
    laptops.until(lambda: len(guest.chat) == 2)
    assert guest.chat[1] == ("ok", False)

    laptops.play_until(0)
    window.settle()
    start, before = hosted.battle.figures["a1"].at, hosted.record.done
    table.reveal(start, end := (start[0] + 2, start[1]))
    window.move(table.pixel(start))
    window.press(table.pixel(start))
    window.move(table.pixel(end), held=True)
    wait(window, laptops, lambda: guest.gesture.held)
    assert guest.gesture.held[0][:2] == ("a1", pytest.approx(end, abs=0.2))
    window.release(table.pixel(end))
    laptops.settle()
    assert joined.battle.figures["a1"].at == pytest.approx(end, abs=0.2)

    joined.undo()
    wait(window, laptops, lambda: "Agree" in window.labels)
    window.click("Agree")
    laptops.settle()
    assert (joined.record.done, window.screen.playback.figures["a1"].at) == (before, start)


def test_the_host_serves_under_a_dialog_stops_on_leaving_and_hosts_again(
    window, laptops, monkeypatch
):
    monkeypatch.setattr(server, "USUAL_PORT", 0)  # a parallel test could take that in between
    FreeDriver(window, RIDERS, RIDERS, autosave=True)
    host_from_the_menu(window, laptops)
    first, guest = laptops.host, laptops.guest
    window.click("Menu")
    guest.poll = lambda seconds=0: (window.step(), Guest.poll(guest, 0.001))
    guest.session.apply(RollDice("2d6", side=1), 1)
    assert first.session.record.done == 2
    window.click("Leave the table")
    assert first.endpoint is None
    wait(window, laptops, lambda: not guest.is_connected)
    navigation.open_save(window.app, first.session.path)
    wait(window, laptops, lambda: "Host again" in window.labels)
    window.click("Host again")
    wait(window, laptops, lambda: guest.is_connected)
    assert guest.session.record.done == 2


def test_the_hosts_window_shows_no_secret_of_the_guests(window, laptops):
    FreeDriver(window, RIDERS, RIDERS, autosave=True)
    host_from_the_menu(window, laptops)
    hosted, joined = laptops.sessions
    joined.apply(SetMark(("b14",), FACE_DOWN), 1)
    joined.apply(DrawCard(side=1), 1)
    window.step()
    screen, at = window.screen, hosted.battle.figures["b14"].at
    window.click(screen.view.camera.pixel(at))
    window.key("c", "h")
    drag(window, at, (24, 24))
    assert (window.screen, hosted.record.done, screen.commander.side) == (screen, 3, 0)
    assert not {"Card", "Hide"} & set(window.labels)
    window.click("Tools")
    window.click("Cards")
    assert window.app.ui.controls.named(("1 card", 0)).action is None


def test_a_guest_joins_a_free_table_at_its_own_edge(window, laptops, monkeypatch):
    join_from_the_title(window, laptops, monkeypatch, begin(RIDERS, RIDERS))
    wait(window, laptops, lambda: isinstance(window.screen, LinkedScreen))
    screen, hosted = window.screen, laptops.host.session
    own, other = (hosted.battle.figures[each].at for each in ("b14", "a14"))
    assert screen.view.camera.pixel(own)[1] > screen.view.camera.pixel(other)[1]
    drag(window, own, (24, 20))
    assert hosted.battle.figures["b14"].at == pytest.approx((24, 20), abs=0.3)
    window.key("r")
    drag(window, (10, 24), (20, 24))
    wait(window, laptops, lambda: laptops.host.gesture.ruler and laptops.host.gesture.pointer)
    window.key(".")
    wait(window, laptops, lambda: laptops.host.pointed_at)
    assert laptops.host.pointed_at == pytest.approx((20, 24), abs=0.3)
    laptops.host.close()
    wait(window, laptops, lambda: window.sees("The link is down"))


def test_a_wrong_code_is_told_in_the_dialog(window, laptops, monkeypatch):
    join_from_the_title(window, laptops, monkeypatch, battle(), "wrong")
    wait(window, laptops, lambda: window.sees("The code is wrong"))
    assert "Join" in window.labels


def test_the_host_sees_that_the_friend_has_dropped_out(window, laptops):
    FreeDriver(window, RIDERS, RIDERS, autosave=True)
    host_from_the_menu(window, laptops)
    laptops.guest.close()
    wait(window, laptops, lambda: window.sees("Your friend has dropped out"))
    assert not window.sees("to join")
