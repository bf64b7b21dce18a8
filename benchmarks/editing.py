"""The scenario editor under the pointer, in seconds of CPU time. A usual map has 6 to 9 areas."""

import math
import os
import time
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from typing import NamedTuple
from unittest.mock import patch

import pygame
from pygame import Event

from skirmish.games import MAIN_GAME, game_named
from skirmish.geometry.map import Area, Map
from skirmish.geometry.random_terrain import OPEN_TABLE_KINDS, blob
from skirmish.storage.settings import Settings
from skirmish.ui.editors.draft import Draft
from skirmish.ui.editors.files import Document
from skirmish.ui.editors.scenarios.document_type import ScenarioDocumentType
from skirmish.ui.editors.scenarios.editor import ScenarioEditor
from skirmish.ui.editors.scenarios.edits import scenario_on
from skirmish.ui.toolkit.app import App

_SPACING = 5


class Drag(NamedTuple):
    lift: float
    frame: float
    drop: float


def drag_seconds(areas: int = 90) -> Drag:
    """Of moving one area among that many, at 1920 by 1080."""
    with TemporaryDirectory() as home, patch.dict(os.environ, SKIRMISH_HOME=home):
        return _drag_seconds(areas)


def save_seconds(areas: int = 90) -> float:
    """Of saving a scenario and its map over its own file."""
    with TemporaryDirectory() as home, patch.dict(os.environ, SKIRMISH_HOME=home):
        table = _crowded(areas)[0]
        draft = Draft(
            ScenarioDocumentType(None), Document(scenario_on(game_named(MAIN_GAME), table))
        )
        draft.save()
        began = time.process_time()
        draft.save()
        return time.process_time() - began


def _crowded(areas: int) -> tuple[Map, list[tuple[int, int]]]:
    """A map, and the middles of its areas."""
    random, across = Random(0), math.ceil(math.sqrt(areas))
    spots = [(8 + n % across * _SPACING, 9 + n // across * _SPACING) for n in range(areas)]
    terrain = (Area(random.choice(OPEN_TABLE_KINDS), blob(random, at, 2.4)) for at in spots)
    size = 13 + across * _SPACING
    return Map("Crowded", size, size, tuple(terrain)), spots


def _drag_seconds(areas: int) -> Drag:
    table, spots = _crowded(areas)
    scenario = scenario_on(game_named(MAIN_GAME), table)
    editor = ScenarioEditor(Draft(ScenarioDocumentType(None), Document(scenario)))
    pygame.display.init()  # for the state of the keys
    app = App(pygame.Surface((1920, 1080)), Settings(mute=True))
    app.push(editor)
    app.step([], 0)
    app.ui.defers_pictures = True  # as in the running window
    app.ui.controls.named(("Terrain", 0)).action()
    app.step([], 0)

    def send(kind: int, at: tuple[float, float]) -> float:
        pos = editor.view.camera.pixel(at)
        event = Event(kind, pos=pos, rel=(0, 0), button=1, buttons=(1, 0, 0))
        began = time.thread_time()
        app.step([event], 0)
        return time.thread_time() - began

    drags = []
    for x, y in spots[:5]:
        send(pygame.MOUSEBUTTONDOWN, (x, y))
        lift, *frames = (send(pygame.MOUSEMOTION, (x, y + 2 + n / 20)) for n in range(12))
        drags.append(Drag(lift, median(frames), send(pygame.MOUSEBUTTONUP, (x, y + 2.5))))
    assert editor.draft.can_undo
    return Drag(*map(median, zip(*drags, strict=True)))
