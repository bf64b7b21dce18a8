"""Building and playing a battle with window events alone, and the editors under random input."""

from random import Random

import pygame
import pytest

from skirmish.games import game_names
from skirmish.storage import catalog
from skirmish.storage.where import Where
from tests.editors.editor_driver import CTRL, SHIFT, enter, new_map, new_scenario
from tests.ui.battle_table import TableDriver


class OpenTable(TableDriver):
    """Drives the battle that the window already shows."""

    def __init__(self, window):
        self.window, self.gestures = window, 0
        self.screen, self.session = window.screen, window.screen.session
        self.settle()


@pytest.mark.parametrize("game", game_names())
def test_an_army_a_map_and_a_scenario_are_built_and_played(window, game):
    window.app.change_settings(animation="instant", mute=True)
    driver = enter(window, "Armies", game, "New army", "Add the first figure")
    window.key("return")
    driver.write("Name", "Kitchen guard")
    driver.press("More: How many", "More: How many")
    driver.rename("My box")
    driver.press("Save", "Back", "Back")

    driver = new_map(window, game)
    width, height = driver.map.width, driver.map.height
    driver.drag((width * 0.2, height * 0.4), (width * 0.3, height * 0.4))
    driver.write("Area's name", "Salt cellar")
    driver.press("Twin")
    driver.rename("My table")
    driver.press("Save", "Back", "Back")

    driver = new_scenario(window, game)
    driver.press("Map", "My table", "Armies", "Army", "My box", "Fixed places")
    driver.press("Objectives", "Add an objective", "Hold ground", *["Less: Turn"] * 4)
    driver.press("Terms", "More: Turn limit", "Briefing")
    window.type("Take the middle.")
    driver.rename("My battle")
    driver.press("Back", "Save and leave")
    assert window.sees("Take the middle.")

    window.click("Play")
    table = OpenTable(window)
    scenario = table.session.scenario
    assert scenario == catalog.load_scenario("my-battle")
    assert scenario.map == catalog.load_map("my-table")
    assert [area.name for area in scenario.map.areas] == ["Salt cellar"] * 2
    assert [each.profile.name for each in table.battle.armies[0].values()] == ["Kitchen guard"] * 3
    table.play_out()
    assert table.battle.turn <= 2
    assert window.sees(table.session.outcome.text[:30])


KEYS = ["escape", "return", "delete", "left", "up", "tab", "page up", "+", *"vcdbspxrnf12345"]
LEAVING = {"Back", "Play", "Export…", "Make a scenario", "Lay a picture under it…", "From a file…"}


def act_at_random(driver, random):
    window = driver.window
    labels = [each.name for each in window.app.ui.controls.all if each.label not in LEAVING]
    spots = [
        (
            random.uniform(-0.3, driver.map.width + 0.3),
            random.uniform(-0.3, driver.map.height + 0.3),
        )
        for _ in range(random.randint(2, 4))
    ]
    known = [each.at for each in driver.editor.figures()] + [
        p for a in driver.areas for p in a.points
    ]
    if known and random.random() < 0.5:
        spots[0] = random.choice(known)
    choice = random.random()
    if choice < 0.4 or window.screen is not driver.editor:
        window.click(*random.choice(labels))
    elif choice < 0.65:
        driver.drag(*spots, mod=random.choice([0, SHIFT]))
    elif choice < 0.8:
        driver.click(spots[0], button=random.choice([1, 1, pygame.BUTTON_RIGHT]))
    elif choice < 0.85:
        window.press(driver.pixel(spots[0]))
        window.move(driver.pixel(spots[1]), held=True)
        window.key(random.choice(["z", "y", "delete", "d"]), mod=CTRL)
        window.release(driver.pixel(spots[1]))
    elif choice < 0.9:
        window.type(random.choice(["7", " ", "é\t"]))
    else:
        window.key(random.choice(KEYS))
    if window.screen is not driver.editor and "Keep as a draft" in window.labels:
        window.key("escape")


@pytest.mark.parametrize("game", game_names())
def test_whatever_is_done_can_be_written_and_undone(window, game):
    driver, random = new_scenario(window, game), Random(game)
    draft = driver.editor.draft
    start = draft.value
    driver.press("Random terrain")
    for _ in range(40):
        act_at_random(driver, random)
        if driver.editor not in window.app.screens:
            break
        data = draft.document_type.data(draft.value)
        assert draft.document_type.data(draft.document_type.read(data, Where("draft"))) == data
    while draft.can_undo:
        draft.undo()
    assert draft.value == start
