"""Fixtures for the screens outside a battle."""

import pytest

from skirmish.files import catalog
from skirmish.ui.screens.title import TitleScreen


@pytest.fixture(scope="module")
def clash():
    return catalog.load_scenario("first-clash")


@pytest.fixture
def title(window):
    window.show(TitleScreen())
    return window
