"""Playing by post: a friend's move is kept, and never costs the player their own save."""

import pytest

from skirmish.session.session import Session
from skirmish.storage.saves import library
from tests.session.battles import act, begin, finish, in_turn, snapshot

PEOPLE = ("human", "human")


@pytest.fixture
def by_post(tmp_path, monkeypatch):
    """Sends a battle to a friend, who does something with it and sends it back."""

    def send(session, reply):
        session.export(letter := tmp_path / "letter.skirmish")
        with monkeypatch.context() as patch:
            patch.setenv("SKIRMISH_HOME", str(tmp_path / "friend"))
            reply(theirs := Session.open(letter))
            theirs.export(letter)
        return letter, snapshot(theirs)

    return send


def saved_snapshots():
    return [snapshot(Session.open(each.path, autosave=False)) for each in library.summaries()]


def test_a_battle_played_by_post_shows_each_player_the_news(home, tmp_path, monkeypatch):
    letter = tmp_path / "our battle.skirmish"
    mine = in_turn(begin(players=("human", "human")))
    mine.export(letter)
    assert Session.open(letter).unseen is None

    monkeypatch.setenv("SKIRMISH_HOME", str(tmp_path / "friend"))
    sent, theirs = letter.read_bytes(), Session.open(letter)
    assert theirs.unseen == 0
    assert act(theirs, 4).path.parent == library.folder()
    assert letter.read_bytes() == sent
    theirs.export(letter)

    monkeypatch.setenv("SKIRMISH_HOME", str(home))
    back = Session.open(letter)
    assert back.unseen == len(mine.battle.journal)
    assert Session.open(letter).unseen is None
    assert act(back).path == mine.path
    assert snapshot(Session.open(mine.path)) == snapshot(back)


@pytest.mark.parametrize("reply", [lambda theirs: act(theirs, 4), finish], ids=["move", "end"])
def test_a_friends_move_is_kept_as_soon_as_it_is_opened(by_post, reply):
    mine = act(begin(players=PEOPLE), 10)
    letter, theirs = by_post(mine, reply)
    library.rename(mine.path, "Against Sam")
    Session.open(letter)
    Session.open(letter)
    assert saved_snapshots() == [theirs]
    assert library.summaries()[0].name == "Against Sam"


def test_a_battle_that_a_friend_began_is_kept_once(tmp_path):
    theirs = act(begin(players=PEOPLE, autosave=False), 10)
    theirs.export(letter := tmp_path / "letter.skirmish")
    Session.open(letter)
    Session.open(letter)
    assert saved_snapshots() == [snapshot(theirs)]


def test_looking_at_an_example_saves_nothing():
    Session.open(library.examples()[0].path, PEOPLE)
    assert library.summaries() == []


def test_a_copy_that_is_behind_leaves_the_players_save_whole(by_post):
    mine = act(begin(players=PEOPLE), 20)
    letter, _ = by_post(mine, lambda theirs: [theirs.undo() for _ in range(8)])
    before = mine.path.read_bytes()
    back = Session.open(letter)
    assert "goes further" in back.take_notices()[0]
    assert len(library.summaries()) == 1
    assert act(back, like="passive").path != mine.path
    assert mine.path.read_bytes() == before


def test_a_copy_that_went_another_way_is_kept_beside_the_players_save(by_post):
    def play_otherwise(theirs):
        for _ in range(8):
            theirs.undo()
        act(theirs, 12, like="passive")

    mine = act(begin(players=PEOPLE), 20)
    letter, theirs = by_post(mine, play_otherwise)
    Session.open(letter)
    assert saved_snapshots() in ([theirs, snapshot(mine)], [snapshot(mine), theirs])
