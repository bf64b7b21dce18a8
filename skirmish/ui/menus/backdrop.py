"""The table behind the title, with a battle set out on it."""

from functools import cache

import numpy as np
import pygame
from pygame import Surface

from skirmish.engine.scenario import Scenario
from skirmish.engine.setup import initial_state
from skirmish.folders import BUNDLED
from skirmish.games import game_named
from skirmish.storage.catalog import load_scenario
from skirmish.ui.art import dice
from skirmish.ui.art.cache import cached
from skirmish.ui.art.palette import BACKGROUND
from skirmish.ui.board.figures.painter import FigurePainter
from skirmish.ui.board.view import TableView
from skirmish.ui.toolkit.ui import Ui

_INCHES = (30, 17)  # the most that the window shows
_FOCUS = (22, 10)  # where the armies meet
_ACROSS = 0.66  # how far across the window that is
_DICE = {6: (26.6, 15.1), 5: (27.9, 14.4)}  # where each die lies


class Backdrop:
    def __init__(self) -> None:
        scenario = _scenario()
        game = game_named(scenario.rules)
        self._figures = initial_state(game, scenario).figures
        self._view = TableView(scenario.map, game.ground)
        self._view.painter = FigurePainter(scenario.colors)

    def draw(self, ui: Ui, shaded: float) -> None:
        """Fill the window, darkened over the first `shaded` units from the left for the menu."""
        camera, (width, height) = self._view.camera, ui.surface.size
        camera.viewport = ui.surface.get_rect()
        camera.scale = scale = max(width / _INCHES[0], height / _INCHES[1])
        x, y = width * _ACROSS - _FOCUS[0] * scale, height / 2 - _FOCUS[1] * scale
        camera.offset = (round(x), round(y))
        pen = self._view.draw(ui)
        pen.figures(self._figures)
        self._view.finish(pen)
        for value, at in _DICE.items():
            dice.draw(ui.surface, dice.Die(value), camera.pixel(at), round(scale))
        strip = _shade(round(shaded * ui.scale))
        ui.surface.fblits([(strip, (0, top)) for top in range(0, height, strip.height)])


@cache
def _scenario() -> Scenario:
    return load_scenario(BUNDLED / "sprites" / "scenery" / "title.toml")


@cached(megabytes=0)
def _shade(width: int) -> Surface:
    """A strip that is dark for `width` pixels, and then fades out."""
    x = np.arange(round(width * 1.55)) / width
    ramp = np.clip((1.55 - x) / 0.8, 0, 1)
    shade = Surface((len(x), 32), pygame.SRCALPHA)
    shade.fill(BACKGROUND)
    pygame.surfarray.pixels_alpha(shade)[:] = (222 * ramp * ramp * (3 - 2 * ramp))[:, None]
    return shade
