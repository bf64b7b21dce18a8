"""`skirmish campaign`, and the page of the manual that describes campaigns."""

import re
from dataclasses import fields
from pathlib import Path

import pytest

from skirmish.campaigns import battles
from skirmish.campaigns.campaign import Branch, Consequence
from skirmish.campaigns.files import CampaignFile, ChapterFile, list_campaigns, load_campaign
from skirmish.missions import generator
from tests.campaigns.small import write

PAGE = (Path(__file__).parents[2] / "docs" / "campaigns.md").read_text("utf-8")


@pytest.fixture
def few_test_battles(monkeypatch):
    monkeypatch.setattr(battles, "MISSION_EFFORT", 0.001)
    monkeypatch.setattr(generator, "_MIN_BATTLES", 0)
    monkeypatch.setattr(generator, "_MAX_BATTLES", 0)


@pytest.mark.usefixtures("few_test_battles")
@pytest.mark.parametrize("name", [each.name for each in list_campaigns()[0]])
def test_bots_finish_every_campaign_and_the_lost_never_return(run, home, name):
    played = run(f"campaign {name} --players recruit,recruit --seed 3 --json")
    assert (played.status, played.err) == (0, "")
    assert played.json["result"] in ("won", "lost")
    lost = set()
    for battle in played.json["battles"]:
        assert battle.keys() == {"scenario", "winner", "fielded", "lost"}
        assert set(battle["lost"]) <= set(battle["fielded"]) - lost
        assert lost.isdisjoint(battle["fielded"])
        lost |= set(battle["lost"])
    assert len(played.json["battles"]) >= 5
    assert not (home / "saves").exists()


def test_a_seed_repeats_a_campaign_with_the_players_own_army(run):
    write()
    Path("own.toml").write_text('figures = [{name = "[b]Elf", id = "elf", count = 2, move = 9}]')
    line = "campaign small --army own.toml --players recruit,recruit --seed 5"
    played = run(f"{line} --json").json
    assert played == run(f"{line} --json").json
    assert played["battles"][0]["fielded"] == ["elf-1", "elf-2"]
    assert "with seed 5" in run(line).out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("the-wintr-bell", "did you mean 'the-winter-bell'"),
        ("first-clash", "this is a scenario, not a campaign"),
        ("the-winter-bell --army marine-squad", "not fantasy"),
        ("the-winter-bell --json", "two bots"),
        ("the-winter-bell --players veteran,human", "you lead the warband"),
        ("the-winter-bell --players veteran,nobody", "no bot 'nobody'"),
    ],
)
def test_bad_input_is_refused(run, arguments, cause):
    ran = run(f"campaign {arguments}")
    assert ran.status == 2
    assert cause in ran.err


def test_the_list_has_the_campaigns(run):
    write()
    listed = run("list --json").json["campaigns"]
    assert {"name": "small", "rules": "fantasy", "title": "Small", "own": True} in listed


def test_the_manual_has_every_key_and_its_example_is_read():
    keys = {*CampaignFile.model_fields, *ChapterFile.model_fields}
    keys |= {field.name for kind in (Branch, Consequence) for field in fields(kind)}
    assert keys - set(re.findall(r"`\[*(?:chapters\.)?(\w+)\]*`", PAGE)) == set()
    (example,) = re.findall(r"```toml\n(.*?)```", PAGE, re.DOTALL)
    assert len(load_campaign(write(example)).chapters) == 3
