"""Victory points, prizes, reserves and events in each game (H1 to H4)."""

import pytest

from skirmish.engine.objectives import Carry, Hold, Keep
from skirmish.engine.prizes import Prize, carried_by
from skirmish.engine.reserves import Reserve
from skirmish.engine.scenario_events import ScenarioEvent
from skirmish.engine.weather import Weather
from skirmish.geometry.map import Area
from tests.house_rules.scene import GAMES, Scene, outline, scenario, spot
from tests.scenes import rewind

every_game = pytest.mark.parametrize("rules", GAMES)
CARRY = Carry(prize="the Relic", edge="south")


def with_relic(rules, objectives=((CARRY,), ()), north=(0, 0), **more):
    """A scene in which a1 stands one square south of the Relic."""
    prizes = (Prize("the Relic", spot(rules, 4, 8)),)
    return Scene(scenario(rules, [(4, 9), (0, 9)], [north], objectives, prizes=prizes, **more))


@every_game
def test_a_figure_picks_up_a_prize_and_wins_by_carrying_it_off(rules):
    scene = with_relic(rules).send("a1", 4, 8)
    assert carried_by(scene.battle, "a1")
    scene.play_to_turn(2).send("a1", 4, 9 if rules == "microbattle" else 9.3334).play_to_turn(3)
    assert (scene.battle.outcome.winner, scene.battle.outcome.reason) == (0, "objective")


@every_game
def test_a_dropped_prize_stays_down_and_an_undo_gives_it_back(rules):
    scene = with_relic(rules).send("a1", 4, 8).play_to_turn(2)
    answers = len(scene.match.answers)
    assert not carried_by(scene.pick("prize-1").play_to_turn(3).battle, "a1")
    rewind(scene.match, answers)
    assert carried_by(scene.battle, "a1")


def test_an_enemy_beside_a_prize_guards_it():
    scene = with_relic("fantasy", north=(4, 7.55)).send("a1", 4, 8.3)
    assert not carried_by(scene.battle, "a1")


@every_game
def test_points_add_up_each_turn_and_decide_the_last_one(rules):
    hold = Hold(points=outline(rules, 0, 0, 1, 1), score=2)
    scene = with_relic(rules, ((Keep(prize="the Relic", score=3),), (hold,)), turn_limit=3)
    battle = scene.send("a1", 4, 8).play_to_turn(4).battle
    assert battle.scenario.scores(battle.items) == [9, 6]
    assert (battle.outcome.winner, battle.outcome.reason) == (0, "victory-points")


@every_game
def test_a_reserve_rolls_each_turn_until_it_arrives(rules):
    staged = scenario(rules, [(4, 9), (0, 9)], [(0, 0)])
    scene = Scene(staged.with_side(0, reserves=(Reserve("Help", ("a2",), turn=2, roll=4),)))
    assert "a2" not in scene.play_to_turn(2).roll(3)
    assert "a2" in scene.play_to_turn(3).roll(4)


@every_game
def test_an_event_changes_the_weather_and_pushes_a_figure_out_of_a_new_rock(rules):
    rock = (
        Area("rock", squares=((0, 9),))
        if rules == "microbattle"
        else Area("rock", outline(rules, 0, 9, 1, 10))
    )
    event = ScenarioEvent("pick-up", "Quake", weather=(Weather("fog", max_range=2),), areas=(rock,))
    scene = with_relic(rules, events=(event,)).send("a1", 4, 8).play_to_turn(3)
    assert len(scene.reports_titled("Quake")) == 1
    assert scene.battle.weather.max_range == 2
    assert not scene.battle.terrain.is_in_solid(scene["a2"].footprint)
