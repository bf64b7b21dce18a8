"""Lasting ids, by which a figure is followed from one battle to the next."""

from skirmish.session.session import Session
from skirmish.storage.catalog import load_scenario

SCENARIO = """
[[sides]]
army = { name = "Band", figures = [
    { name = "Guard" },
    { name = "Captain", id = "aldric", wounds = 3 },
    { name = "Bowman", id = "bow", count = 2 },
] }
conditions = [{ figure = "aldric", wounds = 2 }]

[[sides]]
army = { name = "Foes", figures = [
    { name = "Double", id = "aldric" }, { name = "Spy", id = "a1" },
] }
"""


def test_lasting_ids_are_used_once_and_are_saved(tmp_path):
    file = tmp_path / "band.toml"
    file.write_text(SCENARIO)
    path = Session.begin(load_scenario(file)).save_as("Band")

    session = Session.open(path)
    assert [list(army) for army in session.battle.armies] == [
        ["a2", "aldric", "bow-1", "bow-2"],
        ["b1", "a1"],
    ]
    assert session.battle.figures["aldric"].wounds == 2
    assert session.scenario == load_scenario(file)
