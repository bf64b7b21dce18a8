"""A battle on a map at the limits, as a whole `skirmish simulate` process."""

import math
import sys
import time
from contextlib import suppress
from pathlib import Path
from random import Random
from subprocess import DEVNULL
from tempfile import TemporaryDirectory
from typing import NamedTuple

import psutil

from skirmish.geometry.points import ahead
from skirmish.storage.formats.maps import MAX_TABLE_INCHES
from skirmish.storage.formats.shapes import MAX_CORNERS

_AREAS = 250  # of the most corners, which is all that a file has room for
_KINDS = ("wood", "ruin", "marsh", "hill", "rock")


class Usage(NamedTuple):
    seconds: float  # of CPU time
    megabytes: float  # at the peak


def battle() -> Usage:
    with TemporaryDirectory() as folder:
        path = Path(folder) / "huge.toml"
        path.write_text(_scenario(Random(1)), "utf-8")
        command = [sys.executable, "-m", "skirmish", "simulate", str(path), "--games", "1"]
        seconds = most = 0
        with psutil.Popen([*command, "--seed", "1"], stdout=DEVNULL) as child:
            while child.poll() is None:
                with suppress(psutil.NoSuchProcess):
                    seconds = sum(child.cpu_times()[:2])
                    most = max(most, child.memory_info().rss)
                time.sleep(0.01)
    if child.returncode:
        raise RuntimeError("The battle on the huge map failed")
    return Usage(seconds, most / 2**20)


def _scenario(random: Random) -> str:
    """The largest table, with jagged areas of all kinds, many of which overlap."""
    text = f"[map]\nwidth={MAX_TABLE_INCHES}\nheight={MAX_TABLE_INCHES}\n"
    for _ in range(_AREAS):
        center = random.uniform(5, MAX_TABLE_INCHES - 5), random.uniform(15, MAX_TABLE_INCHES - 15)
        radius, step = random.uniform(4, 7), math.tau / MAX_CORNERS
        corners = (ahead(center, n * step, radius - n % 2) for n in range(MAX_CORNERS))
        points = ",".join(f"[{x:.2f},{y:.2f}]" for x, y in corners)
        text += f'[[map.areas]]\nkind="{random.choice(_KINDS)}"\npoints=[{points}]\n'
    return text + '[[sides]]\narmy="border-levy"\n' * 2
