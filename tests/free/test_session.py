"""Commands on a free table, with its undo, save, replay and report."""

import math
from dataclasses import replace
from random import Random

import pytest
from pytest import approx

from skirmish.engine.free_table import EndGame
from skirmish.errors import Refusal
from skirmish.reports import transcript
from skirmish.reports.battle import report_of
from skirmish.session.replay import Replay
from skirmish.session.session import Session
from skirmish.storage.formats.scenarios import scenario_data, scenario_from
from skirmish.storage.where import Where
from skirmish.tabletop import commands, free_commands
from skirmish.tabletop.adding import Add, AddArmy, BringBack, Copy
from skirmish.tabletop.commands import MoveFigures, Placement, SetMark
from skirmish.tabletop.figures import ACTIVATED, FACE_DOWN
from skirmish.tabletop.free_commands import NextTurn
from skirmish.tabletop.free_profile import FreeProfile
from skirmish.tabletop.items import Measures
from tests.free.tables import RIDERS, begin, scenario

LANCERS, CAPTAIN = ("a1", "a2", "a3"), "a14"
CART = FreeProfile(name="Cart", base=3, width=2, shape="rectangle", wounds=5)


def move(figure, *stops, facing=0.0):
    return MoveFigures((Placement(figure, stops, facing),))


EVERY_COMMAND = [
    move(CAPTAIN, (20, 30), (24, 24), facing=1),
    commands.SetWounds(CAPTAIN, 2),
    SetMark(LANCERS, "shaken"),
    SetMark(("b14",), FACE_DOWN),
    free_commands.SetHeight((CAPTAIN,), 3),
    free_commands.HoldInReserve(("b1", "b2", "b3")),
    free_commands.SetMeasures(Measures("centimeters", 1)),
    Add(2, CART, (10, 20), 2),
    Copy(LANCERS, (30, 20)),
    free_commands.SetCard((CAPTAIN,), CART),
    free_commands.SetUnit(("a4", "a5"), "Guard"),
    commands.Remove(("a6", "a7")),
    NextTurn(),
    BringBack(("b1", "a6"), (24, 12)),
    AddArmy(2, scenario(RIDERS).sides[0].army),
    EndGame(1),
]


def position(session):
    table = session.battle
    return dict(table.figures), table.departures, dict(table.items), table.turn, table.outcome


def last_words(session):
    report = session.battle.journal[-1].event.report()
    return report.title, report.detail


def test_every_command_is_one_undo_and_survives_a_save():
    session = begin(RIDERS, RIDERS, {}, autosave=True)
    positions = [position(session)]
    for number, command in enumerate(EVERY_COMMAND):
        session.apply(command, number % 3)
        positions.append(position(session))
    opened = Session.open(session.path, autosave=False)
    assert [each.command for each in opened.record.actions[1:]] == EVERY_COMMAND
    assert [each.side for each in opened.record.actions[1:4]] == [0, 1, 2]
    for expected in reversed(positions):
        assert position(opened) == expected
        opened.undo()
    for expected in positions:
        assert position(opened) == expected
        opened.redo()


def test_a_save_that_was_undone_and_played_on_opens_as_it_stood():
    session, random = begin(RIDERS, RIDERS, {}, autosave=True), Random(3)
    for _ in range(80):
        try:
            session.undo() if random.random() < 0.3 else session.apply(
                random.choice(EVERY_COMMAND[:-2]), 0
            )
        except Refusal:
            continue
    assert position(Session.open(session.path, autosave=False)) == position(session)


def test_the_replay_and_the_report_tell_what_was_done():
    session = begin(RIDERS, RIDERS, {})
    for command in EVERY_COMMAND:
        session.apply(command, 0)
    replay = Replay(session.record)
    assert len(replay.steps) == len(EVERY_COMMAND) + 1
    assert replay.figures_at(len(EVERY_COMMAND)) == session.battle.figures
    assert "Victory for Riders (north)" in "\n".join(transcript.as_text(replay))
    assert [side.lost[-1] for side in report_of(session.record).sides] == [1, 0, 0]


