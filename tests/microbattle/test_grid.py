import pytest
import shapely

from skirmish.engine.answers import Aim
from skirmish.engine.display import TipRow
from skirmish.errors import Refusal
from skirmish.geometry.grid import squares_crossed
from skirmish.geometry.map import Area
from skirmish.rules.microbattle import GAME
from skirmish.rules.microbattle.profile import unit_of
from tests.microbattle.scene import HIT, NORTH_RESERVE, Scene, facing, ground, melee


def sees(there, *areas, south=(), **options):
    """Whether modern artillery at (2, 7) can attack a unit."""
    units = [("modern-artillery", 2, 7), *south]
    return Scene(units, [("infantry", *there)], *areas, at="combat", **options).targets("a1") == [
        "b1"
    ]


def test_m5_a_square_holds_one_unit_and_nobody_passes_through():
    scene = Scene([("infantry", 0, 9), ("infantry", 0, 8)], [("infantry", 1, 9)])
    with pytest.raises(Refusal, match="Infantry 2 is in that square"):
        scene.send("a1", 0, 8)
    for beyond in ((0, 7), (2, 9), (1, 8)):
        with pytest.raises(Refusal, match="in the way"):
            scene.send("a1", *beyond)


def test_m6_steps_go_along_rows_and_columns():
    assert sees((5, 4))
    assert not sees((6, 4))
    assert Scene([("infantry", 4, 5)], [("infantry", 5, 4)], at="combat").targets("a1") == []
    with pytest.raises(Refusal, match="at most 2 squares"):
        Scene([("infantry", 4, 8)], NORTH_RESERVE).send("a1", 6, 6)


def test_m6_with_the_option_a_diagonal_is_one_step():
    assert sees((7, 1), diagonals=True)
    scene = Scene([("infantry", 4, 8)], [("infantry", 6, 6)], diagonals=True)
    assert scene.send("a1", 5, 7).roll(1).done().targets("a1") == ["b1"]


@pytest.mark.parametrize(
    ("attacker", "needs"),
    [((4, 6), 4), ((5, 5), 4), ((3, 5), 4), ((5, 6), 4), ((6, 5), 5), ((3, 4), 5), ((4, 2), 5)],
)
def test_m7_the_front_is_the_quarter_ahead_with_its_diagonals(attacker, needs):
    scene = Scene([("riflemen", *attacker)], [("infantry", 4, 4)], at="combat")
    assert scene.aim(a1="b1").roll(HIT).prompt.needs == needs


@pytest.mark.parametrize(("way", "needs"), [("south", 4), ("east", 5), ("north", 5), ("west", 5)])
def test_m7_a_unit_faces_one_of_four_ways(way, needs):
    assert melee(changes={"b1": facing(way)}).roll(HIT).prompt.needs == needs


def test_m7_turning_is_free_and_is_not_moving():
    scene = Scene([("early-artillery", 4, 5)], [("infantry", 4, 3)])
    scene.send("a1", 4, 5, **facing("west")).send("a1", 4, 5, facing=0.3)
    assert (scene.facing_of("a1"), scene["a1"].facing, scene["a1"].marks) == ("east", 0, set())
    assert scene.done().targets("a1") == ["b1"]


def test_m7_a_unit_that_moves_faces_the_nearest_enemy_and_can_still_turn():
    scene = Scene([("infantry", 4, 6)], [("infantry", 6, 5), ("infantry", 4, 1)])
    assert scene.send("a1", 4, 5).roll(1).facing_of("a1") == "east"
    assert scene.send("a1", 4, 5, **facing("north")).facing_of("a1") == "north"


