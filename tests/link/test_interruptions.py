"""Cutting the link, or ending either program, loses nothing."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace
from random import Random
from threading import Event

from skirmish.link.guest import NoReply
from skirmish.session.session import Session
from skirmish.storage.saves import library
from skirmish.storage.saves.reading import read_save
from tests.link.laptops import QUICK, any_answer, battle, saved_replay


def cut(link):
    """Drop a link's connection with whatever is on its way, and with no goodbye."""
    if peer := link.endpoint and link.endpoint._peer:
        link.endpoint._loop.call_soon_threadsafe(peer.socket.transport.abort)


def times(record):
    return [action.time for action in record.played]


def kill(laptops, link):
    """End a program. All that it had shown must be in its save."""
    cut(link)
    link.close()
    laptops.links.remove(link)
    if link.session:
        assert times(read_save(link.session.path).record) == times(link.session.record)


def take_a_step(laptops, random):
    """Let one laptop play or read its messages. Neither waits for the other."""
    link = random.choice((laptops.host, laptops.guest))
    if random.random() < 0.5 and link.session and link.session.person_to_play:
        with suppress(NoReply):
            link.session.answer(any_answer(link.session))
    else:
        type(link).poll(link, 0.002)


def test_100_interruptions_at_random_moments_lose_nothing(laptops):
    random, done = Random(22), Counter()
    laptops.limits = replace(QUICK, reply_seconds=0, guesses=1000)
    laptops.start(battle("bug-hunt"))
    for _ in range(100):
        for _ in range(random.randrange(12)):
            take_a_step(laptops, random)
        host, guest = laptops.host, laptops.guest
        assert not host.session.outcome, "The battle must outlast the interruptions"
        done[kind := random.choice(("cut", "host", "guest"))] += 1
        if kind == "cut":
            cut(random.choice((host, guest)))
        elif kind == "host":
            kill(laptops, host)
            laptops.open_host(Session.open(host.session.path), port=host.invitation.port)
        else:
            kill(laptops, guest)
            laptops.open_guest(waits_for_host=True)
        if guest.session:  # the guest never has what the host could lose
            assert set(times(guest.session.record)) <= set(times(laptops.host.session.record))
        if random.random() < 0.7:  # otherwise the next may come while they reconnect
            laptops.until(lambda: laptops.host.is_connected and laptops.guest.is_connected)

    laptops.guest.limits = QUICK
    laptops.host.close()
    laptops.host.open()
    laptops.until(lambda: laptops.host.is_connected and laptops.guest.is_idle)
    laptops.settle()
    hosted, joined = laptops.sessions
    assert min(done.values()) > 20 < hosted.record.done
    assert len(library.summaries()) == 2
    undisturbed = battle("bug-hunt")
    while undisturbed.record.done < hosted.record.done:
        undisturbed.answer(any_answer(undisturbed))
    assert saved_replay(hosted) == saved_replay(joined) == saved_replay(undisturbed)


def test_what_a_guest_played_alone_is_kept_when_it_joins_again(laptops):
    laptops.start(battle()).play(3)
    kill(laptops, laptops.guest)
    alone = Session.open(laptops.guest.session.path)
    alone.answer(any_answer(alone))
    laptops.open_guest()
    laptops.settle()
    assert laptops.guest.session.path != alone.path
    assert times(read_save(alone.path).record) == times(alone.record)


def test_a_host_that_resumes_an_older_save_costs_the_guest_nothing(laptops):
    hosted, joined = laptops.start(battle()).sessions
    laptops.play(2)
    older = hosted.save_as("Older")
    laptops.play(2)
    kill(laptops, laptops.host)
    laptops.open_host(Session.open(older), port=laptops.host.invitation.port)
    laptops.settle()
    assert (laptops.guest.session.record.done, read_save(joined.path).record.done) == (3, 5)


def test_a_laptop_that_goes_to_sleep_is_missed_and_then_catches_up(laptops):
    laptops.limits = replace(QUICK, silence_seconds=0.3)
    laptops.start(battle())
    laptops.guest.endpoint._loop.call_soon_threadsafe((awake := Event()).wait, 20)
    laptops.until(lambda: not laptops.host.is_connected)
    laptops.host.session.answer(any_answer(laptops.host.session))
    awake.set()
    laptops.settle()
    assert laptops.guest.session.record.done == 2


def test_a_guest_who_joins_again_replaces_a_connection_that_went_silent(laptops):
    first = laptops.start(battle()).guest
    laptops.open_guest()
    laptops.until(lambda: first.failure and laptops.guest.is_connected)
    assert "in your place" in first.failure
    laptops.play(3)
    assert laptops.guest.session.record.done == 4
