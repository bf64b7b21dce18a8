"""Bad input is refused, and the game goes on."""

import json
import socket
import time
from dataclasses import replace

import pytest
from websockets.exceptions import WebSocketException
from websockets.sync.client import connect

from skirmish.engine.answers import Die, Done, Move, Order
from skirmish.errors import Refusal
from skirmish.link import transport
from skirmish.link.channel import MAX_FRAME_BYTES
from skirmish.link.client import Client
from skirmish.link.messages import Chat, Hello
from skirmish.link.server import Server
from skirmish.tabletop.commands import Remove
from tests.link.laptops import QUICK, any_answer, battle, saved_replay


def assert_the_game_goes_on(laptops):
    before = laptops.host.session.record.done
    laptops.play(3)
    assert laptops.host.session.record.done == before + 3
    assert len({saved_replay(each) for each in laptops.sessions}) == 1


def reply_to(laptops, data):
    """Send bytes as the guest's next message, and return the host's refusal."""
    laptops.guest.take_notices()
    laptops.guest._peer.send(data)
    laptops.until(lambda: laptops.guest.notices)
    return laptops.guest.take_notices()[0]


def test_a_wrong_code_learns_nothing(real_laptops, sent):
    laptops = real_laptops.start(battle())
    sent.clear()
    stranger = laptops.call("abcd-2346")
    laptops.until(lambda: stranger.failure and laptops.host.notices)
    assert (stranger.failure, stranger.session, sent) == ("The code is wrong", None, [])
    assert laptops.host.take_notices() == ["Somebody tried to join with a wrong code"]
    assert_the_game_goes_on(laptops)


def test_guesses_are_limited(laptops):
    laptops.limits = replace(QUICK, guesses=2, seconds_per_guess=1000)
    laptops.start(battle())
    for code in ("one", "two"):
        laptops.until(lambda guess=laptops.call(code): guess.failure)  # noqa: B008
    with connect(f"ws://{laptops.host.invitation.address}", proxy=None) as stranger:
        stranger.send(bytes(33))
        with pytest.raises(WebSocketException, match="4002"):
            stranger.recv(10)
    assert_the_game_goes_on(laptops)


def test_nothing_is_readable_on_the_way(real_laptops, monkeypatch):
    frames, send = [], transport.Connection.send
    monkeypatch.setattr(transport.Connection, "send", lambda s, f: frames.append(f) or send(s, f))
    laptops = real_laptops.start(battle())
    laptops.guest.show(Chat(text="Good luck"))
    laptops.until(lambda: laptops.host.chat)
    assert list(laptops.host.chat) == [("Good luck", False)]
    wire = b"".join(frames)
    assert len(wire) > 1000
    assert not [word for word in (b"Good luck", b"abcd", b"skirmish", b"kind") if word in wire]


def test_a_move_for_the_other_side_is_refused(laptops):
    hosted, joined = laptops.start(battle()).sessions
    with pytest.raises(Refusal, match="It is the turn of"):
        joined.answer(Done())
    laptops.play_until(1)
    with pytest.raises(Refusal, match="It is the turn of"):
        hosted.answer(any_answer(hosted))
    with pytest.raises(Refusal, match="on the other side"):
        joined.answer(Move((Order("a1", ((10, 3),)),)))
    with pytest.raises(Refusal):
        joined.answer(Die(6))
    with pytest.raises(Refusal, match="only for your own side"):
        joined.apply(Remove(("a1",)), 1)
    with pytest.raises(Refusal, match="too many stops"):
        joined.answer(Move((Order("b1", ((10, 3),) * 101),)))
    assert_the_game_goes_on(laptops)


def test_garbage_from_the_guest_is_refused(laptops):
    laptops.start(battle())
    picture = {"name": "Spy", "picture": "../../photo.png"}
    requests = [
        {"kind": "update", "lines": [], "whole": True, "sides": [0]},
        {"kind": "answer", "number": 0, "answer": {"pick": 1}, "after": 0},
        {"kind": "answer", "number": 0, "answer": {}, "after": 0},
        {"kind": "command", "number": 0, "side": None, "command": {"kind": "import os"}},
        {"kind": "command", "number": 0, "side": None, "command": {"kind": "turn", "facing": 1e99}},
        {"kind": "army", "number": 0, "army": {"figures": [picture]}},
        {"kind": "chat", "text": "x" * 301},
    ]
    odd = [b"", b"\xff\x00", b"[" * 5000, b'{"kind": "pointing", "at": [NaN, 1]}']
    refusals = [reply_to(laptops, each) for each in (*odd, *map(json_bytes, requests))]
    assert "should be a picture" in refusals[-2]
    assert laptops.host.session.record.done == 1
    assert_the_game_goes_on(laptops)


def json_bytes(value):
    return json.dumps(value).encode()


def test_an_oversized_message_is_refused(laptops):
    laptops.limits = replace(QUICK, guest_message_bytes=2**20)
    laptops.start(battle())
    assert reply_to(laptops, bytes(2**20 + 1)) == "A message can be at most 1 MB"
    assert_the_game_goes_on(laptops)


def test_a_stranger_who_sends_garbage_is_dropped(laptops):
    address = laptops.start(battle()).host.invitation.address
    with socket.create_connection(("127.0.0.1", laptops.host.invitation.port), 10) as stranger:
        stranger.sendall(b"\x00garbage\r\n\r\n")
        assert b"kirmish" not in stranger.recv(1000)
    for frame in (b"garbage", "text", bytes(MAX_FRAME_BYTES + 1)):
        with connect(f"ws://{address}", proxy=None) as stranger:
            stranger.send(frame)
            with pytest.raises(WebSocketException):
                stranger.recv(10)
    with pytest.raises(WebSocketException, match="403"):
        connect(f"ws://{address}", origin="https://example.com", proxy=None)
    assert_the_game_goes_on(laptops)


def test_a_guest_that_sends_too_fast_is_slowed(laptops):
    laptops.limits = replace(QUICK, frames_per_second=20)
    laptops.start(battle())
    start = time.monotonic()
    for number in range(90):
        laptops.guest.show(Chat(text=str(number)))
    laptops.until(lambda: len(laptops.host.chat) >= 25)
    assert len(laptops.host.chat) <= 20 + 20 * (time.monotonic() - start) + 2


def test_a_host_that_sends_garbage_leaves_the_guests_save_whole(laptops):
    joined = laptops.start(battle()).guest.session
    laptops.play(2)
    replay = saved_replay(joined)
    update = {"kind": "update", "lines": ['{"n": 99}'], "whole": False, "sides": [1]}
    laptops.host._peer.send(json_bytes(update))
    laptops.until(lambda: laptops.guest.failure)
    assert "damaged" in laptops.guest.failure
    assert saved_replay(joined) == replay


def test_a_bots_module_is_never_taken_from_the_other_laptop(laptops):
    laptops.open_host(battle())
    guest = laptops.open_guest()
    guest._on_connected = lambda: guest._send(Hello(player="os:system"))
    laptops.until(lambda: guest.is_connected)
    assert laptops.host.session.players == ("human", "human")
    assert b"os:system" not in laptops.host.session.path.read_bytes()


def test_different_versions_say_so(laptops, monkeypatch):
    monkeypatch.setattr(Client, "version", "Skirmish Table 0.1 (link 0)")
    laptops.open_host(battle())
    guest = laptops.open_guest()
    laptops.until(lambda: guest.failure and laptops.host.notices)
    assert guest.failure.startswith(f"The other laptop has {Server.version}, and this")
    assert laptops.host.notices[0].startswith("The other laptop has Skirmish Table 0.1 (link 0)")
    assert guest.session is None
