"""The free table's screen."""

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
