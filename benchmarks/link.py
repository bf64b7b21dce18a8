"""The time from a guest's move until both laptops have saved it and the guest can show it."""

import re
import subprocess
import sys
import time
from contextlib import closing
from statistics import quantiles

from benchmarks.saves import scratch_home
from skirmish.bots.bot import Mind
from skirmish.engine.answers import Move
from skirmish.link.guest import Guest
from skirmish.link.invitation import Invitation
from skirmish.session.thinking import consult


def move_seconds() -> float:
    """A move over loopback by the clock: the 95th percentile of recruits' battles in each game."""
    names = ("first-clash", "bug-hunt", "pitched-battle")
    return quantiles([each for name in names for each in _move_times(name)], n=20)[-1]


def _move_times(scenario: str) -> list[float]:
    command = f"-m skirmish host {scenario} --bind 127.0.0.1 --port 0 --player recruit".split()
    output = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE}
    with scratch_home(), subprocess.Popen([sys.executable, *command], text=True, **output) as host:
        try:
            address, code = re.findall(r"at (\S+), with the code (\S+)", host.stderr.readline())[0]
            with closing(Guest(Invitation.typed(address, code), "recruit")) as guest:
                return _play(guest)
        finally:
            host.kill()


def _play(guest: Guest) -> list[float]:
    times = []
    while not (guest.failure or ((session := guest.session) and session.outcome)):
        if not (session and session.bot_to_play):
            guest.poll(1)
        elif answer := consult("recruit", session.match, Mind(session.match, 1), 0).answer:
            start = time.perf_counter()
            session.answer(answer)
            times += [time.perf_counter() - start] * isinstance(answer, Move)
    return times
