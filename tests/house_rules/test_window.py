"""Prizes, the score, the weather and events in the window, the replay and the report."""

from dataclasses import replace

from skirmish.engine.objectives import Keep
from skirmish.engine.prizes import Prize, carried_by
from skirmish.engine.reserves import Reserve
from skirmish.engine.scenario_events import ScenarioEvent
from skirmish.engine.weather import Weather
from skirmish.reports.battle_page import page
from skirmish.ui.battle.replay_screen import ReplayScreen
from tests.ui.battle_table import SPEAR, TableDriver, skirmish


def relic_table(window):
    staged = skirmish([(SPEAR, (18, 22)), (SPEAR, (22, 22))], [(SPEAR, (18, 8))])
    staged = staged.with_side(
        0,
        objectives=(Keep(prize="the Relic", score=2),),
        reserves=(Reserve("the rearguard", ("a2",), turn=2),),
    )
    dawn = ScenarioEvent("pick-up", "Dawn", message="The sky <pales>.", weather=())
    extras = {"prizes": (Prize("the Relic", (18, 18)),), "weather": (Weather("night"),)}
    return TableDriver(window, replace(staged, events=(dawn,), **extras))


def test_a_player_takes_a_prize_scores_by_it_and_drops_it(window):
    table = relic_table(window)
    assert window.sees("On the ground")
    assert window.sees("1 figure for South, in turn 2")
    dark = sum(window.screenshot().get_at(table.pixel((24, 15)))[:3])
    table.drag("a1", (18, 19))
    assert window.sees("The sky <pales>.")
    assert window.sees("Arrival of the rearguard")
    assert sum(window.screenshot().get_at(table.pixel((24, 15)))[:3]) > 1.3 * dark
    window.click("Score and weather")
    assert window.sees("South · You · 2 points")
    assert window.sees("Spear 1 carries it")
    table.press("Drop the Relic")
    assert not carried_by(table.battle, "a1")

    html = page(table.session.record, lambda *position: b"")
    assert "Dawn: The sky &lt;pales&gt;." in html
    assert "2 scored" in html
    window.show(ReplayScreen(table.session.record))
    assert window.sees("1 figure for South, in turn 2")
    assert window.sees("Night")


def test_the_briefing_counts_prizes_that_are_alike(window):
    sacks = tuple(Prize("sack", (x, 15), model="sack") for x in (10, 14, 18))
    TableDriver(window, replace(skirmish([(SPEAR, (18, 22))], [(SPEAR, (18, 8))]), prizes=sacks))
    assert window.sees("3 × Sack")


def test_the_briefing_names_each_sides_edge_if_north_is_not_up(window):
    staged = skirmish([(SPEAR, (8, 18))], [(SPEAR, (28, 18))])
    TableDriver(window, staged.with_side(0, edge="west").with_side(1, edge="east"))
    assert window.sees("South: west edge.")
