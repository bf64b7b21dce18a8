"""Replays, their transcripts and the example battles."""

import json
import math
from dataclasses import replace

import pytest

from skirmish.bots.play import play_out
from skirmish.cli import main
from skirmish.engine.dice import SeededDice
from skirmish.engine.match import Match
from skirmish.files import catalog
from skirmish.files.saves import library
from skirmish.files.saves.reading import read_save
from skirmish.games import bot_named, game_named, game_names
from skirmish.play.recording import save_match
from skirmish.play.replay import Replay
from skirmish.play.sitting import Sitting
from skirmish.play.thinking import think
from tests.play.battles import act, begin, every_game, finish, in_turn, scenario_of, story

BOTS = ("recruit", "random")


@every_game
def test_a_replay_shows_the_figures_as_they_stood_and_runs_no_rules(game, monkeypatch):
    sitting, stood = begin(game, BOTS), {}
    while sitting.prompt:
        if act(sitting).battle.turn and not sitting.battle.untold:
            stood[len(sitting.battle.journal) - 1] = dict(sitting.battle.figures)
    monkeypatch.setattr(type(sitting.game), "steps", {})
    replay = Replay(read_save(sitting.path).record)
    assert len(stood) > 10
    assert {line: replay.figures_at(replay.step_of(line)) for line in stood} == stood
    assert list(replay.turn_starts) == list(range(sitting.outcome.turns + 1))


@every_game
def test_a_simulated_match_is_saved_as_a_sitting_would_save_it(game, tmp_path):
    rules = game_named(game)
    match = Match(rules, scenario_of(game), SeededDice(1))
    play_out(match, [bot_named(rules, name) for name in BOTS], 1)
    save_match(match, 1, BOTS, path := tmp_path / "one.skirmish")
    assert story(Sitting.open(path)) == story(finish(begin(game, BOTS, autosave=False)))


def test_a_seed_gives_one_battle_whether_simulated_or_resumed_and_thought_of_elsewhere():
    rules, players = game_named("fantasy"), ("recruit", "recruit")
    scenario = replace(catalog.load_scenario(rules.first_scenario), turn_limit=2)
    match, sitting = Match(rules, scenario, SeededDice(1)), Sitting.begin(scenario, players, 1)
    play_out(match, [bot_named(rules, name) for name in players], 1)
    while sitting.prompt:
        sitting.give(think(sitting.question()))
        sitting = Sitting.open(sitting.path)
    assert any(checkpoint.midway for checkpoint in sitting.record.checkpoints())
    assert sitting.match.answers == match.answers


def test_taking_over_starts_a_new_battle_with_the_same_dice():
    original = finish(begin(players=BOTS))
    saved, replay = original.path.read_bytes(), Replay(original.record)
    sitting = replay.take_over(replay.turn_starts[3])
    assert (sitting.battle.turn, sitting.person_to_play) == (3, True)
    sitting.set_players(BOTS)
    assert story(finish(sitting)) == story(original)
    assert original.path.read_bytes() == saved
    assert replay.take_over(len(replay.steps) - 1).prompt
    assert replay.take_over(0).battle.figures == replay.figures_at(0)


def printed(capsys, *arguments):
    assert main(["replay", *map(str, arguments)]) == 0
    return capsys.readouterr().out


@every_game
def test_the_json_follows_every_figure_from_its_deployment(game, capsys):
    sitting = finish(begin(game, ("random", "recruit")))
    data, outcome = json.loads(printed(capsys, sitting.path, "--json")), sitting.outcome
    assert data["rules"] == game
    assert data["result"] == {key: getattr(outcome, key) for key in ("winner", "reason", "turns")}
    first, *steps = data["steps"]
    assert first["phase"] == "deployment" != steps[0]["phase"]
    spots = {each["id"]: [each["x"], each["y"]] for each in first["figures"]}
    for step in steps:
        for move in step["moves"]:
            assert math.dist(move["path"][0], spots[move["figure"]]) < 1e-6
            spots[move["figure"]] = move["path"][-1]
        for each in step["figures"]:
            assert math.dist([each["x"], each["y"]], spots[each["id"]]) < 1e-6
            assert isinstance(each["x"], int) == sitting.game.grid
    assert [each["id"] for each in steps[-1]["figures"]] == list(sitting.battle.figures)
    roll = next(roll for step in steps for roll in step["rolls"] if roll["for"] == "hit")
    assert {"figure", "target", "needs", "dice", "passed"} <= roll.keys()


def test_an_unfinished_battle_prints_without_what_was_undone(capsys):
    sitting = in_turn(begin(), 3)
    while sitting.battle.turn == 3:
        sitting.undo()
    text = printed(capsys, sitting.name, "--text")
    assert "\nTurn 2\n" in text
    assert "Turn 3" not in text
    assert text.endswith("The battle is not over\n")
    assert json.loads(printed(capsys, sitting.path, "--json"))["result"] is None


@pytest.mark.parametrize("wanted", ["nothing", "x" * 5000, ".", __file__])
def test_what_is_not_a_save_is_one_line_and_status_2(wanted, capsys):
    assert main(["replay", wanted, "--json"]) == 2
    out, error = capsys.readouterr()
    assert (out, error.count("\n")) == ("", 1)


def test_the_report_command_writes_a_page_with_real_pictures(tmp_path, capsys):
    printed(capsys, in_turn(begin()).path, "--report", page := tmp_path / "report.html")
    assert page.read_text("utf-8").count('src="data:image/') == 2


def test_there_is_an_example_of_each_game():
    assert sorted(each.rules for each in library.examples()) == sorted(game_names())


@pytest.mark.parametrize("example", library.examples(), ids=lambda each: each.path.stem)
def test_an_example_replays_and_can_be_played_on_without_being_changed(example):
    saved, sitting = example.path.read_bytes(), Sitting.open(example.path)
    assert (sitting.outcome, sitting.notices) == (example.outcome, [])
    replay = Replay(sitting.record)
    assert act(replay.take_over(replay.turn_starts[2]), 5).path.parent == library.folder()
    assert sitting.undo()
    assert example.path.read_bytes() == saved
