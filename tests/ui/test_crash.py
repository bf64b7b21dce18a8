"""An unexpected exception gives a message, a log file, and the way back."""

from importlib import metadata
from unittest.mock import patch

import pygame
import pytest

from skirmish.error_log import write_log
from skirmish.ui import navigation
from skirmish.ui.battle.screen import BattleScreen
from skirmish.ui.menus.crash import CrashScreen
from skirmish.ui.toolkit import app as app_module
from tests.session.battles import snapshot
from tests.ui.screens import begun, click


def fail(*arguments):
    raise ValueError("a fault")


def run_a_while(window):
    """Run the real loop for a few frames, and leave the window open."""
    app = window.app

    def frames():
        for _ in range(4):
            for worker in app.workers:
                worker.join(30)
            yield pygame.event.get()
        raise KeyboardInterrupt

    events = frames()
    with (
        patch.object(app_module, "next_events", lambda *times: next(events)),
        patch.object(app, "quit"),
        pytest.raises(KeyboardInterrupt),
    ):
        app.run()


@pytest.mark.parametrize("where", ["handle", "update", "draw_table", "worker"])
def test_an_error_in_a_battle_is_logged_once_and_the_battle_goes_on(title, clash, home, where):
    navigation.show_battle(title.app, session := begun(clash))
    before = snapshot(session)
    if where == "worker":
        title.app.run_in_background(fail, print)
    else:
        setattr(title.screen, where, fail)
    title.app.wake()
    run_a_while(title)
    assert title.sees("ValueError: a fault")
    assert (home / "errors.log").read_text("utf-8").count("ValueError: a fault") == 1
    assert title.app.timeout is None
    title.click("Back to the battle")
    assert snapshot(title.screen.session) == before


def test_an_error_in_an_editor_leads_back_to_the_draft(title):
    click(title, "Armies", "Edit", "More: Move")
    edited = title.screen.draft.value
    title.screen.update = title.screen.close = fail
    run_a_while(title)
    assert "Back to the draft" in title.labels
    title.key("return")
    assert title.screen.draft.value == edited


def test_the_computer_waits_after_an_error_and_a_second_error_keeps_the_way_back(title, clash):
    navigation.show_battle(title.app, session := begun(clash))
    session.set_player(session.prompt.side, "recruit")
    title.app.run_in_background(fail, print)
    title.app.run_in_background(fail, print)
    run_a_while(title)
    title.click("Back to the battle")
    assert isinstance(title.screen, BattleScreen)
    assert "Play on" in title.labels


def test_an_error_is_shown_even_if_it_cannot_be_logged(title, home):
    (home / "errors.log").mkdir(parents=True)
    title.screen.draw = fail
    run_a_while(title)
    assert title.sees("could not be written")


def test_if_the_message_cannot_be_drawn_the_program_ends(title, home, monkeypatch):
    title.screen.draw = fail
    monkeypatch.setattr(CrashScreen, "draw", fail)
    title.app.wake()
    with pytest.raises(ValueError, match="a fault"):
        title.app.run()
    assert (home / "errors.log").exists()


def test_an_error_is_logged_in_a_checkout_that_was_never_installed():
    with patch.object(metadata, "version", side_effect=metadata.PackageNotFoundError):
        assert "a fault" in write_log(ValueError("a fault")).read_text("utf-8")
