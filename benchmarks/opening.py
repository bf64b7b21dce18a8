"""The CPU time from choosing a battle until the window shows it with every picture drawn.

Each measurement is of a new process, in which the title screen has been shown.
"""

import json
import os
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from tempfile import TemporaryDirectory
from typing import NamedTuple

import numpy as np
import pygame

from skirmish.interpreter import tune_interpreter
from skirmish.session.session import Session
from skirmish.storage import catalog
from skirmish.storage.settings import Settings
from skirmish.ui import navigation
from skirmish.ui.art.figures.miniatures import Subject
from skirmish.ui.menus.title import TitleScreen
from skirmish.ui.toolkit.app import App
from skirmish.ui.toolkit.slow_pictures import Request


class Opening(NamedTuple):
    miniatures: float  # until every figure on the table has its own picture
    everything: float  # until the terrain and the portraits are finished too


def openings(scenarios: Sequence[str]) -> tuple[Opening, Opening]:
    """A battle's first opening in a process, and a later one; each the slowest of the scenarios."""
    times = []
    for scenario in scenarios:
        with TemporaryDirectory() as home:
            environment = {**os.environ, "SKIRMISH_HOME": home, "SDL_VIDEODRIVER": "dummy"}
            command = [sys.executable, "-m", __name__, scenario]
            output = subprocess.run(command, env=environment, capture_output=True, check=True)
        times.append(json.loads(output.stdout.splitlines()[-1]))
    first, later = np.max(times, axis=0)
    return Opening(*first), Opening(*later)


def _step_while(app: App, awaited: Callable[[Request], object] = bool) -> None:
    """Step a window that makes its pictures in the background, while it lacks an awaited one."""
    app.step([], 0)
    while any(map(awaited, app.ui.missing_pictures)):
        for worker in app.workers:
            worker.join()
        time.sleep(min(app.timeout or 0, 0.1))
        app.step([], 0.1)


def _is_of_miniature(request: Request) -> bool:
    return isinstance(request.key, tuple) and isinstance(request.key[0], Subject)


def _open(app: App, scenario: str, seed: int) -> Opening:
    app.home()
    _step_while(app)
    start = time.process_time()
    session = Session.begin(catalog.load_scenario(scenario), seed=seed, autosave=False)
    navigation.resume(app, session)
    _step_while(app, _is_of_miniature)
    miniatures = time.process_time() - start
    _step_while(app, lambda request: request.priority >= 0)  # the rest are for later frames
    times = Opening(miniatures, time.process_time() - start)
    _step_while(app)
    return times


if __name__ == "__main__":
    tune_interpreter()
    pygame.display.init()
    window = App(pygame.Surface((1440, 900)), Settings(mute=True))
    window.ui.defers_pictures = True
    window.push(TitleScreen())
    print(json.dumps([_open(window, sys.argv[1], seed) for seed in (1, 2)]))
