"""The example battles that ship with the program are played under its present rules."""

from pathlib import Path

import pytest

from skirmish.games import game_named, game_names
from skirmish.session.session import Session
from skirmish.storage.saves.library import SUFFIX
from skirmish.storage.saves.reading import read_save

FOLDER = Path(__file__).parents[2] / "saves"
STALE = "The rules have changed: run `python -m tools.example_saves`"


@pytest.mark.parametrize("game", game_names())
def test_an_example_resumes_with_no_notice_wherever_it_is_cut(game):
    record = read_save(FOLDER / f"{game_named(game).first_scenario}-example{SUFFIX}").record
    assert record.outcome
    for done in range(1, record.done + 1):
        session = Session(record.branch(done))
        assert (session.take_notices(), session.record.done) == ([], done), STALE
