"""Which saves open, and how the others are refused."""

import codecs
import json
import sys
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from skirmish.errors import Refusal
from skirmish.reports import transcript
from skirmish.reports.battle_page import page
from skirmish.session.replay import Replay
from skirmish.session.session import Session
from skirmish.storage.saves import reading
from skirmish.storage.saves.reading import is_save, read_save
from skirmish.tabletop.adding import Add
from skirmish.tabletop.aids.rolling import RollDice
from skirmish.tabletop.commands import (
    Remove,
    SetMark,
    SetWounds,
)
from tests.by_hand import place, turn
from tests.session.battles import (
    act,
    begin,
    every_game,
    finish,
    in_turn,
    lines_of,
    scenario_of,
    snapshot,
    write_lines,
)


def refusal_of(path):
    before = path.read_bytes()
    with pytest.raises(Refusal) as caught:
        Session.open(path)
    assert path.read_bytes() == before
    assert path.name in str(caught.value)
    return str(caught.value)


def test_a_save_holds_its_own_prices_and_options():
    scenario = scenario_of()
    options = replace(scenario.options, alternate="side")
    scenario = replace(scenario, name="Zoë's 戦", prices={"move": (2, 2, 2, 2)}, options=options)
    assert read_save(Session.begin(scenario).path).record.scenario == scenario


def test_dealt_armies_are_saved_as_they_were_dealt():
    scenario = replace(scenario_of(), deck=tuple(side.army for side in scenario_of().sides))
    assert Session.open(Session.begin(scenario, seed=4).path).scenario == scenario.dealt(4)


def test_a_save_from_a_newer_version_says_so():
    path = begin().path
    path.write_bytes(path.read_bytes().replace(b'"format":2', b'"format":3', 1))
    assert "newer version" in refusal_of(path)


@pytest.mark.parametrize(
    "content", [b"", b"\x89PNG\r\n", b'name = "Levy"', b'{"file": 1}', b"[" * 9999]
)
def test_another_kind_of_file_says_so(tmp_path, content):
    (path := tmp_path / "other.bin").write_bytes(content)
    assert not is_save(path)
    assert "not a saved battle" in refusal_of(path)


def test_a_save_over_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(reading, "MAX_SAVE_BYTES", 1000)
    assert "at most" in refusal_of(begin().path)


def test_a_changed_digit_or_a_missing_line_is_damage():
    path = act(begin(), 10).path
    lines = path.read_bytes().splitlines(keepends=True)
    path.write_bytes(b"".join([*lines[:4], lines[4].replace(b"1", b"2"), *lines[5:]]))
    assert "line 5: the save is damaged" in refusal_of(path)
    path.write_bytes(b"".join(lines[:4] + lines[5:]))
    assert "missing" in refusal_of(path)


@pytest.mark.parametrize("debris", [b"", b"\0" * 4096])
def test_a_save_cut_short_opens_at_its_last_whole_action(debris):
    session = act(begin(), 10)
    before, path = snapshot(session), session.path
    path.write_bytes(act(session).path.read_bytes()[:-9] + debris)
    resumed = Session.open(path)
    assert snapshot(resumed) == before
    assert "cut short" in resumed.take_notices()[0]
    again = Session.open(act(resumed).path)
    assert (again.path, again.notices, snapshot(again)) == (path, [], snapshot(session))


@pytest.mark.parametrize(
    "posted",
    [
        lambda data: codecs.BOM_UTF8 + data.replace(b"\n", b"\r\n"),
        lambda data: data.rstrip(),
        lambda data: data + b"\n\n",
    ],
)
def test_a_save_that_an_editor_or_a_mail_program_has_touched_plays_on(posted):
    session = act(begin(), 10)
    session.path.write_bytes(posted(session.path.read_bytes()))
    resumed = act(Session.open(session.path), 2)
    again = Session.open(session.path)
    assert (snapshot(again), again.notices) == (snapshot(resumed), [])


