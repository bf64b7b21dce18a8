"""The commands of the play aids, on a free table and for the referee."""

import math
from dataclasses import replace

import pytest

from skirmish.errors import Refusal
from skirmish.session.session import Session
from skirmish.storage.formats.scenarios import scenario_data, scenario_from
from skirmish.storage.saves.commands import command_data
from skirmish.storage.where import Where
from skirmish.tabletop.aids.cards import PLAYING_CARDS, Deck, DrawCard, Hand, PlayCard, Shuffle
from skirmish.tabletop.aids.chance import RESULT
from skirmish.tabletop.aids.counters import Counter, SetCounter
from skirmish.tabletop.aids.editing import PutAid, RemoveAids
from skirmish.tabletop.aids.random_tables import RandomTable, RollOnTable
from skirmish.tabletop.aids.rolling import RollAgain, RollDice, RollScatter, SavedRoll
from skirmish.tabletop.aids.rulers import Ruler
from skirmish.tabletop.aids.solo import AskOracle, PickUnit
from skirmish.tabletop.aids.templates import ObjectiveMarker, Ring, Template
from skirmish.tabletop.aids.terrain import MoveTerrain, RemoveTerrain, SetDoor
from skirmish.tabletop.commands import SetMark
from skirmish.tabletop.figures import ACTIVATED
from skirmish.tabletop.items import items_of
from skirmish.ui.free.edits import with_sides
from tests.free.tables import RIDERS, begin, scenario
from tests.session import battles

OMENS = Deck("Omens", ("Crow", "Comet"))
AIDS = [
    PutAid(Template("circle", (9, 9), 3)),
    PutAid(Template("cone", (9, 9), 8, 3, 1), "template-1"),
    PutAid(Ruler("a1", (3, 4), sight=True)),
    PutAid(Ring("b1", 6, 90)),
    PutAid(ObjectiveMarker("A", (5, 5), side=1)),
    PutAid(Counter("Mana", shared=True)),
    PutAid(SavedRoll("Fight", "d20+3")),
    PutAid(RandomTable("Loot", "d6", ((3, "Gold"), (6, "Rats")))),
    PutAid(OMENS),
    SetCounter("Score", 2, 1),
    SetCounter("Mana", -1),
    RollDice("6d6>=4"),
    RollAgain((0, 5)),
    RollScatter("2d6", "template-1"),
    RollOnTable("Loot"),
    DrawCard(),
    DrawCard("Omens", 1),
    DrawCard("Omens", 1),
    PlayCard("Omens", 1, 0),
    Shuffle("Omens"),
    AskOracle(75),
    PickUnit(1),
    RemoveAids(("ruler-1", "deck-1")),
]
WOOD = {"kind": "wood", "points": [[10, 10], [14, 10], [14, 12], [10, 12]]}
DOOR = {"kind": "door", "line": [[20, 20], [22, 20]]}
MAP = {"width": 48, "height": 48, "areas": [WOOD, DOOR]}


def position(session):
    return session.battle.items, session.battle.map, len(session.battle.journal)


@pytest.mark.parametrize("rules", ["free", "fantasy", "six-four-six", "microbattle"])
def test_every_command_is_one_undo_and_survives_a_save(rules):
    if free := rules == "free":
        session = begin(RIDERS, RIDERS, autosave=True, map=MAP)
    else:
        session = battles.begin(rules)
    terrain = [MoveTerrain(0, (2, 3), 1), SetDoor(1), RemoveTerrain(0)] * free
    positions = [position(session)]
    for command in AIDS + terrain:
        session.apply(command, 1 if free else None)
        positions.append(position(session))
    opened = Session.open(session.path, autosave=False)
    assert [each.command for each in opened.record.actions if each.command] == AIDS + terrain
    for expected in reversed(positions[1:]):
        assert position(opened) == expected
        opened.undo()
    assert position(opened) == positions[0]


@pytest.mark.parametrize("command", [RollDice("20d20"), DrawCard(), AskOracle(), PickUnit()])
def test_an_undo_gives_no_new_result_whatever_is_done_in_between(command):
    session = begin(RIDERS, RIDERS)
    session.apply(command, 0)
    first = session.battle.items[RESULT]
    assert "seed" not in command_data(session.record.actions[-1].command)
    session.undo()
    session.apply(SetCounter("Score", 1), 0)
    session.apply(replace(command, seed=99), 0)
    assert session.battle.items[RESULT] == first


def test_a_second_roll_changes_only_the_chosen_dice():
    session = begin(RIDERS)
    session.apply(RollDice("4d1000"), 0)
    before = session.battle.items[RESULT].throws
    session.apply(RollAgain((1, 3)), 0)
    after = session.battle.items[RESULT].throws
    assert [old == new for old, new in zip(before, after, strict=True)] == [1, 0, 1, 0]
    assert after[1].before == before[1].numbers[0]