def test_a_move_is_measured_along_its_waypoints_in_the_tables_unit():
    session = begin(RIDERS)
    x, y = session.battle.figures[CAPTAIN].at
    session.apply(free_commands.SetMeasures(Measures("centimeters")), 0)
    session.apply(move(CAPTAIN, (x, y - 3), (x + 2, y - 3)), 0)
    assert last_words(session) == ("Riders moves Captain", "12.7 cm")


def test_a_new_turn_clears_only_the_activation_marks():
    session = begin(RIDERS)
    for mark in (ACTIVATED, "shaken"):
        session.apply(SetMark(LANCERS, mark), 0)
    assert last_words(session) == ("Riders marks Lancers", "shaken")
    session.apply(NextTurn(), 0)
    assert (session.battle.turn, session.battle.figures["a1"].marks) == (2, {"shaken"})


def test_the_log_does_not_name_a_piece_that_is_face_down():
    session = begin(RIDERS)
    for command in (
        SetMark((CAPTAIN,), FACE_DOWN),
        move(CAPTAIN, (5, 5)),
        Copy((CAPTAIN,), (9, 9)),
    ):
        session.apply(command, 0)
        assert "Captain" not in str(last_words(session))


def test_a_copy_of_a_unit_is_a_unit_of_its_own():
    session = begin(RIDERS)
    session.apply(Copy(LANCERS, (24, 24)), 0)
    copy = session.battle.figures["a15"]
    assert (copy.label, copy.profile.unit, copy.at) == ("Rider 4", "Lancers 2", (24, 24))


def test_a_new_card_keeps_the_wounds_lost_and_changes_the_base():
    session = begin(RIDERS)
    session.apply(commands.SetWounds(CAPTAIN, 2), 0)
    session.apply(free_commands.SetCard((CAPTAIN,), CART), 0)
    cart = session.battle.figures[CAPTAIN]
    assert (cart.label, cart.wounds, cart.base.shape) == ("Cart", 4, "rectangle")


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        (move(CAPTAIN, (47.9, 5)), "wholly on the table"),
        (move(CAPTAIN, (math.nan, 5), (5, 5)), "wholly on the table"),
        (move("z9", (5, 5)), "no figure"),
        (SetMark((CAPTAIN,), " "), "name"),
        (commands.Remove((CAPTAIN, CAPTAIN)), "once"),
        (free_commands.SetHeight((CAPTAIN,), -1), "height"),
        (free_commands.SetUnit(("a1", "b1"), "Mixed"), "one side"),
        (BringBack((CAPTAIN,), (5, 5)), "in reserve"),
        (Add(0, CART, (24, 24), 500), "at most"),
        (EndGame(5), "one of the sides"),
    ],
)
def test_a_refused_command_changes_nothing(command, cause):
    session = begin(RIDERS, RIDERS)
    before = position(session)
    with pytest.raises(Refusal, match=cause):
        session.apply(command, 0)
    assert (position(session), session.can_undo) == (before, False)


def test_no_bot_plays_on_a_free_table():
    with pytest.raises(Refusal, match="no rules"):
        Session.begin(scenario(RIDERS, RIDERS), ("human", "random"))


def test_a_position_is_kept_as_a_table():
    session = begin(RIDERS, RIDERS, {})
    for command in EVERY_COMMAND[:12]:
        session.apply(command, 0)
    kept = scenario_from(scenario_data(session.as_scenario("Kept")), Where("kept.toml"))
    before, after = session.battle, Session.begin(kept, autosave=False).battle
    assert (after.measures, len(after.reserve(1))) == (before.measures, 3)
    pairs = (sorted(each.figures.values(), key=lambda it: it.at) for each in (before, after))
    for old, new in zip(*pairs, strict=True):
        assert math.cos(new.facing - old.facing) == approx(1)
        assert replace(new, id=old.id, label=old.label, facing=old.facing, spent=old.spent) == old
