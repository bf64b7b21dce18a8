"""No test sees a real display, a sound card or the player's own files."""

import os

import pytest

os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("home") / "Zoë's jeux 戦"
    monkeypatch.setenv("SKIRMISH_HOME", str(folder))
    return folder


@pytest.fixture
def window():
    """The real app with nothing on its stack yet, and the means to drive it."""
    from tests.ui.driver import Driver

    with Driver() as driver:
        yield driver
