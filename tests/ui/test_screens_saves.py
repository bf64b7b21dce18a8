"""Saved battles, as the screens list, open and keep them."""

import shutil
from dataclasses import replace
from pathlib import Path
from threading import Event

import pytest

from skirmish.session.session import Session
from skirmish.storage.saves import library
from skirmish.storage.saves.reading import read_save
from skirmish.ui import navigation
from skirmish.ui.common.plan import Plan
from skirmish.ui.menus.saved import SavedScreen
from skirmish.ui.menus.title import TitleScreen
from skirmish.ui.toolkit import progress
from tests.ui.screens import begun, click


def test_renaming_deleting_and_getting_back_a_save(title, clash):
    begun(clash)
    click(title, "Saved battles", "Rename")
    title.type("Zoë's 戦")
    title.key("return")
    title.click("Delete")
    assert library.summaries() == []
    title.click("Undo delete")
    click(title, "Delete", "Deleted", "Restore")
    assert [each.name for each in library.summaries()] == ["Zoë's 戦"]
    click(title, "Delete", "Deleted", "Empty the bin", "Delete for good")
    assert (library.summaries(), library.count_in(library.bin_folder())) == ([], 0)


def test_a_save_replays_and_exports(title, clash, tmp_path):
    session = begun(clash)
    click(title, "Saved battles", "Export…")
    title.drop(tmp_path / "for a friend")
    assert read_save(tmp_path / "for a friend.skirmish").record.id == session.record.id
    title.click("Replay")
    assert type(title.screen).__name__ == "ReplayScreen"


def test_a_damaged_save_says_why_and_can_be_deleted(title):
    library.folder().mkdir(parents=True)
    (library.folder() / "odd.skirmish").write_text("not a save")
    title.click("Saved battles")
    title.settle()
    assert title.sees("Cannot be opened")
    title.click("Delete")
    assert library.summaries() == []


@pytest.mark.parametrize("answer", ["Show me", "Skip"])
def test_a_dropped_save_offers_what_has_happened_since(title, clash, tmp_path, answer):
    friend = begun(clash, autosave=False)
    friend.export(tmp_path / "turn.skirmish")
    title.drop(tmp_path / "turn.skirmish")
    title.click(answer)
    assert title.screen.session.record.id == friend.record.id


@pytest.mark.parametrize("players", [("human", "recruit"), ("recruit", "human")])
def test_a_try_out_is_saved_only_once_its_player_does_something(title, clash, players):
    real = begun(clash)
    navigation.try_out(title.app, replace(Plan.of(clash, "recruit"), players=players))
    title.settle()
    assert [each.path for each in library.summaries()] == [real.path]
    title.click("Ready")
    title.settle()
    trial = title.screen.session
    resumed = Session.open(trial.path)
    assert (resumed.battle.figures, resumed.unseen) == (trial.battle.figures, None)


def test_continue_is_the_last_battle_that_was_played(title, clash):
    played = begun(clash)
    click(title, "Scenarios", "Play")
    title.settle()
    title.key("escape")
    click(title, "Leave the battle", "Continue")
    assert title.screen.session.path == played.path


def test_the_title_does_not_wait_for_saves_that_were_copied_in(window, clash):
    path = begun(clash).path
    for number in range(400_000 // path.stat().st_size):
        shutil.copy(path, path.with_stem(f"copy-{number}"))
    window.app.push(TitleScreen())
    window.app.draw()
    assert window.sees("Reading your saves")
    menu = window.labels
    window.settle()
    assert window.sees("First clash")
    assert window.labels == menu
    window.click("Continue")
    assert window.screen.session.path == library.summaries()[0].path


@pytest.fixture
def long_save(title, clash, monkeypatch):
    """A save of 3 MB that is picked in the list. Each frame reads one line of it."""
    monkeypatch.setattr(progress, "_SECONDS_A_FRAME", 0)
    path = begun(clash).path
    path.write_bytes(path.read_bytes() + (b" " * 100_000 + b"\n") * 30)
    title.click("Saved battles")
    title.settle()
    return path


@pytest.mark.parametrize(
    ("button", "opens"), [("Continue", "BattleScreen"), ("Replay", "ReplayScreen")]
)
def test_a_long_save_shows_its_progress_and_can_be_stopped(title, long_save, button, opens):
    before = long_save.read_bytes()
    title.click(button)
    assert title.sees("Reading the battle")
    title.click("Stop")
    title.settle()
    assert isinstance(title.screen, SavedScreen)
    assert long_save.read_bytes() == before
    title.click(button)
    title.settle()
    assert type(title.screen).__name__ == opens


def test_damage_late_in_a_long_save_is_named(title, long_save):
    long_save.write_bytes(long_save.read_bytes() + b"damage\nmore\n")
    title.drop(long_save)
    title.settle()
    assert isinstance(title.screen, SavedScreen)
    assert title.sees("its checksum is wrong")


@pytest.fixture
def many(clash, monkeypatch):
    """120 saves and no index. Reading stalls after the tenth, until the returned event is set."""
    path, go_on, read = begun(clash, 1).path, Event(), []
    for number in range(119):
        shutil.copy(path, path.with_stem(f"copy-{number}"))
    save = library.read_save(path)

    def read_save(path):
        read.append(path)
        assert len(read) <= 10 or go_on.wait(5)
        return save

    monkeypatch.setattr(library, "read_save", read_save)
    return go_on, read


def test_a_long_list_of_saves_shows_its_progress_and_can_be_stopped(window, many):
    go_on, read = many
    window.show(SavedScreen())
    while not window.sees("the latest 10 of 120 saves"):
        window.step()
    assert "Continue" in window.labels
    window.click("Stop")
    go_on.set()
    window.settle()
    assert len(read) <= 11
    window.click("Read on")
    window.settle()
    assert not window.sees("of 120 saves")
    assert len(read) == len(library.summaries()) == 120


def test_continue_pressed_while_the_saves_are_read_opens_the_battle_afterward(window, many):
    window.app.push(TitleScreen())
    window.app.draw()
    window.app.ui.controls.named(("Continue", 0)).action()
    window.settle()
    assert window.screen.session.path == library.stamps_in(library.folder())[0][0]


def test_enter_works_on_the_title_after_it_has_found_nothing_to_continue(window):
    library.folder().mkdir(parents=True)
    (library.folder() / "odd.skirmish").write_bytes(b"x" * 400_000)
    window.app.push(TitleScreen())
    window.app.draw()
    window.settle()
    window.key("return")
    assert type(window.screen).__name__ == "ScenariosScreen"


def test_the_title_reads_the_index_of_saves_once(window, clash, monkeypatch):
    begun(clash)
    library.summaries()
    names, read = [], Path.read_bytes
    monkeypatch.setattr(Path, "read_bytes", lambda path: names.append(path.name) or read(path))
    window.show(TitleScreen())
    assert window.sees("First clash")
    assert names.count("saves-index.json") == 1