@pytest.mark.parametrize("order", [{"figure": "nobody"}, None])
def test_answers_that_the_rules_now_reject_resume_at_the_checkpoint(order):
    session = in_turn(begin(players=("human", "human")))
    checkpoint = snapshot(session)
    entries = lines_of(act(session, 2).path)
    (moved, *_) = entries[-1]["action"]["answers"][0]["move"]
    x, y = session.battle.figures[moved["figure"]].at
    moved |= order or {"stops": [[x + 0.01, y + 0.3]]}
    path = write_lines(session.path, entries)
    assert len(Replay(read_save(path).record).lines) == len(session.battle.journal)
    resumed = Session.open(path)
    assert snapshot(resumed) == checkpoint
    assert "resumes a little earlier" in resumed.take_notices()[0]
    again = Session.open(act(resumed).path)
    assert (snapshot(again), again.notices) == (snapshot(resumed), [])


def test_opening_a_save_never_imports_the_bot_that_it_names():
    path = begin().path
    entries = lines_of(path)
    entries[1]["settings"]["seats"][1]["bot"] = "this:Bot"
    session = Session.open(write_lines(path, entries))
    assert "this" not in sys.modules
    assert session.players == ("human", "recruit")
    assert "this:Bot" in session.notices[0]


def test_control_characters_in_a_save_become_spaces():
    path = begin().path
    entries = lines_of(path)
    entries[1]["settings"]["name"] = "a\x1b[2J\0\x9b \\u0000 \\b"
    assert Session.open(write_lines(path, entries)).name == "a [2J   \\u0000 \\b"


ODD = [None, -1, 0, 1, 2, 10**30, 1e308, 0.5, "", "a1", "zz", [], [[]], {}, True, [1e308, 0]]


def slots(value):
    """Every place in a JSON value that could hold another."""
    keys = (
        value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    )
    for key in keys:
        yield value, key
        yield from slots(value[key])


def garble(random, source, path):
    """Damage a save: either its bytes, or its values under correct checksums."""
    if random.random() < 0.3:
        data = bytearray(source.read_bytes())
        at = random.randrange(len(data))
        data[at : at + random.choice([0, 1, 50, len(data)])] = random.randbytes(random.randrange(4))
        path.write_bytes(data)
        return
    entries = lines_of(source)
    for _ in range(random.randint(1, 3)):
        holder, key = random.choice(list(slots(random.choice(entries + entries[-3:] * 5))))
        if random.random() < 0.2 and holder not in entries:
            del holder[key]
        else:
            holder[key] = random.choice(ODD)
    write_lines(path, entries)


def fuzz(source, seeds, path):
    """How many garbled saves opened. The rest were refused, in a line that names the file."""
    opened = 0
    for seed in seeds:
        garble(Random(seed), source, path)
        try:
            record = read_save(path).record
            json.loads("".join(transcript.as_json(Replay(record))))
            list(transcript.as_text(Replay(record)))
            page(record, lambda scenario, figures, items: b"")
            session = Session.open(path, autosave=False)
        except Refusal as refusal:
            assert path.name in str(refusal), seed  # noqa: PT017
            continue
        session.undo()
        opened += 1
    return opened


@every_game
def test_a_garbled_save_opens_or_is_refused(game, tmp_path):
    assert 0 < fuzz(in_turn(begin(game), 3).path, range(25), tmp_path / "garbled.skirmish") < 25


def test_a_garbled_save_of_format_1_opens_or_is_refused(tmp_path):
    source = next((Path(__file__).parents[1] / "released").rglob("before-the-ford-*"))
    assert 0 < fuzz(source, range(40), tmp_path / "garbled.skirmish") < 40


def test_a_referees_commands_are_saved_as_data():
    session = begin()
    recruit = replace(session.battle.figures["a1"].profile, name="Latecomer", base=2)
    commands = [
        place("a1", (18.0, 18.0)),
        turn("a1", 1.5),
        Add(1, recruit, (3.0, 18.0)),
        SetWounds("a1", 1),
        SetMark(("a1",), "routing"),
        Remove(("a2",), loss=False),
        RollDice("2d10"),
    ]
    for command in commands:
        session.apply(command)
    saved = [action.command for action in read_save(session.path).record.actions]
    assert saved[-len(commands) :] == commands


def test_a_finished_battle_opens_finished():
    session = finish(begin())
    resumed = Session.open(session.path)
    assert (resumed.prompt, resumed.outcome) == (None, session.outcome)
    assert resumed.undo()
    assert resumed.prompt


@every_game
def test_the_figures_of_a_record_cannot_be_changed(game):
    lines = act(begin(game, autosave=False), 60).record.lines()
    figures = {figure for line in lines for figure in line.changes.values() if figure}
    assert {type(figure.marks) for figure in figures} == {frozenset}
