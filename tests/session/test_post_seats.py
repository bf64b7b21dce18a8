"""A side that is played by post: whose go it is, what a file holds, and changes to the history."""

from dataclasses import replace

import pytest

from skirmish.cli.commands import host
from skirmish.session.post import warning_about
from skirmish.session.session import Session
from skirmish.storage.saves import library
from skirmish.storage.saves.reading import read_save
from skirmish.storage.saves.writing import write_save
from skirmish.tabletop.commands import SetWounds
from tests.session.battles import act, begin, every_game, lines_of, snapshot, write_lines


@pytest.fixture
def at_home_of(tmp_path, monkeypatch):
    return lambda side: monkeypatch.setenv("SKIRMISH_HOME", str(tmp_path / f"home {side}"))


@pytest.fixture
def letter(tmp_path):
    return tmp_path / "letter.skirmish"


def own_moves(session):
    while session.person_to_play:
        act(session)
    return session


@pytest.fixture
def answered(at_home_of, letter):
    """The friend's battle after a few files, with their answer still to be sent."""
    at_home_of(0)
    session = own_moves(begin(players=("human", "post")))
    for side in (1, 0, 1, 0, 1):
        session.export(letter)
        at_home_of(side)
        session = own_moves(Session.open(letter))
    return session


@every_game
def test_each_friend_plays_their_own_side_to_the_end(game, at_home_of, letter):
    side, seeds = 0, set()
    at_home_of(side)
    session = begin(game, ("human", "post"), seed=918273645)
    for _ in range(8):
        seeds.add(own_moves(session).seed)
        session.export(letter)
        assert not session.can_undo
        assert not any(str(seed) in letter.read_text() for seed in seeds)
        at_home_of(side := 1 - side)
        assert warning_about(read_save(letter)) == ""
        sent, session = snapshot(session), Session.open(letter)
        assert (snapshot(session), session.can_undo) == (sent, False)
        assert session.record.settings.people == [side]
        assert len(library.summaries()) == 1
    assert len(seeds) == 2


def test_a_move_can_be_undone_until_it_is_sent(answered, letter):
    sent = answered.record.settings.sent
    while answered.undo():
        pass
    assert answered.record.done == sent
    answered.export(letter)
    assert len(read_save(letter).record.actions) == sent


def test_opening_ones_own_file_does_not_change_sides(answered, letter):
    answered.export(letter)
    assert Session.open(letter).players == answered.players == ("post", "human")


def test_a_changed_history_is_told_and_kept_apart(answered, letter, at_home_of):
    answered.export(letter)
    lines = lines_of(letter)
    changes = next(each["changes"] for each in lines[2]["action"]["lines"] if each["changes"])
    next(iter(changes.values()))[0] += 0.01
    write_lines(letter, lines)
    at_home_of(0)
    (own,) = library.summaries()
    before = own.path.read_bytes()
    assert "From turn 1 on, this file differs" in warning_about(read_save(letter))
    Session.open(letter)
    assert own.path.read_bytes() == before


def test_a_changed_scenario_is_told(answered, letter, at_home_of):
    record = answered.record.without_secrets()
    write_save(replace(record, scenario=replace(record.scenario, turn_limit=30)), letter)
    at_home_of(0)
    assert "another map, army or option" in warning_about(read_save(letter))


def test_a_referees_change_is_told(answered, letter, at_home_of):
    answered.apply(SetWounds(next(iter(answered.battle.figures)), 1))
    answered.export(letter)
    at_home_of(0)
    assert "as referee" in warning_about(read_save(letter))


def test_a_changed_battle_is_not_hosted(answered, letter, at_home_of, run, monkeypatch):
    monkeypatch.setattr(host, "play_over", lambda link, *_: link.close())
    answered.apply(SetWounds(next(iter(answered.battle.figures)), 1))
    answered.export(letter)
    at_home_of(0)
    (own,) = library.summaries()
    before = own.path.read_bytes()
    ran = run(f"host {letter.name} --bind 127.0.0.1 --port 0")
    assert ran.status != 0
    assert "as referee" in ran.err
    assert own.path.read_bytes() == before


def test_playing_the_other_side_is_told(answered, letter, at_home_of):
    act(answered).export(letter)
    at_home_of(0)
    assert "your own side's moves" in warning_about(read_save(letter))


def test_a_battle_that_is_tried_again_is_played_here(answered):
    assert answered.try_again().players == ("human", "human")
