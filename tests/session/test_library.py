"""The list of saved battles, and the player's record."""

import os

import pytest

from skirmish.errors import Refusal
from skirmish.session.session import Session
from skirmish.storage.saves import library
from skirmish.storage.saves.reading import read_save
from skirmish.storage.saves.results import result_counts
from skirmish.tabletop.aids.rolling import RollDice
from tests.by_hand import turn
from tests.session.battles import act, begin, every_game, finish, in_turn, snapshot, until


def dated(*sessions):
    for number, session in enumerate(sessions, start=1):
        os.utime(session.path, (number * 10**6, number * 10**6))
    return sessions


def to_continue():
    return next((each for each in library.summaries() if each.can_continue), None)


def test_the_list_tells_each_battle_latest_first():
    going, over = dated(in_turn(begin(), 2), finish(begin()))
    first, second = library.summaries()
    assert (first.path, first.outcome) == (over.path, over.outcome)
    assert (second.turn, second.outcome, second.players) == (2, None, ("human", "recruit"))
    assert second.armies == tuple(side.army.name for side in going.scenario.sides)
    assert to_continue() == second
    assert read_save(going.path).record.figures() == going.battle.figures
    in_turn(going, 3)
    assert library.summaries()[0].turn == 3


def test_a_damaged_save_is_listed_with_its_problem_and_never_continued(home):
    assert to_continue() is None
    begin().path.write_text("not a battle")
    (home / "saves-index.json").write_text("[{")
    assert "not a saved battle" in library.summaries()[0].problem
    assert to_continue() is None


@pytest.mark.parametrize("name", ["Before the charge", "../../up", "CON", "戦" * 100, "<b>?*"])
def test_a_save_under_a_name_stays_as_it_was(name):
    session = act(begin(), 5)
    kept, moment = session.save_as(name), snapshot(session)
    assert kept.parent == library.folder()
    assert library.find_save(name) == kept
    assert to_continue().path == session.path
    assert act(Session.open(kept), 3).path not in (kept, session.path)
    assert snapshot(Session.open(kept)) == moment


def test_renaming_keeps_the_battle_and_its_place():
    older, newer = dated(act(begin(), 5), begin())
    library.rename(older.path, " Our  best ")
    assert [each.name for each in library.summaries()] == [newer.name, "Our best"]
    assert snapshot(Session.open(older.path)) == snapshot(older)
    with pytest.raises(Refusal, match="1 to 100"):
        library.rename(older.path, " ")


def test_a_deleted_save_can_be_brought_back():
    session = act(begin(), 5)
    binned = library.delete(session.path)
    assert library.summaries() == []
    assert list(library.bin_folder().iterdir()) == [binned]
    assert snapshot(Session.open(library.undelete(binned))) == snapshot(session)
    library.delete(session.path)
    library.empty_bin()
    assert library.count_in(library.bin_folder()) == 0


def test_only_the_librarys_own_files_can_be_deleted(tmp_path):
    begin().export(elsewhere := tmp_path / "theirs.skirmish")
    with pytest.raises(Refusal, match="not one of your"):
        library.delete(elsewhere)


def test_the_record_counts_a_battle_once_and_outlives_its_save():
    session = in_turn(begin(players=("passive", "human")))
    session.apply(RollDice())
    finish(session).undo()
    library.delete(finish(session).path)
    (tally,) = result_counts()
    assert (tally.scenario, tally.opponent) == (session.scenario.name, "passive")
    winner = session.outcome.winner
    assert (tally.won, tally.lost, tally.drawn) == (winner == 1, winner == 0, winner is None)


def test_the_record_leaves_out_a_refereed_battle_or_a_change_of_seats():
    refereed, swapped = in_turn(begin()), in_turn(begin(players=("human", "passive")), 2)
    refereed.apply(turn("a1", 0))
    swapped.set_players(("human", "recruit"))
    for session in (refereed, swapped, begin(players=("recruit", "recruit"))):
        finish(session)
    assert result_counts() == []


def test_the_record_leaves_out_a_second_try_even_after_a_reload():
    first = in_turn(begin(), 2)
    finish(Session.open(first.try_again(seed=1).path))
    assert result_counts() == []
    finish(first)
    (tally,) = result_counts()
    assert tally.won + tally.lost + tally.drawn == 1


def test_the_record_leaves_out_a_battle_with_a_persons_own_judgment():
    session = until(begin("microbattle"), lambda s: s.person_to_play and judging(s))
    session.answer(judging(session)[0])
    until(session, lambda s: any(s.prompt.is_judgment(each.answer) for each in s.prompt.offers()))
    offers = session.prompt.offers()
    session.answer(next(each.answer for each in offers if session.prompt.is_judgment(each.answer)))
    finish(session)
    assert result_counts() == []


def judging(session):
    return [offer.answer for offer in session.prompt.offers() if "my own" in offer.label]


@every_game
def test_an_undone_a_finished_and_a_torn_save_are_listed_as_they_stand(game):
    undone, over, torn = in_turn(begin(game), 3), finish(begin(game)), in_turn(begin(game), 2)
    while undone.battle.turn > 1:
        undone.undo()
    undone.set_player(1, "veteran")
    torn.path.write_bytes(torn.path.read_bytes()[:-40])
    listed = {each.path: each for each in library.summaries()}
    assert (listed[undone.path].turn, listed[undone.path].players) == (1, ("human", "veteran"))
    assert listed[over.path].outcome == over.outcome
    assert listed[torn.path].can_continue


def test_a_save_with_one_damaged_line_is_listed_with_its_problem():
    path = in_turn(begin(), 2).path
    path.write_bytes(path.read_bytes().replace(b'"number":1,', b'"number":2,'))
    assert "checksum" in library.summaries()[0].problem
