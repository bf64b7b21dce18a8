"""This game's own choices, made with the mouse in a window that knows no game."""

import pytest

from skirmish.rules.six_four_six.pairing import SplitBrawls
from tests.six_four_six.scene import DRONE, EGG, NORTH_RESERVE, SOUTH_RESERVE, figure, scenario_of
from tests.ui.battle_table import TableDriver


def table_of(window, south, north):
    """A battle in the window, with typed dice. South has won the roll-off and moved nothing."""
    scenario = scenario_of([*south, SOUTH_RESERVE], [*north, NORTH_RESERVE])
    table = TableDriver(window, scenario, ("human", "human"), real_dice=(0, 1))
    table.key("6", "1")
    table.press()
    return table


def test_s9_a_brawl_is_split_by_dragging_an_arrow(window):
    south, north = [(DRONE, x, 10) for x in (5, 7, 9)], [(DRONE, x, 10) for x in (6, 8)]
    table = table_of(window, south, north)
    assert isinstance(table.prompt, SplitBrawls)
    proposed = next(aim.target for aim in table.prompt.proposal().aims if aim.figure == "a2")
    other = "b1" if proposed == "b2" else "b2"
    table.drag("a2", other)
    table.press()
    table.key(*"3333")
    assert any({"a2", other} < set(report.figures) for report in table.reports)


def test_a_real_die_is_asked_for_with_its_target(window):
    table = table_of(window, [(figure("Scout", range="short"), 10, 13)], [(DRONE, 10, 10)])
    table.press()
    assert window.sees("Roll for Scout: hit Drone, needs 4")


def test_s11_a_winner_runs_by_a_click_and_a_drag(window):
    table = table_of(window, [(figure(range="short"), 10, 11)], [(EGG, 10, 10)])
    table.click("a1")
    table.key("5")
    table.drag("a1", (15, 11))
    assert table["a1"].at == pytest.approx((16, 11), abs=0.1)
    assert "b1" in table.battle.figures
