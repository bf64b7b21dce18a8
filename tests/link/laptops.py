"""A host and a guest in one process, joined over loopback."""

import time
from dataclasses import replace
from hashlib import sha256
from random import Random

from skirmish.link.guest import Guest
from skirmish.link.host import Host
from skirmish.link.invitation import Invitation
from skirmish.link.limits import LIMITS
from skirmish.reports import transcript
from skirmish.session.replay import Replay
from skirmish.session.session import Session
from skirmish.storage import catalog
from skirmish.storage.saves.reading import read_save

CODE = "abcd-2345"
SEED = 2**100 + 7  # large enough that a host keeps it
QUICK = replace(LIMITS, retry_seconds=0.005, reply_seconds=10, frames_per_second=10_000)


class QuickExchange:
    """Stands in for SPAKE2, whose arithmetic takes 50 ms, where a test is not about the code."""

    def __init__(self, password, **names):
        self._key = sha256(password).digest()

    def start(self):
        return bytes(33)

    def finish(self, message):
        return self._key


def battle(name="first-clash", **more):
    return Session.begin(catalog.load_scenario(name), seed=SEED, **more)


def any_answer(session):
    """A legal answer that depends only on the position."""
    return session.prompt.random_answer(Random(len(session.match.answers)))


def saved_replay(session):
    return "".join(transcript.as_json(Replay(read_save(session.path).record)))


class Laptops:
    def __init__(self, limits=QUICK):
        self.limits, self.links = limits, []
        self.host = self.guest = None

    def start(self, session, sides=(1,), player="human"):
        self.open_host(session, sides, player=player)
        self.open_guest()
        self.until(lambda: self.guest.is_connected)
        return self

    def open_host(self, session, sides=(1,), port=0, player="human"):
        self.host = Host(session, Invitation("127.0.0.1", port, CODE), sides, player, self.limits)
        self.links.append(self.host)
        return self.host

    def call(self, code=CODE, **more):
        """Another guest, whose every poll lets the host run too, as its own laptop would."""
        guest = Guest(replace(self.host.invitation, code=code), limits=self.limits, **more)
        poll = guest.poll
        guest.poll = lambda seconds=0: (self.host.poll(), poll(min(seconds, 0.0005)))
        self.links.append(guest)
        return guest

    def open_guest(self, **more):
        self.guest = self.call(**more)
        return self.guest

    @property
    def sessions(self):
        return self.host.session, self.guest.session

    def until(self, condition):
        deadline = time.monotonic() + 20
        while not condition():
            assert time.monotonic() < deadline, "The laptops never got there"
            for link in self.links:
                link.poll(0.002)

    def settle(self):
        """Wait until the guest has the host's position."""

        def last(session):
            return session and session.record.played[-1].time

        self.until(lambda: last(self.guest.session) == last(self.host.session))

    def play(self, actions):
        for _ in range(actions):
            session = next(each for each in self.sessions if each.person_to_play)
            session.answer(any_answer(session))
            self.settle()

    def play_until(self, side):
        while self.host.session.prompt.side != side:
            self.play(1)

    def answer_question(self, link, given):
        self.until(lambda: link.question)
        text, asker = link.question.text, self.guest if link is self.host else self.host
        link.give_consent(given)
        self.until(lambda: any(each.startswith("Your friend") for each in asker.take_notices()))
        self.settle()
        return text

    def close(self):
        for link in self.links:
            link.close()
