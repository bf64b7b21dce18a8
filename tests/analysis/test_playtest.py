"""One whole playtest, with real battles, under a list that has a wrong price."""

from dataclasses import replace

import pytest

from skirmish.analysis.balance.playtest import BattleCounts, Playtest, run_playtest
from skirmish.analysis.balance.study import BattleRunner
from skirmish.analysis.worker_pool import WorkerPool
from skirmish.reports.balance.contents import page
from skirmish.reports.balance.data import as_json, as_toml
from skirmish.storage import catalog
from skirmish.storage.toml_writing import write_toml
from tests.analysis.close_quarters import CloseQuarters

WRONG = {"figure": (3,), "move": (5, 1, 1, 1)}  # the first step of move should cost 1 or so


def play(jobs):
    playtest = Playtest(
        CloseQuarters("fantasy", ("recruit",), seed=1, points=60, house_prices=WRONG),
        BattleCounts(armies=2, scenario=2, valuation=220, check=80, search=14),
        tuple(map(catalog.load_army, ("border-levy", "marsh-raiders"))),
        (catalog.load_map("marsh-road"),),
        (catalog.load_scenario("first-clash"),),
        prices=True,
        search=True,
    )
    with WorkerPool(jobs) as pool:
        return run_playtest(playtest, BattleRunner(pool))


@pytest.fixture(scope="module")
def found():
    return play(jobs=1)


def test_the_fit_finds_a_price_that_was_made_wrong_on_purpose(found, tmp_path):
    move = next(each for each in found.valuation.steps if each.upgrade == "move")
    assert move.is_mispriced
    assert move.worth.high < move.listed == 5
    write_toml(tmp_path / "house.toml", as_toml(found)["prices"])
    assert catalog.load_prices(tmp_path / "house.toml")["move"][0] <= 3


def test_bots_are_not_compared_when_one_had_too_few_battles(found):
    steps = tuple(replace(each, by_player=(each.worth, None)) for each in found.valuation.steps)
    settings = replace(found.playtest.settings, players=("recruit", "veteran"))
    playtest, valuation = (
        replace(found.playtest, settings=settings),
        replace(found.valuation, steps=steps),
    )
    report = page(replace(found, playtest=playtest, valuation=valuation, check=None))
    assert "too few battles to compare the bots" in report


@pytest.mark.usefixtures("always_shared")
def test_a_seed_gives_the_same_report_whatever_the_jobs(found):
    shared = play(jobs=2)
    assert all(as_json(found).values())
    assert as_json(shared) == as_json(found)
    assert page(shared) == page(found)
