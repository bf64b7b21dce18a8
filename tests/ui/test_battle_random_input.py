"""No run of random clicks and keys breaks the battle screen or leaves it stuck."""

from random import Random

import pygame
import pytest

from skirmish.games import game_named, game_names
from tests.ui.battle_table import TableDriver

KEYS = ["space", "return", "backspace", "delete", "up", "left", *"neagwrtzf12"]
DIALOGS = {"Menu", "Keys", "Add a figure", "Markers", "Remove"}


def act_at_random(table, random):
    window, screen = table.window, table.screen

    def somewhere():
        viewport, figures = screen.view.camera.viewport, list(screen.playback.figures.values())
        if figures and random.random() < 0.6:
            return viewport.clamp((*table.pixel(random.choice(figures).at), 1, 1)).topleft
        return [random.uniform(viewport[axis], viewport.bottomright[axis] - 1) for axis in (0, 1)]

    buttons = [each.label for each in window.app.ui.controls.all if each.focusable]
    actions = [
        lambda: window.click(somewhere(), mod=random.choice([0, 0, 0, pygame.KMOD_SHIFT])),
        lambda: window.click(somewhere(), button=pygame.BUTTON_RIGHT),
        lambda: window.drag(somewhere(), somewhere()),
        lambda: window.press(somewhere()),
        lambda: window.key(random.choice(KEYS)),
        lambda: window.key("space"),
        lambda: window.click(random.choice([each for each in buttons if each not in DIALOGS])),
        lambda: window.step(1),
    ]
    random.choice(actions)()
    for worker in window.app.workers:
        worker.join(30)
    window.step()
    while window.screen is not screen:
        window.key("escape")


@pytest.mark.parametrize("game", game_names())
def test_after_random_input_the_screen_shows_the_battle_and_play_goes_on(window, game):
    table = TableDriver(
        window, game_named(game).first_scenario, ("human", "recruit"), animation="fast"
    )
    random = Random(game)
    for _ in range(60):
        act_at_random(table, random)
    table.settle()
    assert table.screen.playback.figures == table.battle.figures
    moment = table.session.version
    table.press()
    assert table.session.version != moment
