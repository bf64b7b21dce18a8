"""The picture behind the title: a real battle, played until its third turn."""

import math
from functools import cache
from statistics import fmean

import numpy as np
import pygame
from pygame import Surface

from skirmish.bots.play import take_turn
from skirmish.engine.match import Match
from skirmish.engine.prompts import Decision
from skirmish.folders import BUNDLED
from skirmish.games import MAIN_GAME, bot_named, game_named
from skirmish.storage.catalog import load_scenario
from skirmish.tabletop.dice import SeededDice
from skirmish.ui.art import dice, shapes
from skirmish.ui.art.palette import BACKGROUND, BLACK
from skirmish.ui.board.camera import Camera
from skirmish.ui.common import scenes
from skirmish.ui.common.scenes import Scene

_SEED, _TURN = 1, 3
_INCHES_DOWN = 17
_ACROSS = 0.66  # how far across the window the armies meet
_DICE_SPOTS = ((0.8, 0.76), (0.88, 0.24), (0.9, 0.66))  # the dice go furthest from figures


@cache
def _scene() -> Scene:
    game = game_named(MAIN_GAME)
    scenario = load_scenario(BUNDLED / "scenarios" / f"{game.first_scenario}.toml")
    match, bot = Match(game, scenario, SeededDice(_SEED)), bot_named(game, "recruit")
    while isinstance(match.prompt, Decision) and match.battle.turn < _TURN:
        take_turn(match, match.prompt, bot, _SEED)
    return scenes.scene_of(scenario, tuple(match.battle.figures.values()))


def backdrop(size: tuple[int, int], scale: float, shaded: float) -> Surface:
    """The table, darkened over the first `shaded` pixels from the left for the menu."""
    scene, picture = _scene(), Surface(size)
    camera = Camera(scene.map.width, scene.map.height)
    camera.viewport, camera.scale = picture.get_rect(), size[1] / _INCHES_DOWN
    camera.margin = round(camera.scale / 2)
    x, y = (fmean(figure.at[axis] for figure in scene.figures) for axis in (0, 1))
    camera.offset = (size[0] * _ACROSS - x * camera.scale, size[1] / 2 - y * camera.scale)
    lit = tuple(each for each in scene.figures if camera.pixel(each.at)[0] > shaded * 1.1)
    scenes.paint(picture, scene._replace(figures=lit), camera, scale)
    spots = [camera.point((size[0] * across, size[1] * down)) for across, down in _DICE_SPOTS]
    x, y = max(spots, key=lambda at: min(math.dist(at, each.at) for each in scene.figures))
    _draw_die(picture, 6, camera.pixel((x - 0.7, y + 0.4)), camera.scale * 0.9, 18)
    _draw_die(picture, 5, camera.pixel((x + 0.7, y - 0.4)), camera.scale * 0.9, -27)
    picture.blit(pygame.transform.smoothscale(_shade(shaded / size[0]), size))
    return picture


def _draw_die(picture: Surface, face: int, at: tuple[float, float], size: float, turn: int) -> None:
    die = pygame.transform.rotozoom(dice.face(face, round(size * 2)), turn, 0.5)
    shadow = die.copy()
    shadow.fill((*BLACK, 90), special_flags=pygame.BLEND_RGBA_MULT)
    shapes.centered(picture, shadow, (at[0] + size / 12, at[1] + size / 8))
    shapes.centered(picture, die, at)


def _shade(share: float) -> Surface:
    """A small overlay to stretch. It is dark over the left `share`, and dim in the corners."""
    x, y = np.meshgrid(np.linspace(0, 1, 240), np.linspace(0, 1, 135), indexing="ij")
    corners = np.clip(np.hypot(x - _ACROSS, y - 0.5) * 1.3 - 0.3, 0, 1)
    ramp = np.clip((share * 1.55 - x) / (share * 0.8), 0, 1)
    dark = 0.9 * ramp * ramp * (3 - 2 * ramp)
    shade = Surface(x.shape, pygame.SRCALPHA)
    shade.fill(BACKGROUND)
    pygame.surfarray.pixels_alpha(shade)[:] = 255 * (1 - (1 - corners) * (1 - dark))
    return shade