def test_a_deck_deals_each_card_once_and_a_shuffle_leaves_the_hands():
    session = begin(RIDERS, RIDERS)
    for side in [None] * 50 + [1, 1]:
        session.apply(DrawCard(side=side), 0)
    table = session.battle
    assert sorted(PLAYING_CARDS.pile(table, None) + PLAYING_CARDS.pile(table, 1)) == [*range(52)]
    with pytest.raises(Refusal, match="run out"):
        session.apply(DrawCard(), 0)
    session.apply(Shuffle(), 0)
    assert len(PLAYING_CARDS.left(table)) == 50


def test_a_card_in_a_hand_is_known_only_to_its_hand():
    session = begin(RIDERS, RIDERS)
    session.apply(PutAid(OMENS), 0)
    session.apply(DrawCard("Omens", 1), 1)
    (hand,) = items_of(session.battle.items, Hand).values()
    line = session.battle.journal[-1]
    assert hand.side == 1
    assert OMENS.cards[hand.cards[0]] not in repr((line.event, line.items))


def test_scatter_moves_a_template_by_the_roll_in_the_tables_unit_unless_it_hits():
    session, hits = begin(RIDERS, options={"unit": "centimeters"}), 0
    for _ in range(60):
        session.apply(PutAid(Template("circle", (24, 24), 3)), 0)
        session.apply(RollScatter("2d6", "template-1"), 0)
        dice, at = session.battle.items[RESULT], session.battle.items["template-1"].at
        hits += dice.scatter.hit
        expected = 0 if dice.scatter.hit else dice.roll.result / 2.54
        assert math.dist(at, (24, 24)) == pytest.approx(expected, abs=0.001)
        session.apply(RemoveAids(("template-1",)), 0)
    assert 10 < hits < 30


def test_the_next_unit_is_one_that_has_not_acted():
    session, picked = begin(RIDERS, RIDERS), []
    for _ in range(3):
        session.apply(PickUnit(1), 0)
        picked.append((result := session.battle.items[RESULT]).text)
        session.apply(SetMark(result.figures, ACTIVATED, True), 1)
    assert sorted(picked) == ["Captain", "Lancers", "Pikes"]
    with pytest.raises(Refusal, match="has acted"):
        session.apply(PickUnit(1), 0)


@pytest.mark.parametrize(
    ("command", "reason"),
    [
        (PutAid(Hand((1,), 0)), "cannot be put"),
        (PutAid(Ring("z9", 3)), "no figure"),
        (PutAid(ObjectiveMarker("A", (60, 1))), "on the table"),
        (RemoveAids(("measures",)), "no longer"),
        (RollAgain((0,)), "no dice"),
        (PlayCard("Playing cards", 0, 3), "not in the hand"),
        (DrawCard(side=4), "no side"),
        (SetCounter("Luck", 1), "no counter"),
        (MoveTerrain(0, (90, 0)), "off the table"),
        (SetDoor(0), "cannot be opened"),
    ],
)
def test_a_refused_command_changes_nothing(command, reason):
    session = begin(RIDERS, map=MAP)
    before = position(session)
    with pytest.raises(Refusal, match=reason):
        session.apply(command, 0)
    assert position(session) == before


def test_a_saved_table_keeps_what_was_prepared_and_not_what_was_rolled():
    session = begin(RIDERS, RIDERS)
    for command in AIDS[:-1]:
        session.apply(command, 0)
    again = scenario_from(scenario_data(session.as_scenario("Again")), Where("again.toml"))
    kinds = {each.kind for each in again.items}
    assert kinds == {"template", "marker", "counter", "roll", "table", "deck"}


def test_a_bad_item_in_a_scenario_is_refused_with_its_place():
    with pytest.raises(Refusal, match=r"table.toml.*is not understood"):
        scenario(RIDERS, items=[{"kind": "roll", "name": "Fight", "dice": "d20+banana"}])


def test_a_markers_side_counts_from_one_in_a_file_and_must_exist():
    well = {"kind": "marker", "name": "Well", "at": [5, 5], "side": 2}
    table = scenario(RIDERS, RIDERS, items=[well])
    assert table.items[0].side == 1
    assert scenario_data(table)["items"][0]["side"] == 2
    assert scenario_from(scenario_data(with_sides(table, 1)), Where("")).items[0].side is None
    for side in (0, 3):
        with pytest.raises(Refusal, match=r"item 1.*from 1 to 2"):
            scenario(RIDERS, RIDERS, items=[well | {"side": side}])
