import multiprocessing
import os
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from skirmish.analysis.worker_pool import WorkerPool
from skirmish.errors import Refusal


def never_finish(flag):
    flag.touch()
    time.sleep(600)


def test_closing_a_pool_ends_a_worker_that_never_polls(tmp_path):
    others, flag = set(multiprocessing.active_children()), tmp_path / "begun"
    with ThreadPoolExecutor() as threads:
        with WorkerPool(jobs=1) as pool:
            call = threads.submit(pool.call, never_finish, flag)
            while not (flag.exists() or call.done()):
                time.sleep(0.01)
        assert isinstance(call.exception(60), Refusal)
    assert flag.exists()
    assert set(multiprocessing.active_children()) <= others


def test_a_worker_that_dies_is_reported():
    with WorkerPool(jobs=1) as pool, pytest.raises(Refusal, match="ended suddenly"):
        pool.call(os._exit, 1)
