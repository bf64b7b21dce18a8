"""The CPU time from choosing a battle until the window shows it with every picture drawn.

Each measurement is of a new process, in which the title screen has been shown.
"""

import json
import os
import subprocess
import sys
import time
from statistics import median
from tempfile import TemporaryDirectory

import pygame

from skirmish.interpreter import tune_interpreter
from skirmish.session.session import Session
from skirmish.storage import catalog
from skirmish.storage.settings import Settings
from skirmish.ui import navigation
from skirmish.ui.menus.title import TitleScreen
from skirmish.ui.toolkit.app import App


def opening_seconds(scenario: str, runs: int = 3) -> tuple[float, float]:
    """The first opening of a battle in a process, and a later one; the medians."""
    times = []
    for _ in range(runs):
        with TemporaryDirectory() as home:
            environment = {**os.environ, "SKIRMISH_HOME": home, "SDL_VIDEODRIVER": "dummy"}
            command = [sys.executable, "-m", __name__, scenario]
            output = subprocess.run(command, env=environment, capture_output=True, check=True)
        times.append(json.loads(output.stdout.splitlines()[-1]))
    first, later = map(median, zip(*times, strict=True))
    return first, later


def finish_pictures(app: App) -> None:
    """Step a window whose pictures are made in the background, until it lacks none."""
    app.step([], 0)
    while app.ui.missing_pictures:
        for worker in app.workers:
            worker.join()
        time.sleep(0.02)
        app.step([], 0.1)


def _open(app: App, scenario: str, seed: int) -> float:
    app.home()
    finish_pictures(app)
    start = time.process_time()
    session = Session.begin(catalog.load_scenario(scenario), seed=seed, autosave=False)
    navigation.resume(app, session)
    finish_pictures(app)
    return time.process_time() - start


if __name__ == "__main__":
    tune_interpreter()
    pygame.display.init()
    window = App(pygame.Surface((1440, 900)), Settings(mute=True))
    window.ui.defers_pictures = True
    window.push(TitleScreen())
    print(json.dumps([_open(window, sys.argv[1], seed) for seed in (1, 2)]))
