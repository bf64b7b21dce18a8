"""Screens of figures, which stop a charge (F12)."""

import math
from dataclasses import replace
from random import Random

import pytest
import shapely

from skirmish.engine.answers import Move, Order
from skirmish.engine.display import Drag
from skirmish.errors import Refusal
from skirmish.rules.fantasy import GAME
from tests.fantasy.scene import PLAIN, SPEARMAN, WALKER, WIZARD, Scene, area, figure

ORC = figure("Orc", move=9)
RIDER = figure("Rider", move=12)
GUARDED = [(WIZARD, 18, 17), (SPEARMAN, 17, 20), (SPEARMAN, 19, 20)]
LINE = [(WIZARD, 18, 18.5), *((SPEARMAN, x, 20) for x in range(15, 22))]


def can_charge(scene, target, charger="a1"):
    return scene.prompt.allows(Move((Order(charger, (target,)),)))


def test_no_charge_between_two_enemies_but_either_can_be_charged():
    scene = Scene([(ORC, 18, 24)], GUARDED)
    assert can_charge(scene, "b2")
    assert can_charge(scene, "b3")
    with pytest.raises(Refusal, match="Spearman 1 blocks the charge"):
        scene.move("a1", "b1")


def test_no_charge_round_a_line_but_the_enemy_in_front_can_be_charged():
    scene = Scene([(RIDER, 18, 22)], LINE)
    assert can_charge(scene, "b5")
    with pytest.raises(Refusal, match="blocks the charge"):
        scene.move("a1", "b1")


@pytest.mark.parametrize("upgrade", ["attack_on_the_move", "flight"])
def test_flyers_and_figures_with_attack_on_the_move_pass_a_screen(upgrade):
    scene = Scene([(replace(RIDER, **{upgrade: True}), 18, 22)], LINE).move("a1", "b1")
    assert scene["a1"].touches(scene["b1"])


def test_moving_away_from_an_enemy_is_allowed():
    assert can_charge(Scene([(ORC, 18, 22)], [(WIZARD, 18, 17), (SPEARMAN, 18, 23.4)]), "b1")


@pytest.mark.parametrize(("x", "allowed"), [(19.5, False), (19.51, True)])
def test_a_gap_of_half_an_inch_blocks(x, allowed):
    scene = Scene([(ORC, 18, 24)], [(WIZARD, 18, 17), (SPEARMAN, x, 21)])
    assert can_charge(scene, "b1") == allowed


@pytest.mark.parametrize(("y", "allowed"), [(18.1, True), (18.11, False)])
def test_a_screen_counts_only_until_the_charger_is_within_an_inch_of_its_target(y, allowed):
    scene = Scene([(ORC, 18, 24)], [(WIZARD, 18, 17), (SPEARMAN, 19.2, y)])
    assert can_charge(scene, "b1") == allowed


def test_an_engaged_or_routing_enemy_is_no_screen():
    north, routing = GUARDED[:2], {"b2": {"marks": frozenset({"routing"})}}
    assert not can_charge(Scene([(ORC, 18, 24)], north), "b1")
    assert can_charge(Scene([(ORC, 18, 24), (PLAIN, 16, 20)], north), "b1")
    assert can_charge(Scene([(ORC, 18, 24)], north, changes=routing), "b1")


def test_a_move_that_is_no_charge_may_pass_a_screen():
    assert Scene([(ORC, 18, 24)], GUARDED).move("a1", (18, 18.5))["a1"].at == (18, 18.5)


def test_a_screen_blocks_a_group_until_one_of_its_chargers_engages_it():
    scene = Scene([(ORC, 18, 24), (ORC, 16.5, 24)], GUARDED[:2])
    with pytest.raises(Refusal, match="blocks the charge"):
        scene.move_group(a1="b1", a2="b1")
    scene = Scene([(ORC, 18, 24), (ORC, 17, 23.5)], [(WIZARD, 18, 18.3), (SPEARMAN, 17, 19.8)])
    assert not can_charge(scene, "b1")
    scene.move_group(a1="b1", a2="b2")
    assert scene["a1"].touches(scene["b1"])


@pytest.mark.parametrize("held", [("a1",), ("a1", "a2")])
def test_a_drag_shows_the_enemy_that_blocks_it_and_where(held):
    scene = Scene([(ORC, 18, 24), (ORC, 18, 25)], GUARDED[:2])
    preview = scene.prompt.preview(Drag(held, (18, 17)))
    assert (preview.answer, preview.blocker) == (None, "b2")
    assert preview.problem.startswith("Spearman blocks the charge")
    assert scene["a1"].changed(at=preview.paths["a1"][-1]).gap(scene["b2"]) == pytest.approx(
        0.5, abs=1e-4
    )


def is_threatened(scene, target):
    (outline,) = GAME.threat(scene.battle, scene["a1"]).charge
    return shapely.Polygon(outline).distance(shapely.Point(scene[target].at)) <= 0.5


def test_the_threat_overlay_ends_at_a_screen():
    scene = Scene([(ORC, 18, 24)], GUARDED)
    assert [is_threatened(scene, name) for name in ("b1", "b2", "b3")] == [False, True, True]
    assert is_threatened(Scene([(replace(ORC, flight=True), 18, 24)], GUARDED), "b1")


def test_the_threat_overlay_does_not_trust_a_screen_that_a_rock_leads_the_charge_round():
    north = [(WIZARD, 18, 17), (SPEARMAN, 17, 20.5)]
    scene = Scene([(RIDER, 18, 24)], north, area("rock", 14, 21.5, 19.5, 22))
    assert can_charge(scene, "b1")
    assert is_threatened(scene, "b1")


@pytest.mark.parametrize("seed", range(20))
def test_the_nearest_enemy_can_be_charged_and_the_overlay_shows_all_that_can(seed):
    random = Random(seed)
    spots = random.sample([(x, y) for x in range(10, 27, 2) for y in range(12, 21, 2)], 10)
    north = [(WALKER, x + random.random(), y + random.random()) for x, y in spots]
    scene = Scene([(RIDER, 18, 23)], north)
    enemies = sorted(scene.battle.armies[1], key=lambda name: math.dist(scene[name].at, (18, 23)))
    assert can_charge(scene, enemies[0])
    assert all(is_threatened(scene, name) for name in enemies if can_charge(scene, name))
