"""Playing by post in the window."""

from dataclasses import replace

import pygame
import pytest

from skirmish.cli import main
from skirmish.session.session import Session
from skirmish.storage import catalog
from skirmish.storage.saves import library
from skirmish.storage.saves.reading import read_save
from skirmish.storage.saves.writing import write_save
from skirmish.tabletop.commands import SetWounds
from skirmish.tabletop.free_commands import NextTurn
from skirmish.ui import launch
from skirmish.ui.common.plan import Plan
from skirmish.ui.menus.title import TitleScreen
from skirmish.ui.setup.screen import SetupScreen
from tests.free.driver import FreeDriver
from tests.free.tables import RIDERS
from tests.session.battles import act, begin, scenario_of
from tests.ui.battle_table import TableDriver


def test_choosing_a_friend_by_post_proposes_moving_by_sides(window):
    screen = window.show(SetupScreen(Plan.of(catalog.load_scenario("first-clash"), "recruit")))
    window.click("Second player")
    window.click("By post")
    assert (screen.plan.players, screen.plan.options.alternate) == (("human", "post"), "side")


def test_the_big_button_says_when_to_send_the_file(window, tmp_path, monkeypatch, home):
    table = TableDriver(window, scenario_of(), ("human", "post"))
    while table.session.person_to_play:
        table.press()
    table.press("Send the file")
    window.key("a", mod=pygame.KMOD_CTRL)
    window.type(str(letter := tmp_path / "letter.skirmish"))
    window.key("return")
    table.settle()
    assert table.screen.big_button()[:2] == ("Your friend's go", None)

    monkeypatch.setenv("SKIRMISH_HOME", str(tmp_path / "friend"))
    theirs = Session.open(letter)
    while theirs.person_to_play:
        act(theirs)
    act(theirs).export(letter)
    monkeypatch.setenv("SKIRMISH_HOME", str(home))
    own = table.session.path.read_bytes()
    window.drop(letter)
    window.click("Cancel")
    assert [each.path.read_bytes() for each in library.summaries()] == [own]
    window.drop(letter)
    assert window.sees("The battle was changed")
    window.click("Open it")
    window.click("Skip")
    assert window.screen.session.record.done == theirs.record.done


@pytest.fixture
def changed_by_friend(tmp_path, monkeypatch, home):
    """The player's battle, that of a friend who acted as referee, and the friend's file."""
    mine = begin(players=("human", "post"))
    mine.export(letter := tmp_path / "letter.skirmish")
    monkeypatch.setenv("SKIRMISH_HOME", str(tmp_path / "friend"))
    theirs = Session.open(letter)
    theirs.apply(SetWounds(next(iter(theirs.battle.figures)), 1))
    theirs.export(letter)
    monkeypatch.setenv("SKIRMISH_HOME", str(home))
    return mine, theirs, letter


def test_the_play_command_also_asks_before_it_stores_a_changed_battle(
    window, changed_by_friend, monkeypatch
):
    mine, theirs, letter = changed_by_friend
    monkeypatch.setattr(launch, "start", lambda settings: window.app)
    monkeypatch.setattr(window.app, "run", window.settle)
    own = mine.path.read_bytes()
    assert main(["play", str(letter)]) == 0
    assert window.sees("as referee")
    assert mine.path.read_bytes() == own
    window.click("Open it")
    assert read_save(mine.path).record.done == theirs.record.done


def test_the_window_warns_of_a_changed_battle_before_it_offers_to_host(window, changed_by_friend):
    _, theirs, letter = changed_by_friend
    record = theirs.record.without_secrets()
    first, second = record.settings.seats
    record.settings = replace(record.settings, seats=(replace(first, kind="guest"), second))
    write_save(record, letter)
    window.app.push(TitleScreen())
    window.drop(letter)
    assert window.sees("as referee")
    window.click("Open it")
    assert window.sees("Go on with your friend?")


def test_a_free_table_is_sent_after_a_go_and_keeps_to_own_pieces(
    window, tmp_path, monkeypatch, home
):
    table = FreeDriver(window, RIDERS, RIDERS, autosave=True)
    table.session.set_players(("human", "post"))
    before = dict(table.battle.figures)
    table.click("b1")
    table.key("x", "j", "delete", "3")
    assert window.sees("only your own pieces")
    assert table.battle.figures == before
    assert "Ranks" not in window.labels
    table.drag("a1", (24, 24))
    table.press("Send the file")
    window.key("a", mod=pygame.KMOD_CTRL)
    window.type(str(letter := tmp_path / "letter.skirmish"))
    window.key("return")
    table.settle()
    assert window.sees("Your friend's go")

    monkeypatch.setenv("SKIRMISH_HOME", str(tmp_path / "friend"))
    theirs = Session.open(letter)
    theirs.apply(NextTurn(), 1)
    theirs.export(letter)
    monkeypatch.setenv("SKIRMISH_HOME", str(home))
    window.drop(letter)
    window.settle()
    assert window.sees("Turn 2")
    assert not {"Your friend's go", "Send the file"} & set(window.labels)
