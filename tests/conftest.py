"""No test sees a real display, a sound card, the network or the player's own files."""

import json
import os
import sys
from pathlib import Path
from typing import NamedTuple

import pytest

os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"
os.environ["SKIRMISH_BIND"] = "127.0.0.1"  # random clicks may host a battle
os.environ["PYTHONPATH"] = str(Path(__file__).parents[1])  # a command runs this checkout


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("home") / "Zoë's jeux 戦"
    monkeypatch.setenv("SKIRMISH_HOME", str(folder))
    return folder


@pytest.fixture(autouse=True)
def plain_tables(request, monkeypatch):
    """Tables are one color, since scenery is slow to paint, unless a test is marked `scenery`."""
    ground = sys.modules.get("skirmish.ui.board.ground")
    if ground and not request.node.get_closest_marker("scenery"):
        from tests.ui.plain_table import plain_tile

        monkeypatch.setattr(ground.TablePainter, "tile", plain_tile)
    if ground:
        ground.GROUND.forget()


@pytest.fixture(autouse=True)
def tasks_end_at_once(monkeypatch):
    """A task shows no progress dialog, however slow the computer, unless a test shortens this."""
    if progress := sys.modules.get("skirmish.ui.toolkit.progress"):
        monkeypatch.setattr(progress, "_SECONDS_A_FRAME", 60)


@pytest.fixture
def window():
    """The real app with nothing on its stack yet, and the means to drive it."""
    from tests.ui.driver import Driver

    with Driver() as driver:
        yield driver


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    """Runs a command line in an empty folder."""
    from skirmish.cli import main

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))

    def run(line):
        return Ran(main(line.split()), *capsys.readouterr())

    return run
