"""The proposed formation, fixed places, and rearranging an army before the first turn (T7)."""

from collections import Counter
from random import Random

import pytest
import shapely

from skirmish.engine.answers import Done, Move, Order
from skirmish.engine.display import Drag
from skirmish.engine.match import Match
from skirmish.engine.scenario import Scenario, Side
from skirmish.errors import Refusal
from skirmish.geometry.base_index import linked_to
from skirmish.geometry.map import EDGES, OPPOSITE, Area, Map
from skirmish.geometry.random_terrain import blob
from skirmish.rules.fantasy import GAME
from skirmish.tabletop.armies import Army, Entry
from tests.fantasy.scene import ARCHER, PLAIN, SPEARMAN, area, box, figure

LEVY = Army("Levy", "fantasy", (Entry(ARCHER, 4), Entry(SPEARMAN, 8), Entry(figure(base=2))))


def begin(army=LEVY, *areas, edge="south", **side):
    sides = Side(army, edge, **side), Side(LEVY, OPPOSITE[edge])
    scenario = Scenario("fantasy", "Test", Map("Table", areas=areas), sides, GAME.options_type())
    return Match(GAME, scenario, None)


def place(match, name, spot):
    match.answer(Move((Order(name, (spot,)),)))


@pytest.mark.parametrize("edge", EDGES)
def test_t7_the_formation_is_one_group_in_the_strip_with_shooters_behind(edge):
    battle = begin(edge=edge).battle
    army = battle.armies[0]
    depth = {name: battle.map.depth(each.at, edge) for name, each in army.items()}
    assert all(each.radius <= depth[name] <= 6 - each.radius for name, each in army.items())
    assert depth["a1"] < depth["a5"]
    assert linked_to("a1", battle.bases.links(army, 1)) == set(army)


@pytest.mark.parametrize(
    ("count", "ranks"), [(10, [10]), (12, [12]), (13, [10, 3]), (21, [10, 11])]
)
def test_t7_nobody_is_left_to_stand_in_a_rank_almost_alone(count, ranks):
    army = Army("Line", "fantasy", (Entry(SPEARMAN, count),))
    depths = Counter(each.at[1] for each in begin(army).battle.armies[0].values())
    assert [depths[depth] for depth in sorted(depths)] == ranks


@pytest.mark.parametrize("seed", range(10))
def test_t7_nobody_is_deployed_in_solid_terrain(seed):
    random = Random(seed)
    rocks = [Area("rock", blob(random, (random.uniform(8, 28), 32), 3.5)) for _ in range(3)]
    solid = shapely.union_all([shapely.Polygon(rock.points) for rock in rocks])
    for each in begin(LEVY, *rocks).battle.armies[0].values():
        assert solid.distance(shapely.Point(each.at)) >= each.radius - 1e-6


def test_t7_a_player_may_rearrange_within_the_zone():
    match = begin(LEVY, area("rock", 30, 31, 34, 35))
    place(match, "a1", (3, 33))
    assert match.battle.figures["a1"].at == (3, 33)
    for spot, reason in [((5, 30.4), "zone"), ((32, 33), "solid"), ((3.5, 33), "overlap Archer 1")]:
        with pytest.raises(Refusal, match=reason):
            place(match, "a2", spot)
    match.answer(Done())
    assert match.prompt.side == 1


def test_t7_a_base_dropped_on_the_rim_of_another_slides_beside_it():
    match = begin()
    place(match, "a1", (3, 33))
    assert match.prompt.preview(Drag(("a2",), (3.7, 33))).paths["a2"] == ((4, 33),)


def test_t7_a_scenario_may_draw_its_own_zone():
    for each in begin(zone=box(10, 15, 20, 22)).battle.armies[0].values():
        assert shapely.box(10, 15, 20, 22).contains(
            shapely.Point(each.at).buffer(each.radius - 1e-6)
        )


def test_t7_an_army_that_cannot_fit_is_refused():
    assert len(begin(Army("Mob", "fantasy", (Entry(PLAIN, 216),))).battle.armies[0]) == 216
    with pytest.raises(Refusal, match="217 figures of Mob do not fit"):
        begin(Army("Mob", "fantasy", (Entry(PLAIN, 217),)))


@pytest.mark.parametrize(
    ("places", "reason"),
    [
        (((9, 9),), "2 figures but 1 place"),
        (((9, 9), (9.9, 9)), "would overlap Plain 1"),
        (((9, 9), (0.4, 9)), "wholly on the table"),
    ],
)
def test_t2_fixed_places_must_be_possible(places, reason):
    with pytest.raises(Refusal, match=reason):
        begin(Army("Pair", "fantasy", (Entry(PLAIN, 2),)), places=places)


def test_fixed_places_skip_deployment():
    match = begin(Army("One", "fantasy", (Entry(PLAIN),)), places=((18, 5.5),))
    assert match.prompt.side == 1
    assert [disc.figure_id for disc in match.battle.bases.under((18, 5.5), 0.5)] == ["a1"]


@pytest.mark.parametrize("depth", [8, 10, 12, 14])
def test_t7_armies_on_a_small_table_begin_apart_and_each_in_its_own_half(depth):
    sides = Side(LEVY, "south"), Side(LEVY, "north")
    scenario = Scenario("fantasy", "Test", Map("Tray", 24, depth), sides, GAME.options_type())
    south, north = (army.values() for army in Match(GAME, scenario, None).battle.armies)
    fronts = min(a.at[1] - a.radius for a in south), max(b.at[1] + b.radius for b in north)
    assert fronts[0] - fronts[1] >= 3


def test_t7_a_refusal_says_who_has_no_room():
    giant = Army("Giants", "fantasy", (Entry(figure("Giant", base=7)),))
    with pytest.raises(Refusal, match="The only figure of Giants does not fit"):
        begin(giant)
    sides = Side(giant, "south", ((9, 9),)), Side(giant, "north", ((9, 12),))
    with pytest.raises(Refusal, match="Giant would overlap the enemy's Giant"):
        Match(GAME, Scenario("fantasy", "Test", Map("Table"), sides, GAME.options_type()), None)


@pytest.mark.parametrize(
    ("base", "count", "zone"),
    [(4, 1, (15, 30, 21, 36)), (1, 9, (9, 30, 12, 33)), (1, 3, (9, 30, 10.5, 36))],
)
def test_t7_an_army_that_only_just_fits_its_zone(base, count, zone):
    army = Army("Tight", "fantasy", (Entry(figure(base=base), count),))
    assert len(begin(army, zone=box(*zone)).battle.armies[0]) == count
