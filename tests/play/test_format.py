"""What opens, what is refused, and how."""

import codecs
import json
import sys
from dataclasses import replace
from random import Random

import pytest

from skirmish.engine.answers import Refusal
from skirmish.files.saves import reading
from skirmish.files.saves.reading import is_save, read_save
from skirmish.play import transcript
from skirmish.play.replay import Replay
from skirmish.play.report_page import page
from skirmish.play.sitting import Sitting
from tests.play.battles import (
    act,
    begin,
    entries_of,
    every_game,
    finish,
    in_turn,
    scenario_of,
    story,
    write_entries,
)


def refusal_of(path):
    before = path.read_bytes()
    with pytest.raises(Refusal) as caught:
        Sitting.open(path)
    assert path.read_bytes() == before
    assert path.name in str(caught.value)
    return str(caught.value)


def test_a_save_holds_its_own_prices_and_options():
    scenario = scenario_of()
    options = replace(scenario.options, alternate="side")
    scenario = replace(scenario, name="Zoë's 戦", prices={"move": (2, 2, 2, 2)}, options=options)
    assert read_save(Sitting.begin(scenario).path).record.scenario == scenario


def test_dealt_armies_are_saved_as_they_were_dealt():
    scenario = replace(scenario_of(), deck=tuple(side.army for side in scenario_of().sides))
    assert Sitting.open(Sitting.begin(scenario, seed=4).path).scenario == scenario.dealt(4)


def test_a_save_from_a_newer_version_says_so():
    path = begin().path
    path.write_bytes(path.read_bytes().replace(b'"format":1', b'"format":2', 1))
    assert "newer version" in refusal_of(path)


@pytest.mark.parametrize(
    "content", [b"", b"\x89PNG\r\n", b'name = "Levy"', b'{"file": 1}', b"[" * 9999]
)
def test_another_kind_of_file_says_so(tmp_path, content):
    (path := tmp_path / "other.bin").write_bytes(content)
    assert not is_save(path)
    assert "not a saved battle" in refusal_of(path)


def test_a_save_over_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(reading, "MOST_BYTES", 1000)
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
    sitting = act(begin(), 10)
    before, path = story(sitting), sitting.path
    path.write_bytes(act(sitting).path.read_bytes()[:-9] + debris)
    resumed = Sitting.open(path)
    assert story(resumed) == before
    assert "cut short" in resumed.take_notices()[0]
    again = Sitting.open(act(resumed).path)
    assert (again.path, again.notices, story(again)) == (path, [], story(sitting))


@pytest.mark.parametrize(
    "posted",
    [
        lambda data: codecs.BOM_UTF8 + data.replace(b"\n", b"\r\n"),
        lambda data: data.rstrip(),
        lambda data: data + b"\n\n",
    ],
)
def test_a_save_that_an_editor_or_a_mail_program_has_touched_plays_on(posted):
    sitting = act(begin(), 10)
    sitting.path.write_bytes(posted(sitting.path.read_bytes()))
    resumed = act(Sitting.open(sitting.path), 2)
    again = Sitting.open(sitting.path)
    assert (story(again), again.notices) == (story(resumed), [])


@pytest.mark.parametrize("order", [{"figure": "nobody"}, None])
def test_answers_that_the_rules_now_reject_resume_at_the_checkpoint(order):
    sitting = in_turn(begin(players=("human", "human")))
    checkpoint = story(sitting)
    entries = entries_of(act(sitting, 2).path)
    (moved, *_) = entries[-1]["action"]["answers"][0]["move"]
    x, y = sitting.battle.figures[moved["figure"]].at
    moved |= order or {"stops": [[x + 0.01, y + 0.3]]}
    path = write_entries(sitting.path, entries)
    assert len(Replay(read_save(path).record).lines) == len(sitting.battle.journal)
    resumed = Sitting.open(path)
    assert story(resumed) == checkpoint
    assert "resumes a little earlier" in resumed.take_notices()[0]
    again = Sitting.open(act(resumed).path)
    assert (story(again), again.notices) == (story(resumed), [])


def test_opening_a_save_never_imports_the_bot_that_it_names():
    path = begin().path
    entries = entries_of(path)
    entries[1]["settings"]["players"] = ["human", "this:Bot"]
    sitting = Sitting.open(write_entries(path, entries))
    assert "this" not in sys.modules
    assert sitting.players == ("human", "recruit")
    assert "this:Bot" in sitting.notices[0]


def test_control_characters_in_a_save_become_spaces():
    path = begin().path
    entries = entries_of(path)
    entries[1]["settings"]["name"] = "a\x1b[2J\0\x9b \\u0000 \\b"
    assert Sitting.open(write_entries(path, entries)).name == "a [2J   \\u0000 \\b"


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
    """Either the bytes, or the meaning, under checksums that pass."""
    if random.random() < 0.3:
        data = bytearray(source.read_bytes())
        at = random.randrange(len(data))
        data[at : at + random.choice([0, 1, 50, len(data)])] = random.randbytes(random.randrange(4))
        path.write_bytes(data)
        return
    entries = entries_of(source)
    for _ in range(random.randint(1, 3)):
        holder, key = random.choice(list(slots(random.choice(entries + entries[-3:] * 5))))
        if random.random() < 0.2 and holder not in entries:
            del holder[key]
        else:
            holder[key] = random.choice(ODD)
    write_entries(path, entries)


def fuzz(game, seeds, path):
    """How many garbled saves opened. The rest were refused, in a line that names the file."""
    source, opened = in_turn(begin(game), 3).path, 0
    for seed in seeds:
        garble(Random(seed), source, path)
        try:
            record = read_save(path).record
            json.loads("".join(transcript.as_json(Replay(record))))
            list(transcript.as_text(Replay(record)))
            page(record, lambda scenario, figures: b"")
            sitting = Sitting.open(path, autosave=False)
        except Refusal as refusal:
            assert path.name in str(refusal), seed  # noqa: PT017
            continue
        sitting.undo()
        opened += 1
    return opened


@every_game
def test_a_garbled_save_opens_or_is_refused(game, tmp_path):
    assert 0 < fuzz(game, range(25), tmp_path / "garbled.skirmish") < 25


def test_a_finished_battle_opens_finished():
    sitting = finish(begin())
    resumed = Sitting.open(sitting.path)
    assert (resumed.prompt, resumed.outcome) == (None, sitting.outcome)
    assert resumed.undo()
    assert resumed.prompt
