"""Work that a full disk refused is written later, and is never dropped without a question."""

import errno
import os
from contextlib import contextmanager

import pygame
import pytest

from skirmish.session.session import Session
from skirmish.storage.saves import autosave
from skirmish.ui import navigation
from skirmish.ui.editors import files
from skirmish.ui.editors.army.document_type import ArmyDocumentType
from skirmish.ui.toolkit.autosaves import RETRY_SECONDS
from tests.session.battles import act, snapshot
from tests.ui.screens import begun, click


@pytest.fixture
def full_disk(monkeypatch):
    def refuse(*arguments, **options):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    @contextmanager
    def full():
        with monkeypatch.context() as patch:
            patch.setattr(autosave, "open", refuse, raising=False)
            patch.setattr("pathlib.Path.replace", refuse)
            yield

    return full


@pytest.fixture(params=["battle", "draft"])
def work(request, title, clash):
    """Two functions: one changes the open work, and the other says if the disk has it all."""
    if request.param == "battle":
        navigation.show_battle(title.app, session := begun(clash))
        return lambda: act(
            session, 12
        ), lambda: snapshot(Session.open(session.path)) == snapshot(session)
    click(title, "Armies", "Edit")
    draft = title.screen.draft
    return (
        lambda: title.click("More: Move"),
        lambda: files.list_documents(ArmyDocumentType(None))[0].value == draft.value,
    )


def test_closing_the_window_writes_what_the_disk_refused(title, work, full_disk):
    change, is_saved = work
    with full_disk():
        change()
    assert not is_saved()
    title.post(pygame.QUIT)
    assert not title.app.screens
    assert is_saved()


def test_a_refused_write_is_tried_again_even_after_its_screen_is_left(title, work, full_disk):
    change, is_saved = work
    with full_disk():
        change()
        title.app.home()
        title.step(RETRY_SECONDS)
    assert title.app.timeout <= RETRY_SECONDS
    title.step(RETRY_SECONDS)
    assert is_saved()
    assert title.sees("saved again")


def test_closing_the_window_asks_while_the_disk_is_full(title, work, full_disk):
    change, is_saved = work
    with full_disk():
        change()
        title.post(pygame.WINDOWCLOSE)
        title.post(pygame.QUIT)  # one click on the close button sends both
        assert title.sees(os.strerror(errno.ENOSPC))
        title.click("Stay")
        assert "Stay" not in title.labels
        title.post(pygame.QUIT)
        title.click("Try again")
    title.click("Try again")
    assert not title.app.screens
    assert is_saved()


def test_the_player_can_quit_without_the_unsaved_work(title, work, full_disk):
    with full_disk():
        work[0]()
        title.app.home()
        title.step()
        click(title, "Quit", "Quit anyway")
    assert not title.app.screens
