"""The whole program in its own process: time to the first frame, idle CPU and memory.

It needs a display, such as `xvfb-run` gives: SDL's dummy window would hide what a real one costs.
"""

import compileall
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from statistics import median
from tempfile import TemporaryDirectory

import psutil

import skirmish

# The real command, which says when it has drawn a frame.
_PROGRAM = """
from skirmish.cli import main
from skirmish.ui.toolkit.app import App

def draw_and_tell(app, draw=App.draw):
    draw(app)
    App.draw = draw
    print("drawn", flush=True)

App.draw = draw_and_tell
main()
"""
_BATTLE = ("play", "first-clash", "--seed", "1", "--players")


@contextmanager
def _program(*arguments: str) -> Iterator[psutil.Process]:
    """Yields once the first frame is on the screen."""
    with TemporaryDirectory() as home:
        environment = {**os.environ, "SKIRMISH_HOME": home}
        command = [sys.executable, "-c", _PROGRAM, *arguments]
        with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE) as child:
            try:
                if not child.stdout.readline():
                    raise RuntimeError("The program ended before its first frame")
                yield psutil.Process(child.pid)
            finally:
                child.kill()


def launch_seconds(runs: int = 5) -> float:
    """From starting the process to the title screen's first frame; the median."""
    compileall.compile_dir(skirmish.__path__[0], quiet=1)  # as an installer does
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        with _program():
            times.append(time.perf_counter() - start)
    return median(times)


def idle_share(seconds: float = 5) -> float:
    """Of one core, while a battle waits for its player."""
    with _program(*_BATTLE, "human,recruit") as program:
        for _ in range(30):  # until the opening's animations and pictures are finished
            if program.cpu_percent(1) < 5:
                break
        before = sum(program.cpu_times()[:2])
        time.sleep(seconds)
        return (sum(program.cpu_times()[:2]) - before) / seconds


def battle_megabytes(seconds: float = 10) -> float:
    """The most memory held, helper processes included, while two bots play at 1440 by 900."""
    most = 0
    with _program(*_BATTLE, "recruit,recruit") as program:
        for _ in range(round(seconds * 10)):
            with suppress(psutil.NoSuchProcess):
                family = [program, *program.children(recursive=True)]
                most = max(most, sum(each.memory_info().rss for each in family))
            time.sleep(0.1)
    return most / 2**20
