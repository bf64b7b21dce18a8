"""Nothing that a player did is lost: not to a crash, a full disk or a second window."""

import errno
import io
import os
import shutil

import pytest

from skirmish.errors import Refusal
from skirmish.session.session import Session
from skirmish.storage.saves import autosave, library
from tests.session.battles import act, begin, every_game, finish, in_turn, snapshot
from tests.session.kills import kill_once


@every_game
def test_a_battle_resumed_at_every_prompt_ends_as_an_unbroken_one(game):
    players = ("recruit", "random")
    unbroken, session = begin(game, players, 3, autosave=False), begin(game, players, 3)
    while session.prompt:
        session = Session.open(act(session).path)
        assert session.battle.state() == act(unbroken).battle.state()
        assert not session.notices
    assert snapshot(session) == snapshot(unbroken)
    assert len(library.summaries()) == 1


def test_a_killed_process_loses_at_most_the_action_under_way(home):
    assert kill_once("fantasy", seed=5, home=home) in (0, 1)


def test_a_save_is_only_ever_added_to():
    session = act(begin(), 10)
    before = session.path.read_bytes()
    session.undo()
    assert act(session, 3).path.read_bytes().startswith(before)


def test_starting_a_battle_never_touches_another():
    first = act(begin(), 5)
    assert begin().path != first.path
    assert snapshot(Session.open(first.path)) == snapshot(first)


def test_two_windows_on_one_battle_each_keep_their_own():
    one = in_turn(begin())
    other = Session.open(one.path)
    for _ in range(5):
        act(one)
        act(other, like="passive")
    assert one.path != other.path
    assert snapshot(Session.open(one.path)) == snapshot(one) != snapshot(other)
    assert snapshot(Session.open(other.path)) == snapshot(other)


def test_of_two_lines_written_at_one_instant_the_first_stands():
    one = in_turn(begin())
    other = Session.open(shutil.copy(one.path, one.path.with_stem("twin")))
    size = one.path.stat().st_size
    act(one)
    with one.path.open("ab") as file:
        file.write(act(other, like="passive").path.read_bytes()[size:])
    assert snapshot(Session.open(one.path)) == snapshot(one)


def test_a_battle_deleted_while_it_is_open_is_saved_afresh():
    session = act(begin(), 5)
    library.delete(session.path)
    assert snapshot(Session.open(act(session).path)) == snapshot(session)


class FullDisk(io.FileIO):
    """A file that takes only a few more bytes, as on a disk that is filling."""

    def __init__(self, path, mode, buffering, opener):
        super().__init__(path, mode, opener=opener)
        self.room = 20

    def write(self, data):
        if not self.room:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        written = super().write(data[: self.room])
        self.room -= written
        return written


def test_on_a_full_disk_play_goes_on_and_the_save_catches_up(monkeypatch):
    session = act(begin(), 10)
    path, earlier = session.path, snapshot(session)
    with monkeypatch.context() as patch:
        patch.setattr(autosave, "open", FullDisk, raising=False)
        act(session, 8).undo()
        assert os.strerror(errno.ENOSPC) in session.warning
    assert snapshot(Session.open(path)) == earlier
    assert not act(session).warning
    resumed = Session.open(path)
    assert (snapshot(resumed), resumed.notices) == (snapshot(session), [])


def test_a_failed_autosave_is_tried_again_without_another_action(monkeypatch):
    session = act(begin(), 5)
    with monkeypatch.context() as patch:
        patch.setattr(autosave, "open", FullDisk, raising=False)
        act(session, 12).flush()
        assert session.warning
    session.flush()
    assert not session.warning
    assert snapshot(Session.open(session.path)) == snapshot(session)


@pytest.mark.parametrize(("refusals", "warns"), [(2, False), (4, True)])
def test_a_save_that_a_virus_scanner_locks_stays_one_save(monkeypatch, refusals, warns):
    session, errors = act(begin(), 5), [PermissionError(errno.EACCES, "In use")] * refusals

    def locked(path, mode, buffering, opener):
        if errors:
            raise errors.pop()
        return io.FileIO(path, mode, opener=opener)

    monkeypatch.setattr(autosave, "open", locked, raising=False)
    assert bool(act(session).warning) == warns
    session.flush()
    assert [each.path for each in library.summaries()] == [session.path]
    assert snapshot(Session.open(session.path)) == snapshot(session)


def test_a_read_only_save_goes_on_in_a_copy(monkeypatch):
    session = act(begin(), 5)
    path, before = session.path, session.path.read_bytes()
    monkeypatch.setattr(os, "access", lambda each, mode: each != path)  # root can write anything
    assert snapshot(Session.open(act(session).path)) == snapshot(session)
    assert path.read_bytes() == before


def test_with_nowhere_to_write_play_goes_on_until_there_is(home):
    home.write_text("a file, where the folder should be")
    session = act(begin(), 10)
    assert "not being saved" in session.warning
    with pytest.raises(Refusal, match="cannot be written"):
        session.save_as("Mine")
    home.unlink()
    assert not act(session).warning
    assert snapshot(Session.open(session.path)) == snapshot(session)


def test_a_fault_in_the_rules_leaves_the_battle_where_it_was(monkeypatch):
    session = act(begin(players=("human", "human")))
    before = snapshot(session)
    with monkeypatch.context() as patch:
        patch.setitem(session.game.steps, "initiative", lambda battle: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            act(session)
    assert snapshot(session) == before
    assert finish(session).outcome
