"""A free table on two laptops, and the secrets that never leave the host."""

from dataclasses import fields, replace

import pytest

from skirmish.engine.free_table import EndGame
from skirmish.errors import Refusal
from skirmish.link.messages import Gesture
from skirmish.session.session import Session
from skirmish.storage.saves.commands import COMMANDS
from skirmish.storage.saves.reading import read_save
from skirmish.tabletop import commands, free_commands
from skirmish.tabletop.adding import Add, BringBack, Copy
from skirmish.tabletop.aids.cards import UNKNOWN_CARD, Deck, DrawCard, PlayCard, Shuffle
from skirmish.tabletop.aids.editing import PutAid
from skirmish.tabletop.aids.rolling import RollDice
from skirmish.tabletop.aids.rulers import Ruler
from skirmish.tabletop.aids.solo import PickUnit
from skirmish.tabletop.aids.templates import Template
from skirmish.tabletop.commands import MoveFigures, Placement, SetMark
from skirmish.tabletop.figures import FACE_DOWN
from skirmish.tabletop.free_profile import FreeProfile
from tests.free.tables import RIDERS, begin
from tests.link.laptops import QUICK, SEED, any_answer, battle, saved_replay

# Every secret word has "secret" in it.
SPIES = {
    "name": "Spies",
    "figures": [
        {"name": "Scout"},
        {"name": "Secret one", "id": "secret-id", "unit": "Secret unit", "wounds": 777},
        {"name": "Secret two", "notes": "secret", "stats": {"Secret": "secret"}, "base": 2},
    ],
}
ONE, TWO = "secret-id", "a2"


def move(figure, *stops):
    return MoveFigures((Placement(figure, stops, 0.0),))


def assert_no_secret(laptops, sent):
    laptops.settle()
    for data in (b"".join(filter(None, sent)), laptops.guest.session.path.read_bytes()):
        assert b"Scout" in data
        assert b"secret" not in data.lower()
        assert b",777" not in data


def test_both_play_at_once_and_end_by_consent(laptops):
    hosted, joined = laptops.start(begin(RIDERS, RIDERS, autosave=True)).sessions
    hosted.apply(move("a14", (20, 30)), 0)
    joined.apply(move("b14", (20, 10)), 1)
    joined.apply(RollDice("3d6", side=1), 1)
    joined.apply(free_commands.NextTurn(), 1)
    joined.apply(EndGame(1), 1)
    assert "ends the game" in laptops.answer_question(laptops.host, True)
    assert joined.outcome.winner == 1
    assert saved_replay(hosted) == saved_replay(joined)


def test_a_player_acts_only_for_their_own_sides(laptops):
    hosted, joined = laptops.start(begin(RIDERS, RIDERS)).sessions
    hosted.apply(free_commands.HoldInReserve(("a1",)), 0)
    hosted.apply(DrawCard(side=0), 0)
    for command in (
        move("a14", (20, 30)),
        commands.SetWounds("a14", 1),
        commands.Remove(("b1", "a2")),
        SetMark(("a2",), FACE_DOWN, False),
        BringBack(("a1",), (9, 9)),
        Copy(("a2",), (9, 9)),
        Add(0, FreeProfile(name="Cart"), (9, 9)),
        DrawCard(side=0),
        PlayCard("Playing cards", 0, 0),
    ):
        with pytest.raises(Refusal, match="only"):
            joined.apply(command, 1)
    for session, actor in ((joined, 0), (joined, None), (hosted, 1), (hosted, 0)):
        with pytest.raises(Refusal, match="only"):
            session.apply(move("b14", (20, 10)), actor)
    joined.apply(Shuffle(hands=True), 1)
    assert "shuffles" in laptops.answer_question(laptops.host, False)
    assert hosted.record.done == 3


def test_the_check_of_sides_knows_every_field_that_names_a_figure_or_a_side():
    checked = {"figure", "figures", "placements", "side"}
    harmless = """at facing loss wounds mark on height profile unit item count army winner seed deck
        card hands name value id ids expression chosen distance template percent area by angle open
        terrain length"""
    used = {field.name for kind in COMMANDS.values() for field in fields(kind)}
    assert used - checked - set(harmless.split()) == set()


def test_a_guest_cannot_fill_the_hosts_save(laptops):
    laptops.limits = replace(QUICK, save_bytes=1000)
    hosted, joined = laptops.start(begin(RIDERS, RIDERS, autosave=True)).sessions
    with pytest.raises(Refusal, match="too large to send"):
        joined.apply(RollDice(name="x" * 5000), 1)
    with pytest.raises(Refusal, match="save has grown"):
        joined.apply(RollDice(), 1)
    assert hosted.record.done == 1


def test_two_share_a_table_of_one_side(laptops):
    hosted, joined = laptops.start(begin(RIDERS, autosave=True), sides=[0]).sessions
    hosted.apply(move("a14", (20, 30)), 0)
    joined.apply(move("a14", (20, 10)), 0)
    assert hosted.battle.figures["a14"].at == joined.battle.figures["a14"].at == (20, 10)


