"""`skirmish host` and `skirmish join`, with bots."""

import json
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import ifaddr
import pytest

from skirmish.link.bots import host_with_bot, join_with_bot
from skirmish.link.guest import Guest
from skirmish.link.invitation import EVERY_ADDRESS, Invitation, invitation_to_host
from skirmish.reports import transcript
from skirmish.session.replay import Replay
from skirmish.session.session import Session
from skirmish.storage import catalog
from skirmish.storage.saves.reading import read_save
from tests.link.laptops import CODE, QUICK, SEED, battle


def short(name):
    return Session.begin(replace(catalog.load_scenario(name), turn_limit=2), seed=SEED)


@pytest.mark.parametrize("name", ["first-clash", "bug-hunt", "pitched-battle"])
def test_bots_end_with_identical_replays(laptops, run, name):
    host = laptops.open_host(short(name), player="recruit")
    with ThreadPoolExecutor() as pool:
        hosting = pool.submit(host_with_bot, host, lambda notice: None)
        joined = run(f"join {host.invitation.address} --code ABCD2345 --player recruit --json")
        paths = hosting.result(20).path, joined.json["save"]
    assert joined.status == 0
    assert str(paths[0]) != paths[1]
    for style in ("--json", "--text"):
        one, other = (replay(path, style) for path in paths)
        assert one == other
    assert joined.json["result"] == json.loads(replay(paths[0], "--json"))["result"]
    assert joined.json["result"]["turns"]


def replay(path, style):
    write = transcript.as_json if style == "--json" else transcript.as_text
    return "".join(write(Replay(read_save(Path(path)).record)))


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as spare:
        return spare.getsockname()[1]


def test_the_host_command_plays_the_first_side_and_then_stops_listening(quick_exchange, run):
    invitation = Invitation("127.0.0.1", free_port(), CODE)
    path = short("first-clash").path
    Path("battle.skirmish").write_bytes(path.read_bytes())
    with closing(Guest(invitation, "passive", QUICK)) as guest, ThreadPoolExecutor() as pool:
        joining = pool.submit(join_with_bot, guest, lambda notice: None)
        where = f"--bind 127.0.0.1 --port {invitation.port} --code {CODE}"
        hosted = run(f"host battle.skirmish {where} --player recruit --json")
        assert joining.result(20).players == ("recruit", "passive")
    assert (hosted.status, hosted.json["result"]["turns"]) == (0, 2)
    assert f"at {invitation.address}, with the code {CODE}" in hosted.err
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(("127.0.0.1", invitation.port), 5)


def test_a_wrong_code_exits_with_2(real_laptops, run):
    host = real_laptops.open_host(battle())
    joined = run(f"join {host.invitation.address} --code wrong --player recruit --json")
    assert joined == (2, "", "The code is wrong\n")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("join laptop.local:1 --code x --player recruit", "is not an address"),
        ("join 127.0.0.1:99999 --code x --player recruit", "is not an address"),
        ("host first-clash --bind nowhere --player recruit", "is not an address"),
        ("host first-clash --bind 127.0.0.1 --code - --player recruit", "The code is missing"),
        ("host first-clash --bind 127.0.0.1 --player nobody", "There is no bot 'nobody'"),
        ("host first-clash --bind 127.0.0.1 --player recruit,recruit", "takes one name"),
    ],
)
def test_bad_arguments_are_named(run, line, cause):
    assert (ran := run(line)).status == 2
    assert cause in ran.err


def test_a_port_that_is_taken_is_named(laptops, run):
    port = laptops.open_host(battle()).invitation.port
    ran = run(f"host first-clash --bind 127.0.0.1 --port {port} --player recruit")
    assert (ran.status, f"port {port}" in ran.err) == (2, True)


def test_an_invitation_may_be_pasted_whole():
    pasted = Invitation.typed("  127.0.0.1:5000 \n ABCD 2345 ")
    assert (pasted.address, pasted.password) == ("127.0.0.1:5000", b"abcd2345")


def test_the_address_is_read_from_the_interfaces(monkeypatch):
    found = ["127.0.0.1", "172.17.0.1", ("fe80::1", 0, 0), "169.254.3.4", "192.168.1.20"]
    adapter = ifaddr.Adapter("all", "all", [ifaddr.IP(each, 24, "all") for each in found])
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [adapter])
    shown = Invitation(EVERY_ADDRESS, 7, CODE).addresses()
    assert shown == ["192.168.1.20:7", "172.17.0.1:7", "169.254.3.4:7"]


def test_a_battle_is_hosted_again_with_the_same_invitation(laptops):
    host = laptops.open_host(battle())
    assert invitation_to_host(host.session.record.id) == host.invitation
    assert invitation_to_host("another", "127.0.0.1").code != CODE
