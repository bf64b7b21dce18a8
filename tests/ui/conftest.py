"""Fixtures for the screens outside a battle."""

import pytest

from skirmish.storage import catalog
from skirmish.ui.menus.title import TitleScreen


@pytest.fixture(scope="module")
def clash():
    return catalog.load_scenario("first-clash")


@pytest.fixture
def title(window):
    window.show(TitleScreen())
    return window
