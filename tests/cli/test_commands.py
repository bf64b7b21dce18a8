import io
import json
import subprocess
import sys
from pathlib import Path

import pygame
import pytest

from skirmish import system
from skirmish.cli import main
from skirmish.storage.files.writing import write_bytes
from skirmish.storage.settings import Settings, save_settings
from skirmish.ui import launch
from skirmish.ui.toolkit import display


def test_list_names_everything_and_survives_a_broken_file(run, home):
    write_bytes(home / "armies" / "戦.csv", b"name\nHermit")
    write_bytes(home / "armies" / "torn.toml", b"[[")
    ran = run("list --json")
    assert ran.status == 0
    assert {"name": "戦", "rules": "fantasy", "title": "戦", "own": True} in ran.json["armies"]
    assert "marsh-road" in [each["name"] for each in ran.json["maps"]]
    assert "torn.toml" in ran.err
    assert "Zoë's jeux 戦" in run("list").out


def test_army_is_itemized_and_exits_1_if_it_breaks_a_limit(run):
    Path("a.csv").write_text("name,count,move,dodge\n[red]Elf[/] :smile:,2,9,2")
    Path("house.toml").write_text("dodge = [10]")
    ran = run("army a.csv")
    assert ran.status == 1
    for words in ("[red]Elf[/] :smile:", "figure 1, move 2, dodge 3", "12 of 100 points"):
        assert words in ran.out
    assert run("army a.csv --points 12 --json").json["problems"] == [
        "[red]Elf[/] :smile: costs 6 points; no figure may cost over 3.96"
    ]
    assert run("army a.csv --prices house.toml --json").json["points"] == 46


@pytest.mark.parametrize("name", ["copy.csv", "copy.toml"])
def test_an_exported_army_is_the_same_army(run, name):
    ran = run(f"army kings-host --export {name} --json")
    assert (ran.status, ran.json["legal"]) == (0, True)
    assert run(f"army {name} --json").json | {"left_out": []} == ran.json
    assert "own file" in run(f"army {name} --export {name}").err


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("armey", "armey"),
        ("army", "ARMY"),
        ("army \x1b[2J", "no such file"),
        ("army border-levy --rules chess", "unknown game 'chess'"),
        ("army border-levy --export a.pdf", ".csv or .toml"),
        ("odds border-levy hill-tribes", "for microbattle, not fantasy"),
        ("simulate first-clash --games 0", "--games"),
        ("simulate first-clash --players recruit", "two names"),
        ("simulate first-clash --players human,recruit", "between bots"),
        ("simulate first-clash --players recruit,nobody", "no bot 'nobody'"),
        ("simulate first-clash --players recruit,gone:Bot", "No module named 'gone'"),
        ("simulate first-clash --csv .", "."),
        ("play first-clas", "did you mean 'first-clash'?"),
        ("play first-clash --players human,nobody", "no bot 'nobody'"),
        ("render first-clash -o a.png --size 10000x5001", "50 megapixels"),
        ("render first-clash -o a.png --size big", "1440x900"),
        ("render first-clash -o a.txt", ".png"),
    ],
)
def test_unusable_input_exits_2_with_a_line_or_two(run, line, cause):
    status, out, err = run(line)
    assert (status, out) == (2, "")
    assert cause in err
    assert len(err.splitlines()) <= 2
    assert "\x1b" not in err


def test_play_opens_a_scenario_or_a_save(run, monkeypatch):
    opened = []
    monkeypatch.setattr(display, "need_display", lambda: None)
    monkeypatch.setattr(launch, "open_battle", opened.append)
    run("simulate pitched-battle --games 1 --save-dir saves")
    (save,) = Path("saves").iterdir()
    assert run("play first-clash --players random,human --seed 5").status == 0
    assert run(f"play {save}").status == 0
    new, old = opened
    assert (new.scenario.name, new.players, new.seed) == ("First clash", ("random", "human"), 5)
    assert old.outcome is not None


def test_render_draws_a_picture_and_leaves_no_save(run, home):
    assert run("render first-clash -o out/a.png --size 800x500").status == 0
    assert pygame.image.load("out/a.png").get_size() == (800, 500)
    assert not list(home.rglob("*.skirmish"))


