import pytest

from skirmish.analysis.worker_pool import WorkerPool


@pytest.fixture
def always_shared(monkeypatch):
    """Make the workers do all the work, by waiting for them to load."""
    start = WorkerPool._start_workers

    def start_and_wait(pool, *arguments):
        start(pool, *arguments)
        assert pool._has_loaded.wait(60)

    monkeypatch.setattr(WorkerPool, "_is_worth_sharing", lambda pool, left: pool.jobs > 1)
    monkeypatch.setattr(WorkerPool, "_start_workers", start_and_wait)
