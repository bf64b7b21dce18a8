"""Weather in the rolls, the tips and the cards of each game (H5)."""

import pytest

from skirmish.engine.answers import Aim
from skirmish.engine.weather import Weather
from skirmish.games import game_named
from tests.fantasy.scene import ARCHER, DWARF, figure
from tests.house_rules.scene import GAMES, Scene, scenario, spot
from tests.scenes import played
from tests.six_four_six.scene import SNIPER

SHOOTERS = {"fantasy": ARCHER, "six-four-six": SNIPER, "microbattle": "archers"}


def shooting(rules, *weather):
    """A scene in which a1 is asked to shoot at b1, two squares away."""
    staged = scenario(rules, [(4, 6)], [(4, 4)], profile=SHOOTERS[rules], weather=weather)
    scene = Scene(staged)
    while scene.due == "Movement" and scene.battle.turn == 1:
        scene.done()
    return scene


def needed_for_first_shot(scene):
    scene.aim(a1="b1")
    while not scene.waits_for("hit", "a1"):
        scene.aim()
    return scene.prompt.needs


@pytest.mark.parametrize("rules", GAMES)
def test_rain_makes_a_shot_harder_and_the_tip_says_so(rules):
    wet = shooting(rules, Weather("rain", shooting=-1))
    assert "−1 rain" in str(wet.prompt.tip(Aim("a1", "b1")))
    assert needed_for_first_shot(wet) == needed_for_first_shot(shooting(rules)) + 1


@pytest.mark.parametrize("rules", GAMES)
def test_fog_puts_a_target_out_of_range_and_the_card_says_so(rules):
    scene = shooting(rules, Weather("fog", max_range=1))
    assert not hasattr(scene.prompt, "targets")
    assert "(fog)" in str(game_named(rules).card(scene.battle, scene["a1"]))


@pytest.mark.parametrize("rules", GAMES)
def test_mud_shortens_a_move(rules):
    limit = 1 if rules == "microbattle" else 3
    scene = Scene(
        scenario(rules, [(4, 8), (0, 9)], [(0, 0)], weather=(Weather("mud", max_move=limit),))
    )
    if rules == "microbattle":
        assert scene.prompt.max_steps(scene["a1"]) == 1
    else:
        assert scene.send("a1", 4, 6)["a1"].at == pytest.approx(spot(rules, 4, 7), abs=1e-3)


def test_mud_does_not_slow_a_flier():
    flier, mud = figure(move=6, flight=True), (Weather("mud", max_move=3),)
    scene = Scene(scenario("fantasy", [(4, 8)], [(0, 0)], profile=flier, weather=mud))
    assert scene.send("a1", 4, 6)["a1"].at == pytest.approx(spot("fantasy", 4, 6))


@pytest.mark.parametrize("rules", ["fantasy", "microbattle"])
def test_snow_makes_morale_tests_harder(rules):
    snow = (Weather("snow", morale=-1),)
    south, north = ([(column, row) for column in range(2, 6)] for row in (5, 4))
    profile = DWARF if rules == "fantasy" else None
    staged = scenario(rules, south, north, profile=profile, weather=snow)
    match = played(staged, "recruit", "recruit", seed=1)
    assert any("−1 snow" in str(line.event.report()) for line in match.battle.journal)


@pytest.mark.parametrize("rules", GAMES)
def test_bots_give_legal_answers_in_all_weather_at_once(rules):
    weather = tuple(game_named(rules).weather.values())
    staged = scenario(
        rules,
        [(3, 7), (5, 7)],
        [(3, 3), (5, 3)],
        profile=SHOOTERS[rules],
        weather=weather,
        turn_limit=4,
    )
    assert played(staged, "veteran", "recruit").battle.last_attack
