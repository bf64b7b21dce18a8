"""Nothing that a player did is lost: not to a crash, a full disk or a second window."""

import errno
import io
import os
import shutil

import pytest

from skirmish.engine.answers import Refusal
from skirmish.files.saves import autosave, library
from skirmish.play.sitting import Sitting
from tests.play.battles import act, begin, every_game, finish, in_turn, story
from tests.play.kills import kill_once


@every_game
def test_a_battle_resumed_at_every_prompt_ends_as_an_unbroken_one(game):
    players = ("recruit", "random")
    unbroken, sitting = begin(game, players, 3, autosave=False), begin(game, players, 3)
    while sitting.prompt:
        sitting = Sitting.open(act(sitting).path)
        assert sitting.battle.state() == act(unbroken).battle.state()
        assert not sitting.notices
    assert story(sitting) == story(unbroken)
    assert len(library.summaries()) == 1


def test_a_killed_process_loses_at_most_the_action_under_way(home):
    assert kill_once("fantasy", seed=5, home=home) in (0, 1)


def test_a_save_is_only_ever_added_to():
    sitting = act(begin(), 10)
    before = sitting.path.read_bytes()
    sitting.undo()
    assert act(sitting, 3).path.read_bytes().startswith(before)


def test_starting_a_battle_never_touches_another():
    first = act(begin(), 5)
    assert begin().path != first.path
    assert story(Sitting.open(first.path)) == story(first)


def test_two_windows_on_one_battle_each_keep_their_own():
    one = in_turn(begin())
    other = Sitting.open(one.path)
    for _ in range(5):
        act(one)
        act(other, like="passive")
    assert one.path != other.path
    assert story(Sitting.open(one.path)) == story(one) != story(other)
    assert story(Sitting.open(other.path)) == story(other)


def test_of_two_lines_written_at_one_instant_the_first_stands():
    one = in_turn(begin())
    other = Sitting.open(shutil.copy(one.path, one.path.with_stem("twin")))
    size = one.path.stat().st_size
    act(one)
    with one.path.open("ab") as file:
        file.write(act(other, like="passive").path.read_bytes()[size:])
    assert story(Sitting.open(one.path)) == story(one)


def test_a_battle_deleted_while_it_is_open_is_saved_afresh():
    sitting = act(begin(), 5)
    library.delete(sitting.path)
    assert story(Sitting.open(act(sitting).path)) == story(sitting)


class FullDisk(io.FileIO):
    """Takes a few more bytes, as a disk does that is just filling."""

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
    sitting = act(begin(), 10)
    path, earlier = sitting.path, story(sitting)
    with monkeypatch.context() as patch:
        patch.setattr(autosave, "open", FullDisk, raising=False)
        act(sitting, 8).undo()
        assert os.strerror(errno.ENOSPC) in sitting.warning
    assert story(Sitting.open(path)) == earlier
    assert not act(sitting).warning
    resumed = Sitting.open(path)
    assert (story(resumed), resumed.notices) == (story(sitting), [])


def test_a_failed_autosave_is_tried_again_without_another_action(monkeypatch):
    sitting = act(begin(), 5)
    with monkeypatch.context() as patch:
        patch.setattr(autosave, "open", FullDisk, raising=False)
        act(sitting, 12).flush()
        assert sitting.warning
    sitting.flush()
    assert not sitting.warning
    assert story(Sitting.open(sitting.path)) == story(sitting)


@pytest.mark.parametrize(("refusals", "warns"), [(2, False), (4, True)])
def test_a_save_that_a_virus_scanner_locks_stays_one_save(monkeypatch, refusals, warns):
    sitting, errors = act(begin(), 5), [PermissionError(errno.EACCES, "In use")] * refusals

    def locked(path, mode, buffering, opener):
        if errors:
            raise errors.pop()
        return io.FileIO(path, mode, opener=opener)

    monkeypatch.setattr(autosave, "open", locked, raising=False)
    assert bool(act(sitting).warning) == warns
    sitting.flush()
    assert [each.path for each in library.summaries()] == [sitting.path]
    assert story(Sitting.open(sitting.path)) == story(sitting)


def test_a_read_only_save_goes_on_in_a_copy(monkeypatch):
    sitting = act(begin(), 5)
    path, before = sitting.path, sitting.path.read_bytes()
    monkeypatch.setattr(os, "access", lambda each, mode: each != path)  # root can write anything
    assert story(Sitting.open(act(sitting).path)) == story(sitting)
    assert path.read_bytes() == before


def test_with_nowhere_to_write_play_goes_on_until_there_is(home):
    home.write_text("a file, where the folder should be")
    sitting = act(begin(), 10)
    assert "not being saved" in sitting.warning
    with pytest.raises(Refusal, match="cannot be written"):
        sitting.save_as("Mine")
    home.unlink()
    assert not act(sitting).warning
    assert story(Sitting.open(sitting.path)) == story(sitting)


def test_a_fault_in_the_rules_leaves_the_battle_where_it_was(monkeypatch):
    sitting = act(begin(players=("human", "human")))
    before = story(sitting)
    with monkeypatch.context() as patch:
        patch.setitem(sitting.game.steps, "initiative", lambda battle: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            act(sitting)
    assert story(sitting) == before
    assert finish(sitting).outcome
