import csv
from pathlib import Path

from skirmish.analysis.totals import Totals

BOTS = """
from skirmish.bots.bot import Bot
from skirmish.engine.answers import Pick

class Cheat(Bot):
    def decide(self, prompt, mind):
        print("thinking")
        return Pick("win")

class Crash(Bot):
    def decide(self, prompt, mind):
        return 1 / 0
"""


def test_the_json_the_rows_and_the_saves_agree(run):
    line = "simulate pitched-battle --games 2 --seed 3 --players recruit,random --swap-sides --json"
    found = run(f"{line} --csv rows.csv --save-dir saves").json
    assert found == run(line).json
    assert sum(found["wins"]) + found["draws"] == sum(found["reasons"].values()) == 2
    rows = list(csv.DictReader(Path("rows.csv").read_text("utf-8-sig").splitlines()))
    assert [row["player_0"] for row in rows] == ["recruit", "random"]
    winners = [row[f"player_{row['winner']}"] for row in rows if row["winner"]]
    assert found["wins"] == [winners.count("recruit"), winners.count("random")]
    results = [
        run(f"replay {save} --json").json["result"] for save in sorted(Path().glob("saves/*"))
    ]
    assert [str(each["turns"]) for each in results] == [row["turns"] for row in rows]


def test_the_json_can_tell_what_each_kind_of_figure_suffered(run):
    found = run("simulate bug-hunt --games 1 --seed 1 --json --kills").json["figures"]
    assert 0 < sum(each["kills"] for each in found) <= sum(each["slain"] for each in found)


def test_a_unit_that_is_routed_by_its_last_wound_is_somebodys_kill(run):
    found = run("simulate pitched-battle --games 2 --seed 1 --json --kills").json["figures"]
    assert 0 < sum(each["kills"] for each in found) <= sum(each["fled"] for each in found)


def test_an_illegal_army_is_played_with_a_note(run):
    Path("s.toml").write_text('[[sides]]\narmy = "authors-examples"\n' * 2)
    ran = run("simulate s.toml --games 1")
    assert ran.status == 0
    assert "105 points" in ran.err
    assert "The Author's Examples (north)" in ran.out


def test_a_players_bot_is_found_in_the_current_folder(run):
    Path("my_bots.py").write_text(BOTS)
    ran = run("simulate pitched-battle --games 1 --players my_bots:Cheat,recruit --json")
    assert (ran.status, ran.json["games"]) == (0, 1)
    assert "Cheat gave an illegal answer" in ran.err
    ran = run("simulate pitched-battle --games 1 --players my_bots:Crash,recruit")
    assert ran.status == 2
    assert "my_bots.py, line 12: ZeroDivisionError" in ran.err


def test_ctrl_c_prints_the_results_so_far(run, monkeypatch):
    add = Totals.add

    def interrupt(totals, result):
        if totals.games == 2:
            raise KeyboardInterrupt
        add(totals, result)

    monkeypatch.setattr(Totals, "add", interrupt)
    ran = run("simulate pitched-battle --games 1000 --jobs 1 --json")
    assert (ran.status, ran.json["games"]) == (130, 2)
    assert "Stopped after 2 of 1000" in ran.err
