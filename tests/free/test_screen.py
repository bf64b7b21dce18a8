"""The free table's screen."""

from skirmish.reports.battle_page import page
from tests.free.driver import FreeDriver
from tests.free.tables import RIDERS


def test_turns_are_counted_undone_replayed_and_ended(window):
    table = FreeDriver(window, RIDERS, RIDERS, RIDERS)
    table.key("space")
    assert window.sees("Turn 2")
    table.press("Undo")
    assert window.sees("Turn 1")
    for label in ("Redo", "Menu", "End the game", "Riders (west)", "The report"):
        table.press(label)
    window.settle()
    assert window.sees("Victory for Riders (west)")
    window.key("escape")
    for label in ("Menu", "Replay"):
        window.click(label)
    window.key("end")
    assert window.sees("Turn 2")


def test_the_report_gives_lengths_in_the_unit_of_the_table(window):
    army = {"name": "Scouts", "figures": [{"name": "Scout"}]}
    sides = [{"army": army, "places": [[20, 30]]}]
    table = FreeDriver(window, sides=sides, options={"unit": "centimeters"})
    table.drag("a1", (20, 19))
    for label in ("Menu", "Report"):
        window.click(label)
    window.settle()
    assert window.sees("28 cm")
    html = page(table.session.record, lambda *_: b"")
    assert "<th>Centimeters</th>" in html
    assert "<td>28</td>" in html
