import pytest

from skirmish.analysis.worker_pool import WorkerPool


@pytest.fixture
def always_shared(monkeypatch):
    """The workers do everything: this process waits for them to load."""
    hire = WorkerPool._hire

    def hire_and_wait(pool, *orders):
        hire(pool, *orders)
        assert pool._ready.wait(60)

    monkeypatch.setattr(WorkerPool, "_worth_sharing", lambda pool, left: pool.jobs > 1)
    monkeypatch.setattr(WorkerPool, "_hire", hire_and_wait)
