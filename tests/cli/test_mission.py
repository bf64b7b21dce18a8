"""`skirmish mission`."""

from pathlib import Path

import pytest

from skirmish.missions import generator
from skirmish.storage import catalog
from tests.editors.editor_driver import photo


@pytest.fixture(autouse=True)
def no_test_battles(monkeypatch):
    monkeypatch.setattr(generator, "_MIN_BATTLES", 0)
    monkeypatch.setattr(generator, "_MAX_BATTLES", 0)


def test_a_mission_has_the_army_on_the_first_side_and_can_be_simulated(run):
    made = run("mission --army river-legion --difficulty hard --seed 5 -o m.toml --json").json
    scenario = catalog.load_scenario("m.toml")
    assert scenario.sides[0].army == catalog.load_army("river-legion")
    assert (made["name"], made["rules"], made["seed"]) == (scenario.name, "microbattle", 5)
    assert run("simulate m.toml --games 1").status == 0


def test_the_printed_seed_repeats_the_mission(run):
    seed = run("mission --rules six-four-six -o one.toml").out.split()[-1].rstrip(".")
    run(f"mission --rules six-four-six --seed {seed} -o two.toml")
    assert Path("one.toml").read_bytes() == Path("two.toml").read_bytes()


def test_the_file_holds_the_armys_pictures(run):
    photo(Path("hero.png"))
    Path("own.toml").write_text('[[figures]]\nname = "Hero"\ncount = 4\npicture = "hero.png"')
    assert run("mission --army own.toml --seed 1 -o sent/m.toml").status == 0
    Path("hero.png").unlink()
    assert [each.name for each in Path("sent").iterdir()] == ["m.toml"]
    assert catalog.load_scenario("sent/m.toml").sides[0].army.profiles[0].picture


def test_another_file_is_replaced_only_with_force(run):
    assert [run("mission --seed 1 -o m.toml").status for _ in range(2)] == [0, 0]
    first, refused = Path("m.toml").read_bytes(), run("mission --seed 2 -o m.toml")
    assert (refused.status, Path("m.toml").read_bytes()) == (2, first)
    assert "--force" in refused.err
    assert run("mission --seed 2 -o m.toml --force").status == 0
    assert Path("m.toml").read_bytes() != first


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("-o m.txt", ".toml"),
        ("--rules free -o m.toml", "free table has no rules"),
        ("--rules fantasy --army marine-squad -o m.toml", "six-four-six"),
        ("--difficulty brutal -o m.toml", "easy"),
    ],
)
def test_bad_input_is_refused_and_nothing_is_written(run, options, words):
    ran = run(f"mission {options}")
    assert (ran.status, list(Path().iterdir())) == (2, [])
    assert words in ran.err
