import multiprocessing
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from skirmish.analysis.balance import study
from skirmish.analysis.simulation import play_battle
from skirmish.folders import home

ORC = '{ name = "Orc", count = %d, move = 15, hit_bonus = 4, morale = 9 }'
LOPSIDED = f"""
name = "<i>Ambush</i>"
map = {{ width = 12, height = 14 }}
[[sides]]
army = {{ name = "Few", figures = [{ORC % 4}] }}
[[sides]]
army = {{ name = "Many", figures = [{ORC % 6}] }}
"""
QUICK = "--players recruit --seed 1 --report r.html"


@pytest.fixture
def lopsided(run):
    Path("s.toml").write_text(LOPSIDED)
    for name, count in (("few", 1), ("many", 5)):
        Path(f"{name}.toml").write_text(f'name = "<b>{name}"\nfigures = [{ORC % count}]')


@pytest.mark.usefixtures("lopsided")
def test_the_handicap_takes_the_extra_figures_off_the_favorite(run):
    (found,) = run(f"balance s.toml --games 160 --jobs 1 {QUICK} --json").json["scenarios"]
    assert found["sides"][found["favorite"]] == "Many"
    assert found["chances"][1]["low"] > 0.6
    assert 20 < found["handicap"]["even"] < 60  # two orcs cost 40
    assert "&lt;i&gt;Ambush" in Path("r.html").read_text("utf-8")


@pytest.mark.usefixtures("lopsided")
def test_a_round_robin_ranks_the_armies_and_keeps_their_names_as_text(run):
    ran = run(f"balance --army few.toml --army many.toml --games 5 {QUICK}")
    assert "<b>many wins 100% of its battles and <b>few 0%" in ran.out
    page = Path("r.html").read_text("utf-8")
    assert "1. &lt;b&gt;many" in page
    assert "<b>" not in page


def test_an_army_that_joins_the_games_own_is_the_one_reported_on(run):
    Path("one.toml").write_text(f'name = "Loner"\nfigures = [{ORC % 1}]')
    Path("tiny.toml").write_text("width = 24\nheight = 14")
    ran = run(f"balance --army one.toml --map tiny.toml --games 1 --prices playtested {QUICK}")
    assert "Loner is number 8 of 8, and wins 0%" in ran.out
    assert "at house prices" in ran.out


@pytest.mark.parametrize("points", [25, 50, 125])
def test_an_army_for_a_budget_that_no_other_suits_meets_random_rivals(run, points):
    Path("few.toml").write_text(
        f'figures = [{{ name = "Guard", count = {points // 5}, move = 15 }}]'
    )
    Path("tiny.toml").write_text("width = 24\nheight = 14")
    ran = run(f"balance --army few.toml --points {points} --map tiny.toml --games 1 {QUICK}")
    assert ran.status == 0
    assert " of 6, and wins" in ran.out
    assert "meets random ones" in ran.err


@pytest.mark.usefixtures("lopsided")
def test_the_report_is_written_though_the_reader_of_the_output_has_gone(run):
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-um", "skirmish", *f"balance s.toml --games 2 {QUICK}".split()]
    subprocess.run(command, stdout=writer, check=False)
    os.close(writer)
    assert Path("r.html").exists()


def test_an_army_of_yours_for_a_smaller_game_stays_out_of_the_round_robin(run):
    (folder := home() / "armies").mkdir(parents=True, exist_ok=True)
    for name, count in (("Halflings", 10), ("Wholelings", 19)):
        figure = f'{{ name = "Guard", count = {count}, move = 15 }}'  # 5 points each
        (folder / f"{name.lower()}.toml").write_text(f'name = "{name}"\nfigures = [{figure}]')
    Path("tiny.toml").write_text("width = 24\nheight = 14")
    assert run("army halflings").status == 0
    ran = run(f"balance --map tiny.toml --games 1 {QUICK}")
    assert "Wholelings" in ran.out
    assert "Halflings" not in ran.out


@pytest.mark.usefixtures("lopsided")
@pytest.mark.parametrize("words", ["s.toml", "prices --points 30"])
def test_a_bots_illegal_answers_are_reported(run, words):
    Path("mute_bot.py").write_text(
        "from skirmish.bots.bot import Bot\n"
        "class Mute(Bot):\n    def decide(self, *given):\n        return None"
    )
    line = f"balance {words} --games 1 --jobs 1 --players mute_bot:Mute --report r.html"
    assert "Mute gave an illegal answer" in run(f"{line} --json").err
    assert "Mute gave an illegal answer" in Path("r.html").read_text("utf-8")


def test_the_strongest_army_is_written_as_a_legal_one(run):
    found = run(f"balance strongest --points 30 --games 14 --jobs 1 {QUICK} --json").json
    assert found["strongest"]["battles"] == 14
    assert run("army r-army.toml --points 30").status == 0


def test_a_game_without_points_has_the_other_studies(run, home):
    ran = run("balance pitched-battle --games 2 --players recruit")
    assert ran.status == 0
    assert len(list(home.glob("reports/microbattle-*.html"))) == 1


@pytest.mark.usefixtures("lopsided")
def test_ctrl_c_reports_the_results_so_far(run, monkeypatch):
    def interrupt(simulation, number, poll):
        if number == 3:
            signal.raise_signal(signal.SIGINT)
        return play_battle(simulation, number, poll)

    monkeypatch.setattr(study, "play_battle", interrupt)
    ran = run(f"balance s.toml prices strongest --jobs 1 {QUICK}")
    assert ran.status == 130
    assert "3 battles as it stands" in ran.out
    assert "too few battles for the worth of the upgrades" in Path("r.html").read_text("utf-8")
    assert not multiprocessing.active_children()


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("prices --rules microbattle", "has no points"),
        ("price", "did you mean 'prices'?"),
        ("first-clash bug-hunt", "one game at a time"),
        ("--players human", "between bots"),
        ("--report out.pdf", "writes an .html file"),
        ("--army border-levy --map open-fields", "grid"),
    ],
)
def test_what_cannot_be_done_is_refused_before_any_battle(run, line, cause):
    ran = run(f"balance {line}")
    assert (ran.status, ran.out) == (2, "")
    assert cause in ran.err


def test_a_denied_folder_is_tried_once_and_refused_before_any_battle(run, tmp_path, monkeypatch):
    tries = []

    def denied(path, *arguments):
        tries.append(path)
        assert len(tries) == 1
        raise PermissionError(13, "Permission denied")

    with monkeypatch.context() as patch:
        patch.setattr(os, "open", denied)
        ran = run("balance armies -o report.html")
    assert ran.status == 2
    assert "report.html: cannot be written: Permission denied" in ran.err