def test_army_loads_no_window_or_workbook_library():
    line = [sys.executable, "-X", "importtime", "-m", "skirmish", "army", "border-levy"]
    ran = subprocess.run(line, capture_output=True, check=True, timeout=60)
    assert b"Legal" in ran.stdout
    assert not [name for name in (b"pygame", b"tomledit", b"calamine") if name in ran.stderr]


def test_the_odds_of_a_large_army_line_up(run):
    Path("host.csv").write_text("name,dodge\n" + "".join(f"{'x' * n},1\n" for n in range(1, 41)))
    lines = run("odds host.csv").out.splitlines()
    assert len(lines) == 1 + len(run("odds host.csv --json").json) == 1601
    assert len(set(map(len, lines))) == 1


@pytest.mark.parametrize(
    "command", ["play", "list", "army", "odds", "simulate", "balance", "replay", "render", "print"]
)
def test_help_speaks_no_python(run, command):
    text = run(f"{command} --help").out
    assert "Options:" in text
    assert ("Arguments:" in text) == (command != "list")
    assert not [each for each in ("<str>", "<list", "{", "<=", ">=") if each in text]


@pytest.mark.parametrize("title", ["The King's Host", "Border Levy", "BORDER LEVY"])
def test_an_army_is_found_by_the_title_that_the_window_shows(capsys, title):
    assert main(["army", title, "--prices", "Playtested", "--json"]) in (0, 1)
    assert json.loads(capsys.readouterr().out)["name"].upper() == title.upper()


@pytest.mark.parametrize("title", ["Border levy", "Zoë & Co."])
def test_a_title_finds_its_own_file_whatever_that_is_called(capsys, home, title):
    write_bytes(home / "armies" / "torn.toml", b"[[")
    text = f'name = "{title}"\n[[figures]]\nname = "Hermit"'
    write_bytes(home / "armies" / "border-levy-2.toml", text.encode())
    main(["army", title, "--json"])
    assert json.loads(capsys.readouterr().out)["name"] == title


def test_a_title_that_two_files_share_is_not_guessed(capsys, home):
    write_bytes(home / "armies" / "mine.toml", b'name = "Border Levy"')
    assert main(["army", "Border Levy"]) == 2
    assert "give its name: border-levy or mine" in capsys.readouterr().err


def test_a_name_of_another_kind_is_called_what_it_is(run):
    assert "marsh-road: this is a map, not a scenario" in run("simulate marsh-road").err


@pytest.mark.parametrize("command", ["army border-levy", "print border-levy -o a.pdf"])
def test_a_command_says_that_it_does_not_use_the_workshops_prices(run, command):
    assert "--prices" not in run(command).err
    save_settings(Settings(prices="playtested"))
    assert "add `--prices playtested`" in run(command).err
    assert "--prices" not in run(f"{command} --prices playtested").err


@pytest.mark.parametrize(
    "command", ["army", "print -o a.pdf", "balance --games 1 --map t.toml --players recruit --army"]
)
def test_a_command_names_the_budget_that_the_window_would_use(run, command):
    Path("a.csv").write_text("name,count,move\nGuard,10,15")
    Path("t.toml").write_text("width = 24\nheight = 14")
    assert "add `--points 50`" in run(f"{command} a.csv").err
    assert "--points" not in run(f"{command} a.csv --points 50").err


def test_a_scenario_keeps_its_own_prices_with_no_note(run):
    save_settings(Settings(prices="playtested"))
    assert "--prices" not in run("balance first-clash --games 1 --players recruit").err


def test_redirected_output_on_windows_keeps_every_sign(monkeypatch):
    monkeypatch.setattr(system, "WINDOWS", True)
    monkeypatch.delenv("PYTHONIOENCODING", raising=False)
    for name in ("stdout", "stderr"):
        monkeypatch.setattr(sys, name, io.TextIOWrapper(io.BytesIO(), "cp1252", write_through=True))
    main(["list"])
    main(["army", "−2"])
    assert "戦" in sys.stdout.buffer.getvalue().decode()
    assert "−2" in sys.stderr.buffer.getvalue().decode()
