"""The table behind the title, with a battle set out on it."""

from dataclasses import replace
from functools import cache
from typing import Any

import numpy as np
import pygame
from pygame import Surface

from skirmish.engine.scenario import Scenario
from skirmish.engine.setup import initial_state
from skirmish.folders import BUNDLED
from skirmish.games import game_named
from skirmish.storage.catalog import load_scenario
from skirmish.tabletop.figures import Figure
from skirmish.ui.art import dice
from skirmish.ui.art.cache import cached
from skirmish.ui.art.palette import BACKGROUND
from skirmish.ui.board.figures.painter import FigurePainter
from skirmish.ui.board.ground import Ground
from skirmish.ui.board.view import TableView
from skirmish.ui.toolkit.slow_pictures import Request
from skirmish.ui.toolkit.ui import Ui

_INCHES = (33, 16.5)  # the most that the window shows
_FOCUS = (22, 10)  # where the armies meet
_ACROSS = 0.66  # how far across the window that is
_TURN = 0.4  # radians
_DICE = {6: (27.6, 14.9), 5: (28.9, 14.4)}  # where each die lies


class Backdrop:
    def __init__(self) -> None:
        self._ground = Ground()
        self._view: TableView | None = None

    def release(self) -> None:
        """Free the memory of the picture while another screen covers it."""
        self._ground.drop_tiles()
        self._view = None

    def draw(self, ui: Ui, shaded: float) -> None:
        """Fill the window, darkened over the first `shaded` units from the left for the menu."""
        if not self._view:
            ui.request(Request(self, _battle, self._set_out))
        if not self._view:
            ui.surface.fill(BACKGROUND)
            return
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

    def _set_out(self, battle: tuple[Scenario, tuple[Figure[Any], ...]]) -> None:
        scenario, self._figures = battle
        self._view = TableView(scenario.map, game_named(scenario.rules).ground, tiles=self._ground)
        self._view.painter = FigurePainter(scenario.colors)


@cache
def _battle() -> tuple[Scenario, tuple[Figure[Any], ...]]:
    """The scenario and its figures. They are turned a little toward the viewer, to show faces."""
    scenario = load_scenario(BUNDLED / "sprites" / "scenery" / "title.toml")
    figures = initial_state(game_named(scenario.rules), scenario).figures
    turns = (_TURN * (1 - 2 * each.side) * (1 + n % 2) for n, each in enumerate(figures))
    return scenario, tuple(
        replace(each, facing=each.facing + turn, label=each.profile.name)
        for each, turn in zip(figures, turns, strict=True)
    )


@cached(megabytes=0)
def _shade(width: int) -> Surface:
    """A strip that is dark for `width` pixels, and then fades out."""
    x = np.arange(round(width * 1.55)) / width
    ramp = np.clip((1.55 - x) / 0.8, 0, 1)
    shade = Surface((len(x), 32), pygame.SRCALPHA)
    shade.fill(BACKGROUND)
    pygame.surfarray.pixels_alpha(shade)[:] = (222 * ramp * ramp * (3 - 2 * ramp))[:, None]
    return shade
