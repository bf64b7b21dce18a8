import multiprocessing
from dataclasses import replace

import pytest

from skirmish.analysis.estimates import share_of
from skirmish.analysis.simulation import Simulation, play_battles
from skirmish.analysis.totals import totals_of
from skirmish.storage.catalog import load_scenario

# The giant cannot miss, and the peasants can hardly hurt it.
MASSACRE = """
[[sides]]
army = { name = "Giant", figures = [{ name = "Giant", hit_bonus = 5, wounds = 99, morale = 9 }] }
places = [[18, 18]]
[[sides]]
army = { name = "Village", figures = [{ name = "Peasant", morale = 9 }] }
places = [[18, 17]]
"""


@pytest.fixture
def simulation():
    return Simulation(
        load_scenario("pitched-battle"), ("recruit", "recruit"), 4, 1, True, casualties=True
    )


@pytest.mark.usefixtures("always_shared")
def test_a_seed_gives_the_same_battles_whatever_the_jobs(simulation):
    alone = list(play_battles(simulation, jobs=1))
    shared = play_battles(simulation, jobs=2)
    first = next(shared)
    assert multiprocessing.active_children()
    assert [first, *shared] == alone
    assert not {each.seed for each in alone} & {
        each.seed for each in play_battles(replace(simulation, seed=2), 1)
    }


@pytest.mark.usefixtures("always_shared")
@pytest.mark.parametrize("jobs", [1, 2])
def test_stopping_ends_an_endless_simulation_and_its_workers(simulation, jobs):
    seen = []
    for result in play_battles(replace(simulation, games=10**9), jobs, stop=lambda: len(seen) >= 2):
        seen.append(result.number)
    assert seen == [0, 1]
    assert not multiprocessing.active_children()


def test_wins_follow_the_players_and_kills_the_figures(tmp_path):
    (tmp_path / "s.toml").write_text(MASSACRE)
    totals = totals_of(
        Simulation(load_scenario(tmp_path / "s.toml"), games=5, swap_sides=True, casualties=True)
    )
    assert (totals.wins, totals.side_wins, totals.draws, totals.mean_turns) == (
        [3, 2],
        [5, 0],
        0,
        1,
    )
    giant, peasant = totals.casualties["Giant", "Giant"], totals.casualties["Village", "Peasant"]
    assert (giant["kills"], giant["worth"], giant["slain"]) == (5, 50, 0)
    assert (peasant["fielded"], peasant["kills"], peasant["slain"]) == (5, 0, 5)


@pytest.mark.parametrize(
    ("wins", "games", "low", "high"),
    [(50, 100, 0.4038, 0.5962), (0, 10, 0, 0.2775), (150, 200, 0.6857, 0.8049), (0, 0, 0, 1)],
)
def test_intervals_are_wilsons(wins, games, low, high):
    share = share_of(wins, games)
    assert (share.low, share.high) == pytest.approx((low, high), abs=1e-4)
