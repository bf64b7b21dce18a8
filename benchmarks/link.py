"""The time from a guest's move until both laptops have saved it and the guest can show it."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from statistics import quantiles

from benchmarks.saves import scratch_home
from skirmish.bots.bot import Mind
from skirmish.engine.answers import Move
from skirmish.link.bots import host_with_bot
from skirmish.link.guest import Guest
from skirmish.link.host import Host
from skirmish.link.invitation import Invitation
from skirmish.session.session import Session
from skirmish.session.thinking import consult
from skirmish.storage import catalog


def move_seconds(scenario: str = "first-clash") -> float:
    """A move over loopback by the clock, at the 95th percentile of a battle between recruits."""
    with scratch_home(), ThreadPoolExecutor() as pool:
        session = Session.begin(catalog.load_scenario(scenario), seed=2**100)
        host = Host(session, Invitation.for_host("127.0.0.1", 0), [1], "recruit")
        with closing(host), closing(Guest(host.invitation, "recruit")) as guest:
            hosting = pool.submit(host_with_bot, host, lambda notice: None)
            times = _play(guest)
            hosting.result()
    return quantiles(times, n=20)[-1]


def _play(guest: Guest) -> list[float]:
    times = []
    while not ((session := guest.session) and session.outcome):
        if not (session and session.bot_to_play):
            guest.poll(1)
        elif answer := consult("recruit", session.match, Mind(session.match, 1), 0).answer:
            start = time.perf_counter()
            session.answer(answer)
            times += [time.perf_counter() - start] * isinstance(answer, Move)
    return times


if __name__ == "__main__":
    for name in ("first-clash", "bug-hunt", "pitched-battle"):
        print(f"{name}: {move_seconds(name) * 1000:.1f} ms")