@pytest.mark.parametrize(
    ("kind", "effects"),
    [
        ("wood", ["rough", "cover", "blocks sight"]),
        ("town", ["rough", "cover", "blocks sight"]),
        ("works", ["cover"]),
        ("marsh", ["rough"]),
        ("river", ["rough"]),
        ("hill", ["high ground", "blocks sight"]),
    ],
)
def test_m8_each_kind_of_ground_does_what_its_label_says(kind, effects):
    assert GAME.effects(ground(kind)) == effects
    assert sees((2, 4), ground(kind, (2, 5))) == ("blocks sight" not in effects)
    defense = melee("infantry", "infantry", ground(kind, (4, 4))).roll(HIT).prompt
    assert defense.needs == 4 - ("cover" in effects) - ("high ground" in effects)
    scene = Scene([("infantry", 4, 8)], NORTH_RESERVE, ground(kind, (4, 7)))
    assert ((4, 6) in scene.prompt.routes(scene["a1"])) == ("rough" not in effects)


def shot_over(shooter, *areas, friends=(("infantry", 2, 6),), enemies=()):
    """a1 at (2, 7) is to attack, with b1 at (2, 4) beyond the others."""
    return Scene([(shooter, 2, 7), *friends], [("infantry", 2, 4), *enemies], *areas)


@pytest.mark.parametrize(
    ("shooter", "hill", "fires"),
    [("riflemen", (0, 0), False), ("riflemen", (2, 7), True), ("early-artillery", (0, 0), True)],
)
def test_m8_artillery_and_units_on_hills_fire_over_friends(shooter, hill, fires):
    scene = shot_over(unit_of(shooter, stands_to_attack=True), ground("hill", hill))
    threat = shapely.Polygon(GAME.threat(scene.battle, scene["a1"]).shot[0])
    assert threat.contains(shapely.Point(2.5, 4.5)) == fires
    assert scene.done().targets("a1") == ["b1"] * fires


def test_m8_nobody_fires_over_an_enemy_or_a_wood():
    hill = ground("hill", (2, 7))
    screened = shot_over("early-artillery", hill, enemies=[("infantry", 2, 5)])
    assert screened.done().targets("a1") == ["b2"]
    assert shot_over("early-artillery", hill, ground("wood", (2, 5))).done().targets("a1") == []


@pytest.mark.parametrize(
    ("row", "hills", "needs"),
    [(5, [(4, 4)], 3), (5, [(4, 4), (4, 5)], 4), (5, [(4, 5)], 4), (6, [(4, 4)], 4)],
)
def test_m8_a_hill_helps_only_against_an_adjacent_attacker_below(row, hills, needs):
    scene = Scene([("riflemen", 4, row)], [("infantry", 4, 4)], ground("hill", *hills), at="combat")
    words = "3+ (+1 uphill)" if needs == 3 else "4+"
    assert scene.prompt.tip(Aim("a1", "b1")).rows[1] == TipRow(f"It defends on {words}")
    assert scene.aim(a1="b1").roll(HIT).prompt.needs == needs
    assert (scene.roll(6).due, scene.prompt.needs) == ("retreat", needs)


def test_m8_the_ground_at_either_end_does_not_block_sight():
    assert sees((2, 4), ground("wood", (2, 4), (2, 7)))


def test_m8_grazing_a_corner_does_not_block():
    assert sees((4, 5), ground("wood", (3, 7), (2, 6), (4, 6), (3, 5)))
    assert not sees((4, 5), ground("wood", (3, 6)))


def test_m8_sight_agrees_with_plane_geometry():
    offsets = [(x, y) for x in range(-5, 6) for y in range(-5, 6)]
    insides = [shapely.box(x - 0.499, y - 0.499, x + 0.499, y + 0.499) for x, y in offsets]
    for end in set(offsets) - {(0, 0)}:
        cut = shapely.intersects(shapely.LineString([(0, 0), end]), insides)
        expected = {square for square, hit in zip(offsets, cut, strict=True) if hit}
        assert set(squares_crossed(*end)) == expected - {(0, 0), end}


def test_t6_an_area_may_override_its_kind_or_be_an_outline():
    lake = ground("river", (4, 7), solid=True)
    with pytest.raises(Refusal, match="cannot stand there"):
        Scene([("infantry", 4, 8)], NORTH_RESERVE, lake).send("a1", 4, 7)
    assert sees((2, 4), ground("hill", (2, 5), high=False))
    assert not sees((2, 4), Area("wood", ((1, 5), (4, 5), (4, 6), (1, 6))))
