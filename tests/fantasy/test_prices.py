from random import Random

import pytest

from skirmish.rules.fantasy import GAME
from skirmish.tabletop.armies import Army, Entry
from tests.fantasy.scene import DWARF, PLAIN, SEVEN, SPEARMAN, TROLL, WIZARD, figure


def army(*entries):
    return Army("Army", "fantasy", tuple(Entry(*entry) for entry in entries))


def test_f1_the_plain_figure():
    assert GAME.cost(PLAIN) == 1
    assert (PLAIN.move, PLAIN.wounds, PLAIN.save, PLAIN.range, PLAIN.damage) == (3, 1, None, 0, 1)
    assert str(GAME.odds(PLAIN, PLAIN)["kill"]) == "1/6"


@pytest.mark.parametrize(
    ("key", "values", "totals"),
    [
        ("move", [6, 9, 12, 15], [1, 2, 3, 4]),
        ("range", [3, 6, 9, 12, 15], [1, 2, 3, 4, 5]),
        ("moving_fire", ["half", "full"], [1, 2]),
        ("attack_on_the_move", [True], [1]),
        ("hit_bonus", [1, 2, 3, 4, 5], [1, 2, 4, 6, 9]),
        ("area", [1, 2, 3], [1, 3, 6]),
        ("save", [6, 5, 4, 3], [1, 2, 4, 6]),
        ("morale", [1, 2, 9], [1, 2, 9]),
        ("dodge", [1, 2, 3, 4], [1, 3, 6, 10]),
        ("wounds", [2, 3, 4, 5, 9, 10, 11, 12], [1, 2, 4, 6, 20, 25, 30, 36]),
        ("regenerates", [True], [2]),
        ("heals", [True], [2]),
        ("long_reach", [True], [1]),
        ("damage", [2, 3], [2, 6]),
        ("skirmisher", [True], [1]),
    ],
)
def test_f2_each_step_costs_the_next_price(key, values, totals):
    assert [GAME.cost(figure(**{key: value})) - 1 for value in values] == totals


def test_f2_flight_is_paid_on_the_whole_move():
    assert GAME.cost(figure(move=9, flight=True)) == 9


def test_f3_a_house_list_changes_only_the_prices_that_it_names():
    assert GAME.cost(SPEARMAN, {"long_reach": (3,)}) == 6


def test_f4_the_three_limits():
    assert GAME.problems(army((SPEARMAN, 25))) == []
    assert GAME.problems(army((SPEARMAN, 25), (PLAIN, 1))) == [
        "The army costs 101 points; the limit is 100"
    ]
    assert GAME.problems(army((TROLL, 1))) == [
        "Only 0 points go on figures of 12 or less; at least 50 must"
    ]
    dear = figure("Titan", wounds=12)
    assert GAME.problems(army((dear, 1), (PLAIN, 50))) == [
        "Titan costs 37 points; no figure may cost over 33"
    ]


def test_f4_two_limits_scale_with_the_budget_and_twelve_stays():
    assert GAME.problems(army((WIZARD, 1), (PLAIN, 25)), points=60) == [
        "Wizard costs 31 points; no figure may cost over 19.8",
        "Only 25 points go on figures of 12 or less; at least 30 must",
    ]
    assert GAME.problems(army((DWARF, 10), (TROLL, 4)), points=200) == []
    assert GAME.problems(army((TROLL, 9)), points=200) != []


@pytest.mark.parametrize("points", [20, 50, 100, 300, 1000])
def test_random_armies_are_legal_and_spend_their_points(points):
    for seed in range(60):
        made = GAME.random_army(Random(seed), points)
        assert GAME.problems(made, points) == []
        assert sum(map(GAME.cost, made.profiles)) == points


def test_f6_the_authors_seven_cost_what_the_list_says():
    assert [GAME.cost(each) for each in SEVEN] == [4, 6, 11, 24, 22, 31, 7]


def test_upgrades_that_can_do_nothing_are_named():
    idle = figure(moving_fire="half", regenerates=True, skirmisher=True)
    assert GAME.wasted(idle) == ["moving_fire", "regenerates", "skirmisher"]
    assert [GAME.wasted(each) for each in SEVEN] == [[]] * 7