def table_with_history():
    """A table on which two pieces were played with, and then turned face down."""
    session = begin(SPIES, RIDERS, autosave=True)
    for command in (
        commands.Remove(("a1",)),
        PickUnit(0),
        BringBack(("a1",), (5, 5)),
        move(ONE, (20, 30)),
        commands.SetWounds(ONE, 700),
        PutAid(Template("circle", (20, 30), 5)),
        PutAid(Ruler(ONE, (1, 1))),
        free_commands.HoldInReserve((TWO,)),
        BringBack((TWO,), (30, 30)),
        SetMark((ONE, TWO), FACE_DOWN),
    ):
        session.apply(command, 0)
    return session


def test_face_down_pieces_never_leave_the_host(laptops, sent):
    hosted, joined = laptops.start(table_with_history()).sessions
    hidden = [
        (f.label, f.at, f.base.length) for f in joined.battle.figures.values() if f.is_face_down
    ]
    assert hidden == [("Hidden piece", (20, 30), 1), ("Hidden piece", (30, 30), 2)]
    laptops.host.show(Gesture(held=((ONE, (3, 3), 0),)))
    for command in (
        move(ONE, (22, 30)),
        commands.SetWounds(ONE, 5),
        free_commands.SetUnit((ONE,), "Secret band"),
        free_commands.SetCard((TWO,), FreeProfile(name="Secret three")),
        Copy((ONE,), (9, 9)),
        PutAid(Template("circle", (22, 30), 5)),
        free_commands.HoldInReserve((TWO,)),
        BringBack((TWO,), (30, 20)),
        commands.Remove((TWO,)),
    ):
        hosted.apply(command, 0)
    assert_no_secret(laptops, sent)
    assert laptops.guest.gesture.held == (("hidden-1", (3, 3), 0),)
    joined.apply(PutAid(Ruler("b1", "hidden-1")), 1)
    assert Ruler("b1", ONE) in hosted.battle.items.values()
    laptops.guest.close()
    laptops.open_guest()
    assert_no_secret(laptops, sent)
    places = [sorted(f.at for f in each.battle.figures.values()) for each in laptops.sessions]
    assert places[0] == places[1]


def test_pieces_that_begin_face_down_never_leave_the_host(laptops, sent):
    conditions = [{"figure": ONE, "marks": [FACE_DOWN]}]
    conditions.append({"figure": "Secret two", "marks": [FACE_DOWN], "reserve": True})
    laptops.start(begin(sides=[{"army": SPIES, "conditions": conditions}, {"army": RIDERS}]))
    assert_no_secret(laptops, sent)
    assert [each.label for each in laptops.guest.session.battle.reserve(0)] == ["Hidden piece"]


def test_a_piece_that_is_turned_up_is_shown_and_keeps_its_ruler(laptops):
    hosted, joined = laptops.start(table_with_history()).sessions
    hosted.apply(SetMark((ONE,), FACE_DOWN, False), 0)
    laptops.settle()
    for table in (joined.battle, Session.open(joined.path, autosave=False).battle):
        assert table.figures[ONE] == hosted.battle.figures[ONE]
        assert len(table.figures) == len(hosted.battle.figures)
        assert Ruler(ONE, (1, 1)) in table.items.values()
    for _ in range(2):  # the second goes back to before the guest came
        hosted.undo()
        laptops.answer_question(laptops.guest, True)
    assert joined.battle.figures == hosted.battle.figures
    assert read_save(joined.path).record.figures() == hosted.battle.figures


def test_each_sees_only_their_own_hand(laptops):
    hosted, joined = laptops.start(begin(RIDERS, RIDERS)).sessions
    deck = Deck("Orders", ("Charge", "Hold", "Flee", "Hide"))
    hosted.apply(PutAid(deck), 0)
    for session, side in ((hosted, 0), (hosted, 0), (joined, 1)):
        session.apply(DrawCard("Orders", side), side)
    for table in (joined.battle, Session.open(joined.path, autosave=False).battle):
        assert table.items[deck.pile_id(0)].cards == (UNKNOWN_CARD,) * 2
        assert (deck.count_held(table, 0), deck.count_left(table)) == (2, 1)
        assert deck.pile(table, 1) == deck.pile(hosted.battle, 1)
    card = deck.pile(hosted.battle, 0)[0]
    hosted.apply(PlayCard("Orders", 0, card), 0)
    laptops.settle()
    assert deck.pile(joined.battle, None) == (card,)


def test_the_seed_and_undone_dice_never_leave_the_host(laptops, sent):
    session = battle()
    for _ in range(12):
        session.answer(any_answer(session))
    session.undo()
    laptops.start(session)
    assert len(laptops.guest.session.record.actions) < len(session.record.actions)
    laptops.play(3)
    assert str(SEED).encode() not in b"".join(sent) + laptops.guest.session.path.read_bytes()


def test_a_seed_that_could_be_guessed_is_replaced_from_the_next_die_on(laptops):
    session = Session.begin(battle(autosave=False).scenario, seed=5)
    while not session.record.dice_rolled():
        session.answer(any_answer(session))
    path, rolled = session.path, session.record.dice_rolled()
    laptops.open_host(session)
    first, second = read_save(path).record.seeds
    assert (first, second[0], second[1] > 2**64) == ((0, 5), rolled, True)
