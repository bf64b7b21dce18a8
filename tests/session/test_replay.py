"""Replays, their transcripts and the example battles."""

import json
import math
from dataclasses import replace

import pytest

from skirmish.bots.play import play_out
from skirmish.cli import main
from skirmish.engine.match import Match
from skirmish.games import bot_named, game_named, game_names
from skirmish.session.recording import save_match
from skirmish.session.replay import Replay
from skirmish.session.session import Session
from skirmish.session.thinking import think
from skirmish.storage import catalog
from skirmish.storage.saves import library
from skirmish.storage.saves.reading import read_save
from skirmish.tabletop.dice import SeededDice
from tests.session.battles import act, begin, every_game, finish, in_turn, scenario_of, snapshot

BOTS = ("recruit", "random")


@every_game
def test_a_replay_shows_the_figures_as_they_stood_and_runs_no_rules(game, monkeypatch):
    session, stood = begin(game, BOTS), {}
    while session.prompt:
        if act(session).battle.turn and not session.battle.pending_changes:
            stood[len(session.battle.journal) - 1] = dict(session.battle.figures)
    monkeypatch.setattr(type(session.game), "steps", {})
    replay = Replay(read_save(session.path).record)
    assert len(stood) > 10
    assert {line: replay.figures_at(replay.step_of(line)) for line in stood} == stood
    assert list(replay.turn_starts) == list(range(session.outcome.turns + 1))


@every_game
def test_a_simulated_match_is_saved_as_a_session_would_save_it(game, tmp_path):
    rules = game_named(game)
    match = Match(rules, scenario_of(game), SeededDice(1))
    play_out(match, [bot_named(rules, name) for name in BOTS], 1)
    save_match(match, 1, BOTS, path := tmp_path / "one.skirmish")
    assert snapshot(Session.open(path)) == snapshot(finish(begin(game, BOTS, autosave=False)))


def test_a_seed_gives_one_battle_whether_simulated_or_resumed_and_thought_of_elsewhere():
    rules, players = game_named("fantasy"), ("recruit", "recruit")
    scenario = replace(catalog.load_scenario(rules.first_scenario), turn_limit=2)
    match, session = Match(rules, scenario, SeededDice(1)), Session.begin(scenario, players, 1)
    play_out(match, [bot_named(rules, name) for name in players], 1)
    while session.prompt:
        session.play_reply(think(session.bot_request()))
        session = Session.open(session.path)
    assert any(checkpoint.midway for checkpoint in session.record.checkpoints())
    assert session.match.answers == match.answers


def test_taking_over_starts_a_new_battle_with_the_same_dice():
    original = finish(begin(players=BOTS))
    saved, replay = original.path.read_bytes(), Replay(original.record)
    session = replay.take_over(replay.turn_starts[3])
    assert (session.battle.turn, session.person_to_play) == (3, True)
    session.set_players(BOTS)
    assert snapshot(finish(session)) == snapshot(original)
    assert original.path.read_bytes() == saved
    assert replay.take_over(len(replay.steps) - 1).prompt
    assert replay.take_over(0).battle.figures == replay.figures_at(0)


def printed(capsys, *arguments):
    assert main(["replay", *map(str, arguments)]) == 0
    return capsys.readouterr().out


@every_game
def test_the_json_follows_every_figure_from_its_deployment(game, capsys):
    session = finish(begin(game, ("random", "recruit")))
    data, outcome = json.loads(printed(capsys, session.path, "--json")), session.outcome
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
            assert isinstance(each["x"], int) == session.game.grid
    assert [each["id"] for each in steps[-1]["figures"]] == list(session.battle.figures)
    roll = next(roll for step in steps for roll in step["rolls"] if roll["for"] == "hit")
    assert {"figure", "target", "needs", "dice", "passed"} <= roll.keys()


def test_an_unfinished_battle_prints_without_what_was_undone(capsys):
    session = in_turn(begin(), 3)
    while session.battle.turn == 3:
        session.undo()
    text = printed(capsys, session.name, "--text")
    assert "\nTurn 2\n" in text
    assert "Turn 3" not in text
    assert text.endswith("The battle is not over\n")
    assert json.loads(printed(capsys, session.path, "--json"))["result"] is None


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
    saved, session = example.path.read_bytes(), Session.open(example.path)
    assert (session.outcome, session.notices) == (example.outcome, [])
    replay = Replay(session.record)
    assert act(replay.take_over(replay.turn_starts[2]), 5).path.parent == library.folder()
    assert session.undo()
    assert example.path.read_bytes() == saved
