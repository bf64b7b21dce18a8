"""A command's output never replaces a player's file."""

import shutil
from pathlib import Path

import pytest

from skirmish.storage import catalog
from skirmish.storage.files.finding import find
from skirmish.storage.saves.reading import read_save
from skirmish.ui.battle.panels import standing

SIMULATE = "simulate pitched-battle --games 1 --seed 1"
BALANCE = "balance pitched-battle --games 1 --players recruit --jobs 1"
WRITERS = {
    "out.toml": "army border-levy --export",
    "levy.csv": "army border-levy --export",
    "out.csv": "simulate pitched-battle --games 1 --csv",
    "out.png": "render pitched-battle --size 320x200 -o",
    "out.pdf": "print six-four-six -o",
    "out.html": "replay pitched-battle-example --report",
    "balance.html": f"{BALANCE} --report",
}


def is_refused(run, line, path):
    before, ran = path.read_bytes(), run(line)
    return (
        ran.status == 2 and f"{path}: this would replace" in ran.err and path.read_bytes() == before
    )


@pytest.mark.parametrize("name", WRITERS)
def test_a_command_replaces_its_own_output_and_no_other_file(run, name):
    path, line = Path(name), f"{WRITERS[name]} {name}"
    path.write_text("My own work")
    assert is_refused(run, line, path)
    path.write_text("")
    assert (run(line).status, run(line).status) == (0, 0)


def test_a_scenario_is_not_replaced_by_its_results(run):
    path = Path(shutil.copy(find("scenarios", "pitched-battle"), "sc.toml"))
    assert is_refused(run, "simulate sc.toml --games 1 --csv sc.toml", path)


def test_results_with_a_column_of_the_player_s_are_kept(run):
    run(f"{SIMULATE} --csv out.csv")
    path = Path("out.csv")
    path.write_bytes(path.read_bytes().replace(b"lost_1", b"lost_1,notes"))
    assert is_refused(run, f"{SIMULATE} --csv out.csv", path)


def test_one_kind_of_report_does_not_replace_another(run):
    run(f"{BALANCE} --report out.html")
    assert is_refused(run, "replay pitched-battle-example --report out.html", Path("out.html"))


@pytest.mark.parametrize("name", ["host.csv", "map.toml"])
def test_only_force_lets_an_export_replace_a_sheet_or_a_map(run, name):
    run("army kings-host --export host.csv")
    shutil.copy(find("maps", "greenwood"), "map.toml")
    assert is_refused(run, f"army border-levy --export {name}", Path(name))
    assert run(f"army border-levy --export {name} --force").status == 0
    assert catalog.load_army(name) == catalog.load_army("border-levy")


def test_balance_keeps_a_suggested_army_that_was_edited(run):
    line = "balance strongest --games 8 --points 25 --players recruit --jobs 1 --report out.html"
    assert (run(f"{line} --seed 1").status, run(f"{line} --seed 2").status) == (0, 0)
    path = Path("out-army.toml")
    path.write_bytes(path.read_bytes() + b"# My notes\n")
    assert is_refused(run, line, path)


def test_two_scenarios_with_one_seed_keep_both_saves_and_a_repeat_adds_none(run):
    for name in ("pitched-battle", "crow-field", "pitched-battle", "crow-field"):
        assert run(f"simulate {name} --games 1 --seed 1 --save-dir saves").status == 0
    names = [read_save(path).record.scenario.name for path in Path("saves").iterdir()]
    assert sorted(names) == ["Crow field", "Pitched battle"]


def test_render_names_a_player_s_own_bot_without_loading_it(run, monkeypatch):
    Path("own_bot.py").write_text("from skirmish.bots.bot import Passive as Mine")
    run(f"{SIMULATE} --players own_bot:Mine,veteran --save-dir saves")
    Path("own_bot.py").unlink()
    titled = []
    monkeypatch.setattr(standing, "player_title", lambda name: titled.append(name) or name)
    assert run(f"render {next(Path('saves').iterdir())} -o out.png").status == 0
    assert set(titled) == {"own_bot:Mine", "veteran"}
