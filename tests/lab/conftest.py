import pytest

from skirmish.lab import crew


@pytest.fixture
def always_shared(monkeypatch):
    monkeypatch.setattr(crew, "FIRST_LOOK", 0)
