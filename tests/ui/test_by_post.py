"""Playing by post in the window."""

import pygame

from skirmish.session.session import Session
from skirmish.storage import catalog
from skirmish.ui.common.plan import Plan
from skirmish.ui.setup.screen import SetupScreen
from tests.session.battles import act, scenario_of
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
    window.drop(letter)
    assert window.sees("The battle was changed")
    window.click("Open it")
    window.click("Skip")
    assert window.screen.session.record.done == theirs.record.done
