"""A table with no rules: any number of sides, any shape of base, and commands."""

import math
from dataclasses import dataclass

import pytest
from pytest import approx

from skirmish.errors import Refusal
from skirmish.geometry.bases import Base
from skirmish.geometry.map import Area, Map
from skirmish.tabletop.adding import Add
from skirmish.tabletop.aids.rolling import RollDice
from skirmish.tabletop.commands import Remove, SetMark
from skirmish.tabletop.figures import Profile
from skirmish.tabletop.table import Table
from tests.by_hand import place, turn

SIDES = [("Red", "south"), ("Blue", "north"), ("Green", "west")]
ROCK = Area("rock", ((20, 20), (24, 20), (24, 24), (20, 24)))
SCOUT = Profile(name="Scout")


@dataclass(frozen=True, kw_only=True)
class Cart(Profile):
    name: str = "Cart"

    def make_base(self):
        return Base(4, 2, "rectangle")


def table_after(*commands):
    table = Table(Map("Yard", areas=(ROCK,)), SIDES)
    for command in commands:
        command.apply(table, "Ann")
    return table


def test_each_of_three_sides_gets_its_own_ids_and_faces_away_from_its_edge():
    table = table_after(*(Add(side, SCOUT, (5 + 2 * side, 5)) for side in range(3)))
    facings = {name: figure.facing for name, figure in table.figures.items()}
    assert facings == {"a1": -math.pi / 2, "b1": math.pi / 2, "c1": 0}
    assert table.journal[-1].event.title == "Ann adds Scout"
    assert table.journal[-1].event.detail == "to Green"


def test_an_id_and_a_label_are_never_given_twice():
    table = table_after(Add(2, SCOUT, (5, 5)), Remove(("c1",)), Add(2, SCOUT, (5, 5)))
    assert [(each.id, each.label) for each in table.figures.values()] == [("c2", "Scout 2")]


def test_any_word_is_a_mark_and_dice_go_in_the_journal():
    table = table_after(Add(0, SCOUT, (5, 5)), SetMark(("a1",), "pinned"), RollDice("3d20"))
    assert table.figures["a1"].marks == {"pinned"}
    assert len(table.journal[-1].event.rolls[0].dice) == 3


def test_an_oblong_base_that_turns_makes_and_ends_contacts():
    table = table_after(Add(2, Cart(), (10, 10)), Add(0, SCOUT, (10, 12.5)))
    for facing, foes in [(0, []), (math.pi / 2, ["c1"]), (math.pi, [])]:
        turn("c1", facing).apply(table, "Ann")
        assert [foe.id for foe in table.foes(table.figures["a1"])] == foes


def test_a_round_base_can_touch_the_long_side_of_an_oblong_one():
    table = table_after(Add(2, Cart(), (10, 10)), Add(0, SCOUT, (10, 11.5)))
    cart, scout = table.figures.values()
    assert cart.gap(scout) == approx(0)


@pytest.mark.parametrize(
    ("command", "reason"),
    [
        (place("a1", (11.9, 11.4)), "Scout would overlap the enemy's Cart"),
        (turn("c1", math.pi / 2), "Cart would overlap the enemy's Scout"),
        (place("c1", (1.9, 10)), "Cart would not be wholly on the table"),
        (place("c1", (18.1, 22)), "Cart would stand in solid terrain"),
        (Add(3, SCOUT, (3, 3)), "must join one of the sides"),
    ],
)
def test_a_refused_command_changes_nothing(command, reason):
    table = table_after(Add(2, Cart(), (10, 10)), Add(0, SCOUT, (10, 11.5)))
    before = dict(table.figures), len(table.journal)
    with pytest.raises(Refusal, match=reason):
        command.apply(table, "Ann")
    assert (table.figures, len(table.journal)) == before


@pytest.mark.parametrize("at", [(10, 1), (18, 22), (22, 19)])
def test_an_oblong_base_can_lie_against_an_edge_or_a_rock(at):
    assert table_after(Add(2, Cart(), at)).figures["c1"].at == at
