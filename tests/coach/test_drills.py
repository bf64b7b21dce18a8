from dataclasses import replace

import pytest

from skirmish.bots.bot import Mind, Passive
from skirmish.coach.practice.drill import (
    baselines_of,
    drills,
    losses_of,
    read_drill,
    script_of,
    stars,
)
from skirmish.coach.practice.exercise import FOLDER
from skirmish.coach.practice.scores import best_scores, save_score
from skirmish.coach.script import ScriptedBot
from skirmish.errors import Refusal
from skirmish.ui.coach.exercise_list import ExerciseListScreen
from tests.coach.helpers import CoachDriver, play

DRILLS = {each.name: each for each in drills()}
every_drill = pytest.mark.parametrize("drill", DRILLS.values(), ids=DRILLS)


def follow(session, script):
    player = ScriptedBot(script, Passive())
    return play(session, lambda prompt: player.decide(prompt, Mind(session.match, 0)))


def finish(driver):
    while driver.prompt:
        driver.press()
    driver.window.settle()


@every_drill
def test_the_idea_beats_doing_nothing_and_the_obvious_mistake(drill):
    baselines = baselines_of(drill, rolls=100)
    assert baselines.best.gain_over(baselines.idle).z_score > 5
    assert baselines.best.gain_over(baselines.mistake).z_score > 5
    assert [stars(baselines.score(each)) for each in (baselines.best, baselines.idle)] == [3, 0]
    assert stars(baselines.score(baselines.mistake)) <= 1


@every_drill
def test_the_player_moves_first_and_the_stored_ways_are_legal(drill):
    assert drill.begin().person_to_play
    for script in (drill.best, drill.mistake):
        given = follow(drill.begin(), script).record.answers()
        assert all(each.answer in given for each in script)


def test_the_score_does_not_depend_on_the_dice_that_were_seen():
    drill = DRILLS["spear-wall"]
    sessions = [follow(replace(drill, seed=seed).begin(), drill.best) for seed in (2, 3, 13)]
    assert len({len(each.battle.departures) for each in sessions}) > 1
    assert len({losses_of(drill, script_of(each.record), 20) for each in sessions}) == 1


def test_a_drill_is_played_scored_and_remembered(window):
    window.show(ExerciseListScreen())
    window.click("Take cover")
    driver = CoachDriver(window)
    for name in ("a1", "a2", "a3", "a4"):
        driver.drag(name, (driver[name].at[0], 10.4))
    finish(driver)
    assert window.sees("As good as the best known")
    best = best_scores()["take-cover"]
    window.click("Try again")
    finish(CoachDriver(window))
    assert window.sees("No better than doing nothing")
    assert window.sees(f"Your best is {best}")
    window.click("Close")
    assert window.sees(f"Best {best}")


def test_the_best_known_way_is_shown_and_its_score_is_not_kept(window):
    window.show(ExerciseListScreen())
    window.click("Ride by")
    finish(CoachDriver(window))
    window.click("Show me")
    assert window.sees(DRILLS["ride-by"].moral)
    finish(CoachDriver(window))
    assert window.sees("As good as the best known")
    assert best_scores() == {"ride-by": 0}


def test_a_damaged_file_of_scores_is_started_afresh(home):
    home.mkdir()
    (home / "practice.json").write_bytes(b"\xff{")
    assert save_score("panic", 40)
    assert not save_score("panic", 30)
    assert best_scores() == {"panic": 40}


def test_a_misnamed_figure_is_refused(tmp_path):
    text = (FOLDER / "drills" / "bodyguard.toml").read_text("utf-8")
    (path := tmp_path / "drill.toml").write_text(text.replace("Dwarf 2", "Dwarf 3"), "utf-8")
    with pytest.raises(Refusal, match=r"best.*unknown figure"):
        read_drill(path)
