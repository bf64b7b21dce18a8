import pytest

from skirmish.lab.crew import Crew


@pytest.fixture
def always_shared(monkeypatch):
    """The workers do everything: this process waits for them to load."""
    hire = Crew._hire

    def hire_and_wait(crew, *orders):
        hire(crew, *orders)
        assert crew._ready.wait(60)

    monkeypatch.setattr(Crew, "_worth_sharing", lambda crew, left: crew.jobs > 1)
    monkeypatch.setattr(Crew, "_hire", hire_and_wait)
