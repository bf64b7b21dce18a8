"""The cost of autosave, undo, a jump in a replay and opening a save, in CPU seconds."""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cache, partial
from random import Random
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from unittest.mock import patch

from skirmish.session.replay import Replay
from skirmish.session.session import Session
from skirmish.storage import catalog
from skirmish.storage.saves.autosave import Autosave
from skirmish.storage.saves.record import Record
from skirmish.storage.saves.seen import mark_seen


def autosave(turns: int = 20) -> float:
    """One action's autosave, at the 95th percentile of the last quarter of a battle."""
    whole, times = _battle(turns), []
    with scratch_home():
        record, writer = whole.branch(1), Autosave()
        writer.write(record)

        def save() -> None:
            mark_seen(record, record.actions[-1:])
            if cause := writer.write(record):
                raise OSError(cause)

        for action in whole.actions[1:]:
            record.add(action)
            times.append(_seconds(save))
    return _high(times[-len(times) // 4 :])


def undo(turns: int = 20) -> float:
    """An undo with its autosave, at the 95th percentile from a battle's end to its start."""
    with scratch_home():
        session, times = Session.from_record(_copy(turns)), []
        while session.can_undo:
            times.append(_seconds(session.undo))
    return _high(times)


def jump(turns: int = 20) -> float:
    """The figures at a random step of a replay, at the 95th percentile."""
    replay, random = Replay(_battle(turns)), Random(1)
    steps = [random.randrange(len(replay.steps)) for _ in range(200)]
    return _high([_seconds(partial(replay.figures_at, step)) for step in steps])


def opening(turns: int = 20) -> float:
    """From a save's path to its prompt, at the median."""
    with scratch_home():
        path = Session.from_record(_copy(turns)).path
        assert path
        return median(_seconds(partial(Session.open, path)) for _ in range(7))


@cache
def _battle(turns: int) -> Record:
    """Random players make the most actions, and take their time to finish."""
    scenario = replace(catalog.load_scenario("first-clash"), turn_limit=turns + 1)
    for seed in range(100):
        session = Session.begin(scenario, ("random", "random"), seed, autosave=False)
        while session.prompt and session.battle.turn <= turns:
            session.play_bot()
        if session.prompt:
            return session.record
    raise RuntimeError(f"No battle lasted {turns} turns")


def _copy(turns: int) -> Record:
    return _battle(turns).branch(_battle(turns).done)


@contextmanager
def scratch_home() -> Iterator[None]:
    folder = TemporaryDirectory(ignore_cleanup_errors=True)
    with folder as path, patch.dict(os.environ, SKIRMISH_HOME=path):
        yield


def _seconds(job: Callable[[], object]) -> float:
    start = time.process_time()
    job()
    return time.process_time() - start


def _high(times: list[float]) -> float:
    return quantiles(times, n=20)[-1]


if __name__ == "__main__":
    for measure in (autosave, undo, jump, opening):
        print(f"{measure.__name__}: {measure() * 1000:.2f} ms")
