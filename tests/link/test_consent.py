"""Undo, the referee's changes and a guest's own army need the other player's consent."""

from dataclasses import replace

import pytest

from skirmish.errors import Refusal
from skirmish.link.messages import Consent
from skirmish.storage import catalog
from skirmish.storage.images.pictures import TOKEN, read_picture
from skirmish.storage.saves import library
from skirmish.storage.saves.reading import read_save
from skirmish.tabletop.armies import Entry
from skirmish.tabletop.commands import Remove
from tests.editors.editor_driver import photo
from tests.link.laptops import battle, saved_replay


@pytest.mark.parametrize("asker", ["host", "guest"])
def test_undo_and_redo_wait_for_consent(laptops, asker):
    laptops.start(battle()).play(4)
    asking, asked = (laptops.host, laptops.guest)[:: 1 if asker == "host" else -1]
    for step, given, done in (("undo", False, 5), ("undo", True, 4), ("redo", True, 5)):
        before = laptops.host.session.record.done
        getattr(asking.session, step)()
        assert laptops.host.session.record.done == before
        assert laptops.answer_question(asked, given).lower().startswith(step)
        assert [each.record.done for each in laptops.sessions] == [done, done]
        assert len({saved_replay(each) for each in laptops.sessions}) == 1


@pytest.mark.parametrize("asker", ["host", "guest"])
def test_the_referee_waits_for_consent(laptops, asker):
    laptops.start(battle())
    asking, asked = (laptops.host, laptops.guest)[:: 1 if asker == "host" else -1]
    label = asking.session.battle.figures["a1"].label
    for given in (False, True):
        asking.session.apply(Remove(("a1",)))
        assert laptops.answer_question(asked, given) == f"The referee removes {label}: as a loss"
        assert ["a1" in each.battle.figures for each in laptops.sessions] == [not given] * 2


def test_a_guest_cannot_consent_to_its_own_request(laptops):
    hosted, joined = laptops.start(battle()).sessions
    joined.apply(Remove(("a1",)))
    laptops.guest._send(Consent(question=laptops.host.question.number, given=True))
    with pytest.raises(Refusal, match="not been answered"):
        joined.apply(Remove(("a2",)))
    assert "a1" in hosted.battle.figures


def test_a_question_lapses_when_the_table_changes(laptops):
    laptops.start(battle()).play(2)
    laptops.host.session.undo()
    laptops.until(lambda: laptops.guest.question)
    number = laptops.guest.question.number
    laptops.play(1)
    assert laptops.guest.question is None
    laptops.guest._send(Consent(question=number, given=True))
    laptops.play(2)
    assert laptops.host.session.record.done == 6


def test_nothing_is_undone_while_the_friend_is_away(laptops):
    laptops.start(battle()).play(2)
    laptops.guest.close()
    laptops.until(lambda: not laptops.host.is_connected)
    with pytest.raises(Refusal, match="not connected"):
        laptops.host.session.undo()


def test_a_guest_brings_an_army_with_its_photos(laptops, tmp_path):
    laptops.start(battle()).play_until(1)
    army = catalog.load_army("border-levy")
    picture = read_picture(photo(tmp_path / "photo.png"), TOKEN)
    hero = replace(army.entries[0].profile, name="My hero", picture=picture)
    laptops.guest.request(replace(army, name="Mine", entries=(Entry(hero, 2),)))
    assert "their army Mine: 2 figures" in laptops.answer_question(laptops.host, True)
    laptops.play(3)
    assert len(library.summaries()) == 2
    for session in laptops.sessions:
        brought = read_save(session.path).record.figures()["b1"].profile
        assert (brought.name, bool(brought.picture)) == ("My hero", True)
    laptops.play_until(1)
    laptops.play(1)
    with pytest.raises(Refusal, match="before its side has played"):
        laptops.guest.request(army)


def test_a_hosts_bot_agrees_only_to_a_legal_army(laptops):
    laptops.start(battle(), player="passive")
    army = catalog.load_army("border-levy")
    with pytest.raises(Refusal, match="does not agree"):
        laptops.guest.session.apply(Remove(("a1",)))
    with pytest.raises(Refusal, match="does not agree"):
        laptops.guest.request(replace(army, entries=army.entries * 2))
    laptops.guest.request(replace(army, name="Mine"))
    assert laptops.guest.session.scenario.army_names[1] == "Mine"
