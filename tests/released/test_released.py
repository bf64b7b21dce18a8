"""Whatever a release stored opens, whole, in this version.

Each folder here is named after a release, and stays for good. It holds a data folder that the
release wrote, and what the release's commands printed for those files.
"""

import gzip
import json
import shutil
from pathlib import Path

import pytest

from skirmish.coach.practice.scores import best_scores
from skirmish.session.session import Session
from skirmish.storage import catalog
from skirmish.storage.saves import results
from skirmish.storage.saves.reading import read_save
from skirmish.storage.saves.schema import FORMAT
from skirmish.storage.saves.writing import write_save
from skirmish.storage.settings import load_settings
from skirmish.tabletop.aids.rolling import RollDice
from tests.session.battles import finish

RELEASE = Path(__file__).parent / "0.1.0"
PRINTED = json.loads(gzip.decompress((RELEASE / "expected.json.gz").read_bytes()))
SAVES = {
    command.removeprefix("replay "): printed
    for command, printed in PRINTED.items()
    if command.startswith("replay ")
}
OWN = {
    "armies": ["company", "levy", "yeomen"],
    "maps": ["ford"],
    "scenarios": ["ambush"],
    "prices": ["house"],
}


@pytest.fixture(autouse=True)
def released_home(home):
    shutil.copytree(RELEASE / "home", home)


def with_keys_of(expected, found):
    """What was found, without the keys that have been added since the release."""
    if isinstance(expected, dict) and isinstance(found, dict):
        return {key: with_keys_of(expected[key], found[key]) for key in expected if key in found}
    if isinstance(expected, list) and isinstance(found, list) and len(expected) == len(found):
        return list(map(with_keys_of, expected, found))
    return found


@pytest.mark.parametrize("command", PRINTED)
def test_a_command_prints_what_the_release_printed(command, run, home, monkeypatch):
    monkeypatch.chdir(home)
    assert with_keys_of(PRINTED[command], run(f"{command} --json").json) == PRINTED[command]


@pytest.mark.parametrize("name", [name for name in SAVES if SAVES[name]["result"] is None])
def test_an_unfinished_save_plays_on_to_its_end(name, run, home, monkeypatch):
    stored = SAVES[name]["steps"]
    session = Session.open(home / name)
    goes_back = any("rules" in notice for notice in session.take_notices())
    session.set_real_dice(())
    finish(session)

    monkeypatch.chdir(home)
    replay = run(f"replay saves/{session.path.name} --json").json
    assert replay["result"]["winner"] == session.outcome.winner
    if goes_back:  # corrected rules refuse a move, so its phase is played again in a copy
        assert (home / name).read_bytes() == (RELEASE / "home" / name).read_bytes()
        last_phase = stored[-1]["turn"], stored[-1]["phase"]
        stored = [step for step in stored if (step["turn"], step["phase"]) != last_phase]
    assert with_keys_of(stored, replay["steps"][: len(stored)]) == stored


@pytest.mark.parametrize("name", [name for name in SAVES if SAVES[name]["result"]])
def test_a_finished_save_keeps_its_ending_after_undo_and_redo(name, run, home, monkeypatch):
    session = Session.open(home / name)
    while session.undo():
        pass
    while session.redo():
        pass

    monkeypatch.chdir(home)
    assert session.outcome.reason == SAVES[name]["result"]["reason"]
    assert with_keys_of(SAVES[name], run(f"replay {name} --json").json) == SAVES[name]


def test_the_players_own_files_are_listed(run):
    listed = run("list --json")
    own = {kind: [each["name"] for each in listed.json[kind] if each["own"]] for kind in OWN}
    assert (own, listed.err) == (OWN, "")


def test_a_scenario_keeps_its_pictures():
    scenario = catalog.load_scenario("ambush")
    assert scenario.map.underlay.picture.content.startswith(b"\x89PNG")
    assert scenario.sides[0].army.entries[0].profile.picture.content.startswith(b"\x89PNG")


def test_the_record_and_the_scores_are_kept():
    wins = {(each.scenario, each.opponent): each.won for each in results.result_counts()}
    assert wins == {("Ambush at the ford", "recruit"): 1, ("Troll bridge", "recruit"): 1}
    assert best_scores() == {"fantasy": 100}


def test_the_settings_are_kept(home):
    file = home / "settings.json"
    file.write_text(file.read_text().replace('"normal"', '"fast"').replace("1440", "1300"))
    settings = load_settings()
    assert (settings.animation, settings.window) == ("fast", (1300, 900))


@pytest.mark.parametrize("name", SAVES)
def test_a_save_is_the_same_battle_in_the_present_format(name, home, tmp_path):
    record = read_save(home / name).record
    write_save(record, tmp_path / "again.skirmish")
    again = read_save(tmp_path / "again.skirmish")
    assert (again.format, again.record) == (FORMAT, record)


def test_a_save_is_rewritten_only_once_it_is_played_and_only_by_one_window(home):
    (path,) = home.glob("saves/first-clash-*")
    stored = path.read_bytes()
    first, second = Session.open(path), Session.open(path)
    assert path.read_bytes() == stored

    for session in (first, second, first):
        session.apply(RollDice())
    assert first.path == path != second.path
    for session in (first, second):
        assert read_save(session.path).record.done == session.record.done
